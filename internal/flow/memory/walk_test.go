package memory

import (
	"strconv"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// anyPart returns a value that may be an input or any of n parts of it, as the parameter
// of a function is that walks a schema recursively.
func anyPart(m *Space, n int) *Value {
	root := m.InputAt(siteAt(m, 0), "schema", origin.Handle, sym.Map)
	parts := root
	for i := range n {
		parts = m.Join(parts, m.Project(root, origin.KeySelector(strconv.Itoa(i))))
	}
	return parts
}

func TestWalkEntersSharedValuesOnce(t *testing.T) {
	m := newTestSpace()
	var h Heap
	parts := anyPart(m, 2*smallValue)
	m.AddEntry(&h, nil, parts, m.Unknown, parts)
	list := ListOf(Item{Value: parts}, Item{Value: parts})
	visits := map[*Value]int{}
	m.Walk(h, []*Value{list}, func(v *Value) { visits[v]++ })
	if visits[parts] != 1 {
		t.Errorf("the value that is stored everywhere was visited %d times", visits[parts])
	}
	for _, target := range m.Targets(parts) {
		if stored := h.Get(target.Object); visits[stored] != 1 {
			t.Errorf("what is stored in %s was visited %d times", target.Object.Origin, visits[stored])
		}
	}
}

// A value in an exported field is not private for being in an unexported one too.
func TestWalkMeetsAValueBothInPrivateAndInPublic(t *testing.T) {
	m := newTestSpace()
	parts := anyPart(m, 2*smallValue)
	field := func(name string) *Value {
		return &Value{Record: new(Record).withCell(Cell{Selector: origin.Selector{Step: origin.Field, Name: name}, Value: parts})}
	}
	met := map[bool]bool{}
	w := Walker{Space: m}
	w.Visit = func(v *Value) { met[w.Private] = met[w.Private] || v == parts }
	w.Walk(field("hidden"), field("Shown"))
	if !met[true] || !met[false] {
		t.Errorf("met in private: %t; in public: %t", met[true], met[false])
	}
}

func TestLoadsTakeLinearWork(t *testing.T) {
	steps := func(n int) int {
		m := newTestSpace()
		parts := anyPart(m, n)
		before := m.Sites.Steps
		m.Project(m.Load(nil, parts), origin.EveryElement)
		return m.Sites.Steps - before
	}
	if few, many := steps(100), steps(1000); many > 12*few {
		t.Errorf("100 alternatives take %d steps, and 1,000 take %d", few, many)
	}
}
