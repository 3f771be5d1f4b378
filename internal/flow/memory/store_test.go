package memory

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
)

func wantValue(t *testing.T, m *Space, h Heap, pointer *Value, want string) {
	t.Helper()
	if got := m.Sprint(h, m.Load(h, pointer)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestStrongUpdate(t *testing.T) {
	m := newTestSpace()
	var h Heap
	p := m.Allocate(&h, siteAt(m, 0), m.Text("old", false))
	before := h
	m.Modify(&h, nil, p, Replace(m.Text("new", false)))
	wantValue(t, m, h, p, `"new"`)
	wantValue(t, m, before, p, `"old"`)

	joined, changed := m.JoinHeaps(before, h)
	wantValue(t, m, joined, p, `"old" | "new"`)
	if _, again := m.JoinHeaps(joined, h); !changed || again {
		t.Errorf("the first join of the heaps changed them: %t; the second: %t", changed, again)
	}
}

func TestStoreToOneField(t *testing.T) {
	m := newTestSpace()
	var h Heap
	p := m.Allocate(&h, siteAt(m, 0), m.Zero)
	field := func(name string) *Value {
		return m.Address(p, origin.Selector{Step: origin.Field, Name: name, Owner: "p:T"})
	}
	m.Modify(&h, nil, field("A"), Replace(m.Text("a", false)))
	wantValue(t, m, h, p, `p.T{A: "a"}`)
	wantValue(t, m, h, field("B"), `0`)
}

func TestWeakUpdateThroughEitherPointer(t *testing.T) {
	m := newTestSpace()
	var h Heap
	a, b := m.Allocate(&h, siteAt(m, 0), m.Text("a", false)), m.Allocate(&h, siteAt(m, 1), m.Text("b", false))
	either := m.Join(a, b)
	m.Modify(&h, nil, either, Replace(m.Text("new", false)))
	wantValue(t, m, h, a, `"a" | "new"`)
	wantValue(t, m, h, b, `"b" | "new"`)
	wantValue(t, m, h, either, `"new"`)
	for _, alt := range m.Load(h, a).Alts {
		if alt.Has(Stale) != (alt.Text == "a") {
			t.Errorf("%q is stale: %t", alt.Text, alt.Has(Stale))
		}
	}
}

func TestWeakUpdateOfAgedObject(t *testing.T) {
	m := newTestSpace()
	var h Heap
	roots := []*Value{m.Allocate(&h, siteAt(m, 0), m.Text("old", false))}
	m.Allocate(&h, siteAt(m, 1), m.Text("garbage", false))
	if live := m.Age(&h, nil, m.Sites.Root, roots); len(live) != 1 {
		t.Fatalf("%d objects are live, want 1", len(live))
	}
	latest := m.Allocate(&h, siteAt(m, 0), m.Text("latest", false))
	m.Modify(&h, nil, roots[0], Replace(m.Text("new", false)))
	wantValue(t, m, h, roots[0], `"old" | "new"`)
	wantValue(t, m, h, latest, `"latest"`)
}

func TestStoreToElement(t *testing.T) {
	m := newTestSpace()
	var h Heap
	list := m.Allocate(&h, siteAt(m, 0), ListOf(Item{Value: m.Text("a", false)}, Item{Value: m.Text("b", false)}))
	m.Modify(&h, nil, m.Address(list, IndexSelector(list, m.Scalar("1"))), Replace(m.Text("c", false)))
	wantValue(t, m, h, list, `["a", "c"]`)
	m.Modify(&h, nil, m.Address(list, IndexSelector(list, m.Unknown)), Replace(m.Text("d", false)))
	wantValue(t, m, h, list, `["a" | "d", "c" | "d"]`)
}
