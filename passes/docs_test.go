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

` + "`adaptlint explain <analyzer>`" + ` prints the same text.

| Analyzer | Default | Summary |
|---|---|---|
`

func TestRulesPageIsCurrent(t *testing.T) {
	var table, sections strings.Builder
	for _, a := range everyRule(t) {
		doc, state := driver.Doc(a), "off"
		if (passes.Config{}).Enabled(a.Name) {
			state = "on"
		}
		fmt.Fprintf(&table, "| [%s](#%[1]s) | %s | %s |\n", a.Name, state, doc.Summary)
		fmt.Fprintf(&sections, "\n## %s\n%s", a.Name, markdown(doc.Text))
	}
	want := rulesIntro + table.String() + sections.String()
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

// markdown renders a doc comment, with its examples fenced so that they are
// highlighted.
func markdown(text string) string {
	printer := comment.Printer{HeadingID: func(*comment.Heading) string { return "" }}
	var out strings.Builder
	for _, block := range new(comment.Parser).Parse(text).Content {
		if code, ok := block.(*comment.Code); ok {
			fmt.Fprintf(&out, "\n```go\n%s```\n", code.Text)
		} else {
			fmt.Fprintf(&out, "\n%s", printer.Markdown(&comment.Doc{Content: []comment.Block{block}}))
		}
	}
	return out.String()
}
