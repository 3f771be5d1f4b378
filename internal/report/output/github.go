package output

import (
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
)

// The escapes of GitHub's workflow commands.
var (
	commandData     = strings.NewReplacer("%", "%25", "\n", "%0A")
	commandProperty = strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
)

// annotations writes a workflow command for each finding. GitHub resolves the
// file against the repository, whatever the directory of the step.
func annotations(v *view) string {
	var buf strings.Builder
	fromRoot := *v
	fromRoot.Dir = v.Root
	for _, f := range v.Findings {
		// The job's log shows the text alone, so the text repeats the position.
		var text page
		text.headline(&fromRoot, f)
		text.witness(f.Witness, 0)
		text.path(&fromRoot, f, 0)
		column, _ := v.sources.columnRange(f.Position)
		fmt.Fprintf(&buf, "::error file=%s,line=%d,col=%d,title=%s::%s\n",
			commandProperty.Replace(inert.Line(fromRoot.relative(f.File))),
			f.Line, column,
			commandProperty.Replace("adaptlint "+f.Analyzer),
			commandData.Replace(strings.TrimSuffix(inert.Commands(text.String()), "\n")))
	}
	return buf.String()
}
