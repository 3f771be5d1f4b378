package cli

import (
	"fmt"
	"go/doc/comment"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/passes"
)

// explain prints the text of the analyzer that is named, or else lists them.
func (c *command) explain() error {
	rules, err := passes.New(passes.Config{Enable: config.Analyzers})
	if err != nil {
		return err
	}
	var text strings.Builder
	if len(c.args) == 0 {
		text.WriteString("Analyzers:\n")
		for _, a := range rules {
			fmt.Fprintf(&text, "  %-12s %s%s\n", a.Name, driver.Doc(a).Summary, defaultNote(a.Name))
		}
		text.WriteString("\nRun 'adaptlint explain <analyzer>' for its reasons and examples.\n")
	} else {
		name := strings.ToLower(c.args[0])
		i := slices.IndexFunc(rules, func(a *analysis.Analyzer) bool { return a.Name == name })
		if i < 0 {
			return fmt.Errorf("unknown analyzer %q; did you mean %q?", c.args[0], config.Nearest(name, config.Analyzers))
		}
		doc := driver.Doc(rules[i])
		fmt.Fprintf(&text, "%s: %s%s\n\n", name, doc.Summary, defaultNote(name))
		printer := comment.Printer{TextCodePrefix: "    "}
		text.Write(printer.Text(new(comment.Parser).Parse(doc.Text)))
	}
	return c.stdout.Printf("%s", &text)
}

func defaultNote(name string) string {
	if (config.Config{}).Enabled(name) {
		return ""
	}
	return " (off by default)"
}
