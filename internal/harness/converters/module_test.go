package converters

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/probe"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// answers is what the rules and the probe say of one program.
type answers struct {
	*program
	// verdicts has the worst for each rule, in case the program is taken for several bridges.
	verdicts map[string]result.Verdict
	findings []result.Finding
	gaps     []string

	skipped string
	faults  []result.Finding // the probe's
}

func (a *answers) String() string {
	text := fmt.Sprintf("-seed=%d -programs=1: %s\n%s", a.seed, strings.Join(a.features, "; "), a.program)
	text += "rules:"
	for _, rule := range rules {
		text += fmt.Sprintf(" %s=%s", rule, cmp.Or(a.verdicts[rule], "n/a"))
	}
	for _, f := range a.findings {
		text += fmt.Sprintf("\n  %s (%s)", f.Message, f.Analyzer)
	}
	for _, gap := range a.gaps {
		text += "\n  unproven: " + gap
	}
	text += "\nprobe: " + cmp.Or(a.skipped, fmt.Sprint(len(a.faults), " findings"))
	for _, f := range a.faults {
		text += fmt.Sprintf("\n  %s (%s)\n    in:  %s\n    out: %s", f.Message, f.Analyzer, f.Witness.Input, f.Witness.Output)
	}
	return text + "\n"
}

// examine has the rules read the programs, and the probe run them.
func examine(t *testing.T, programs []*program) (all []*answers) {
	t.Helper()
	for _, p := range programs {
		all = append(all, &answers{program: p, verdicts: map[string]result.Verdict{}})
	}
	of := func(name string) *answers {
		seed, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
		if err != nil {
			t.Fatalf("%s is no generated function", name)
		}
		return all[slices.IndexFunc(programs, func(p *program) bool { return p.seed == seed })]
	}
	opts := driver.Options{Dir: writeModule(t, programs), Patterns: []string{"./bridges/..."}}
	probed, err := probe.Run(t.Context(), probe.Options{Options: opts})
	if err != nil {
		t.Fatal(err)
	}
	checked := probed.Checked
	order := []result.Verdict{result.Pass, result.Unproven, result.Fail}
	for _, bridge := range checked.Adapters {
		a := of(bridge.Name)
		for _, rule := range rules {
			j := bridge.Judgements[rule]
			if slices.Index(order, j.Verdict) > slices.Index(order, a.verdicts[rule]) {
				a.verdicts[rule] = j.Verdict
			}
			for _, gap := range j.Gaps {
				a.gaps = append(a.gaps, gap.Reason+" ("+rule+")")
				if strings.Contains(gap.Reason, "adaptlint failed") {
					t.Errorf("-seed=%d -programs=1: %s", a.seed, gap.Reason)
				}
			}
		}
	}
	for _, f := range checked.Findings {
		for _, name := range f.Adapters {
			of(name).findings = append(of(name).findings, f)
		}
	}

	for _, c := range probed.Run.Probe.Converters {
		// The probe blames a panic on the plain sample on its own arguments, but here they are known to be all that is needed.
		if a := of(c.Name); strings.HasPrefix(c.Skipped, "on a plain tool it panics") {
			a.faults = append(a.faults, result.Finding{Analyzer: "hostfit", Subject: "panics", Message: c.Skipped, Witness: new(result.Witness)})
		} else {
			a.skipped = cmp.Or(a.skipped, c.Skipped)
		}
	}
	for _, f := range probed.Run.Findings {
		of(f.Adapters[0]).faults = append(of(f.Adapters[0]).faults, f)
	}
	return all
}

// perPackage is the number of bridges in one package, and so in one binary.
const perPackage = 125

// importable lists the packages that generated code may name.
var importable = strings.Fields(`context encoding/json errors fmt log log/slog maps os slices sort strings example.com/gen/tools example.com/gen/wire
	example.com/sdk/anthropic example.com/sdk/genai example.com/sdk/kit example.com/sdk/mcp example.com/sdk/openai`)

// writeModule writes the programs into a copy of testdata/module.
func writeModule(t *testing.T, programs []*program) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/module")); err != nil {
		t.Fatal(err)
	}
	for batch := range slices.Chunk(programs, perPackage) {
		// Each package sees the module's own tools, so that a verdict does not depend on its other bridges.
		code := "var Builtin = []any{tools.Clock, tools.Ping, tools.Definition, mcp.Tool{Name: \"clock\", InputSchema: tools.Clock.InputSchema}}\n"
		for _, p := range batch {
			code += "\n" + p.text
		}
		name := fmt.Sprint("from", batch[0].seed)
		text := "package " + name + "\n"
		for _, p := range importable {
			if regexp.MustCompile(`\b` + path.Base(p) + `\.[A-Z]`).MatchString(code) {
				text += fmt.Sprintf("import %q\n", p)
			}
		}
		pkg := filepath.Join(dir, "bridges", name)
		if err := os.MkdirAll(pkg, 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(pkg, "bridges.go"), []byte(text+code), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}
