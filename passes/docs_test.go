package passes_test

import (
	"flag"
	"fmt"
	"go/doc/comment"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/passes"
)

var update = flag.Bool("update", false, "rewrite docs/rules.md")

const rulesPage = "../docs/rules.md"

const rulesIntro = `<!-- Generated from passes/*/doc.go by "go test ./passes -update". DO NOT EDIT. -->

# Rules

Each rule is an analyzer. This page says what it wants and why; ` + "`adaptlint explain <rule>`" + ` adds exactly what it reports.
In the examples, a [handle](adapters.md) is a tool's definition, and the artifact is the host's own tool.

AIP-52's five rules are nocreds, nomutate, slugmeta, precedence, and degradation together with constraints.
[Bridges](bridges.md) get only nomutate, degradation, constraints and hostfit.
`

func TestRulesPageIsCurrent(t *testing.T) {
	want := rulesIntro
	for _, a := range everyRule(t) {
		doc, note := driver.Doc(a), ""
		if !(passes.Config{}).Enabled(a.Name) {
			note = "Off by default. "
		}
		purpose := new(comment.Printer).Markdown(&comment.Doc{Content: new(comment.Parser).Parse(doc.Text).Content[:1]})
		want += fmt.Sprintf("\n## %s\n\n%s%s[Details](../passes/%[1]s/doc.go).\n", a.Name, note, purpose)
		want += fmt.Sprintf("\n```go\n// Bad\n%s\n// Good\n%s```\n", example(t, doc, "Bad"), example(t, doc, "Good"))
	}
	if *update {
		if err := os.WriteFile(rulesPage, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	got, err := os.ReadFile(rulesPage)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(strings.ReplaceAll(string(got), "\r\n", "\n"), want); diff != "" {
		t.Errorf("docs/rules.md is out of date; run go test ./passes -update (-page +docs):\n%s", diff)
	}
}
