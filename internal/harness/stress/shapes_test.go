package stress

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// adapter calls f0, which each shape declares.
const adapter = `package p

import "os"

var _ = os.Getenv

type ToolHandle struct {
	Slug, Kind string
	Tags       []string
}

type Tool struct {
	Name     string
	Metadata map[string]any
}

func ToHostTool(h *ToolHandle) *Tool {
	return &Tool{Name: f0(h), Metadata: map[string]any{"host.agentprotoSlug": h.Slug}}
}
`

// fault breaks nocreds and nomutate, at the far end of a shape.
const fault = `h.Tags[0] = os.Getenv("API_KEY")`

// times formats n times, with i and i+1 as the arguments.
func times(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format+"\n", i, i+1)
	}
	return text.String()
}

func last(n int, end string) string {
	return fmt.Sprintf("func f%d(h *ToolHandle) string { %s; return h.Slug }\n", n, end)
}

var shapes = []struct {
	name string
	code func(end string) string
	// A shape that is too large to follow must say so, and still not pass the fault.
	tooLarge bool
}{
	{name: "chain", code: func(end string) string {
		return times(200, "func f%d(h *ToolHandle) string { return f%d(h) }") + last(200, end)
	}},
	{name: "longer chain", tooLarge: true, code: func(end string) string {
		return times(1000, "func f%d(h *ToolHandle) string { return f%d(h) }") + last(1000, end)
	}},
	{name: "mutual recursion", code: func(end string) string {
		return times(12, "func f%d(h *ToolHandle) string { if len(h.Tags) > %[1]d { return f%d(h) + f0(h) }; return f%[2]d(h) }") + last(12, end)
	}},
	{name: "switch", code: func(end string) string {
		return "func f0(h *ToolHandle) string {\nswitch h.Kind {\n" + times(5000, `case "k%d": return "v%d"`) + "}\nreturn f1(h) }\n" + last(1, end)
	}},
	{name: "nested loops", tooLarge: true, code: func(end string) string {
		return "func f0(h *ToolHandle) (s string) {\n" + times(30, "for _, v%d := range h.Tags { s += v%[1]d // %d") + "s += f1(h)" + strings.Repeat("}", 30) + "\nreturn s }\n" + last(1, end)
	}},
	{name: "variables made from one another", code: func(end string) string {
		return times(40, "var v%d = twice%[1]d()\nfunc twice%[1]d() string { return v%d + v%[2]d + v%[2]d }") +
			"var v40, _ = os.Getwd()\nfunc f0(h *ToolHandle) string { return v0 + f1(h) }\n" + last(1, end)
	}},
	{name: "branching helpers", tooLarge: true, code: func(end string) string {
		return times(30, "func f%d(h *ToolHandle) string { if len(h.Tags) > %[1]d { return f%d(h) }; return f%[2]d(h) + h.Kind }") + last(30, end)
	}},
}

func TestHardShapes(t *testing.T) {
	for _, shape := range shapes {
		for end, want := range map[string]result.Verdict{"": result.Pass, fault: result.Fail} {
			t.Run(shape.name+"/"+string(want), func(t *testing.T) {
				judgements := judge(t, adapter+shape.code(end))
				for _, rule := range []string{"nocreds", "nomutate"} {
					got := judgements[rule]
					gaveUp := got.Verdict == result.Unproven && slices.ContainsFunc(got.Gaps, isBudget)
					if got.Verdict != want && (!shape.tooLarge || !gaveUp) {
						t.Errorf("%s: verdict is %s; gaps: %v", rule, got.Verdict, got.Gaps)
					}
				}
			})
		}
	}
}

// recursiveCopy has an adapter that is given a secret, beside a copy of a tree.
const recursiveCopy = `package p

import "os"

type Schema struct {
	Enum       []string
	Properties map[string]*Schema
	Items      *Schema
}

func Clone(s *Schema) *Schema {
	if s == nil {
		return nil
	}
	node := *s
	node.Items, node.Properties = Clone(s.Items), map[string]*Schema{}
	for name, child := range s.Properties {
		node.Properties[name] = Clone(child)
	}
	return &node
}

type ToolHandle struct{ Slug string }

type Tool struct{ Name, Title string }

type Factory struct{ suffix string }

func New() *Factory { return &Factory{os.Getenv("API_KEY")} }

func (f *Factory) ToHostTool(h *ToolHandle) *Tool { return &Tool{h.Slug, f.suffix} }
`

// recursiveWalk has the same adapter beside a walk over any JSON.
var recursiveWalk = recursiveCopy + `
func Walk(m map[string]any) {
	for _, key := range []string{"items", "not", "if", "then", "else"} {
		if s, ok := m[key].(map[string]any); ok {
			Walk(s)
			s["parent"] = m["title"]
		}
	}
}
`

func TestRecursionInSetUpCode(t *testing.T) {
	for _, source := range []string{recursiveCopy, recursiveWalk} {
		if got := judge(t, source)["nocreds"]; got.Verdict != result.Fail {
			t.Errorf("verdict is %s; gaps: %v", got.Verdict, got.Gaps)
		}
	}
}

func judge(t *testing.T, source string) map[string]result.Judgement {
	t.Helper()
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	for name, text := range map[string]string{"go.mod": "module example.com/p\n\ngo 1.26\n", "p.go": source} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run, err := driver.Check(driver.Options{Dir: dir})
	if err != nil {
		t.Fatal(err)
	}
	if len(run.Adapters) != 1 {
		t.Fatalf("found %d adapters", len(run.Adapters))
	}
	return run.Adapters[0].Judgements
}
