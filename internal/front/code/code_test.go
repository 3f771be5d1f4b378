package code

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/sym"
)

func TestEveryOpHasItsOwnName(t *testing.T) {
	seen := map[string]bool{"": true}
	for op := range OpPanic + 1 {
		if seen[op.String()] {
			t.Errorf("operation %d is named %q", op, op)
		}
		seen[op.String()] = true
	}
}

func TestMentions(t *testing.T) {
	body := &Body{
		Consts: []Const{{Class: ConstText, Text: "p:Text"}, {Class: ConstFunc, Text: "p:F"}, {Class: ConstGlobal, Text: "p:v"}},
		Blocks: []Block{{Instrs: []Instr{
			{Op: OpClosure, Name: "p:F$1"},
			{Op: OpBind, Name: "p:T.M"},
			{Op: OpBind, Name: "M", Type: "p:Interface"},
		}}},
		Links: []Link{{To: "p:Listed"}},
	}
	want := []sym.Name{"p:F", "p:v$init", "p:F$1", "p:T.M", "p:Listed"}
	if got := slices.Collect(body.Mentions()); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
