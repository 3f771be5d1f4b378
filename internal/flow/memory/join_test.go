package memory

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

type emptyProgram struct{}

func (emptyProgram) Func(sym.Name) *code.Func { return nil }
func (emptyProgram) Type(sym.Name) *code.Type { return nil }

func newTestSpace() *Space {
	return NewSpace(emptyProgram{}, site.NewTree(&code.Func{Name: "p:F", FirstParty: true, Body: new(code.Body)}))
}

// siteAt returns the nth of as many sites as a test needs.
func siteAt(m *Space, n int) *site.Site { return m.Sites.Root.Variant(site.Result, n) }

// A generator draws values from few enough atoms that they often overlap.
type generator struct {
	*Space
	rand  *rand.Rand
	atoms []*Value
	marks *Family[int]
}

func newGenerator(seed uint64) *generator {
	m := newTestSpace()
	return &generator{
		Space: m, rand: rand.New(rand.NewPCG(seed, 0)), marks: NewFamily[int](m.Labeler, "mark", 0),
		atoms: []*Value{m.Zero, m.Unknown, m.True, m.Text("a", false), m.Text("b", false), m.InputAt(siteAt(m, 0), "h", origin.Handle, sym.String)},
	}
}

// scalar returns a value without a record.
func (g *generator) scalar() *Value {
	v := new(Value)
	for range 1 + g.rand.IntN(3) {
		a := g.atoms[g.rand.IntN(len(g.atoms))].Alts[0]
		a.Flags = Flags(g.rand.Uint32()) & (Clipped | NonEmpty | Altered | Stale)
		a.Premises, a.Killed = Premises(g.rand.IntN(4)), g.rand.Int32N(3)
		v.Alts = append(v.Alts, a)
	}
	v.Alts = Normalise(v.Alts)
	for range g.rand.IntN(3) {
		v.Labels = v.Labels.Union(g.marks.Label(g.rand.IntN(4)))
	}
	return v
}

// structure returns a struct of which some fields have been stored to.
func (g *generator) structure(depth int) *Value {
	r := &Record{Base: g.Zero, Type: "p:T"}
	for _, name := range []string{"A", "B", "Inner"} {
		switch s := (origin.Selector{Step: origin.Field, Name: name}); {
		case g.rand.IntN(3) == 0:
		case name != "Inner":
			r = r.withCell(Cell{Selector: s, Value: g.scalar()})
		case depth > 0:
			r = r.withCell(Cell{Selector: s, Value: g.structure(depth - 1)})
		}
	}
	return &Value{Record: r}
}

func (g *generator) nested() *Value { return g.structure(2) }

func (g *generator) list() *Value {
	var items []Item
	for range g.rand.IntN(5) {
		items = append(items, Item{Value: g.scalar(), Many: g.rand.IntN(4) == 0})
	}
	return ListOf(g.Widen(items)...)
}

// covers is the order of the lattice, written without Join so that it can judge
// Join: whatever b may be, a may be too. It takes a list for the set of its elements.
func (g *generator) covers(a, b *Value) bool {
	if a == nil || b == nil {
		return b == nil
	}
	for _, y := range b.Alts {
		if !a.Has(func(x Alt) bool {
			claimsNoMore := x.Flags&onBothSides&^y.Flags == 0 && x.Premises&^y.Premises == 0 && (x.Killed == 0 || x.Killed == y.Killed)
			doubtsNoLess := y.Flags&^onBothSides&^x.Flags == 0
			return x.Atom == y.Atom && claimsNoMore && doubtsNoLess
		}) {
			return false
		}
	}
	if slices.ContainsFunc(b.Labels, func(l int32) bool { return !slices.Contains(a.Labels, l) }) {
		return false
	}
	switch {
	case b.Record == nil:
		return true
	case a.Record == nil:
		return false
	case b.Record.List:
		return !slices.ContainsFunc(b.Record.Items, func(it Item) bool { return !g.covers(g.Project(a, origin.EveryElement), it.Value) })
	}
	return !slices.ContainsFunc(slices.Concat(a.Record.Cells, b.Record.Cells), func(c Cell) bool {
		return !g.covers(g.Project(a, c.Selector), g.Project(b, c.Selector))
	})
}

func (g *generator) equivalent(a, b *Value) bool { return g.covers(a, b) && g.covers(b, a) }

func TestJoinLaws(t *testing.T) {
	kinds := map[string]func(*generator) *Value{"scalars": (*generator).scalar, "structs": (*generator).nested, "lists": (*generator).list}
	laws := map[string]func(g *generator, a, b, c *Value) bool{
		"nil is the identity": func(g *generator, a, _, _ *Value) bool { return g.Join(a, nil) == a && g.Join(nil, a) == a },
		"idempotent": func(g *generator, a, _, _ *Value) bool {
			twin := a.MapValues(func(v *Value) *Value { return v.Relabelled(v.Labels) })
			return g.Join(a, a) == a && g.Join(a, twin) == a
		},
		"upper bound": func(g *generator, a, b, _ *Value) bool { return g.covers(g.Join(a, b), a) && g.covers(g.Join(a, b), b) },
		"commutative": func(g *generator, a, b, _ *Value) bool { return g.equivalent(g.Join(a, b), g.Join(b, a)) },
		"associative": func(g *generator, a, b, c *Value) bool {
			return g.equivalent(g.Join(g.Join(a, b), c), g.Join(a, g.Join(b, c)))
		},
		"settles": func(g *generator, a, b, _ *Value) bool {
			for range 4 {
				a = g.Join(a, b)
			}
			return g.Join(a, b) == a
		},
		"leaves its operands alone": func(g *generator, a, b, _ *Value) bool {
			before := g.Sprint(nil, a) + g.Sprint(nil, b)
			g.Join(a, b)
			return g.Sprint(nil, a)+g.Sprint(nil, b) == before
		},
	}
	for kind, draw := range kinds {
		for name, holds := range laws {
			t.Run(kind+"/"+name, func(t *testing.T) {
				for seed := range uint64(500) {
					g := newGenerator(seed)
					if a, b, c := draw(g), draw(g), draw(g); !holds(g, a, b, c) {
						t.Fatalf("seed %d:\na = %s\nb = %s\nc = %s", seed, g.Sprint(nil, a), g.Sprint(nil, b), g.Sprint(nil, c))
					}
				}
			})
		}
	}
}

// Lists are left out. They are lined up by a heuristic, so that joining an operand
// again may blur them further; [TestJoinLaws] checks that this settles.
func TestJoinReturnsItsOperand(t *testing.T) {
	for _, draw := range []func(*generator) *Value{(*generator).scalar, (*generator).nested} {
		for seed := range uint64(500) {
			g := newGenerator(seed)
			a, b := draw(g), draw(g)
			joined := g.Join(a, b)
			if (joined == a) != g.covers(a, b) || g.Join(joined, a) != joined || g.Join(joined, b) != joined {
				t.Fatalf("seed %d: Join must return its first operand just when the second adds nothing:\na = %s\nb = %s", seed, g.Sprint(nil, a), g.Sprint(nil, b))
			}
		}
	}
}

func TestJoinerAgreesWithJoin(t *testing.T) {
	for seed := range uint64(200) {
		g := newGenerator(seed)
		for i := range 3 * smallValue {
			g.atoms = append(g.atoms, g.Text(strconv.Itoa(i), false))
		}
		var want *Value
		joiner := g.Joiner()
		for range g.rand.IntN(40) {
			v := g.scalar()
			if g.rand.IntN(8) == 0 {
				v.Record = g.nested().Record
			}
			want = g.Join(want, v)
			joiner.Add(v)
		}
		if got := joiner.Result(); !g.equivalent(got, want) {
			t.Fatalf("seed %d:\n got %s\nwant %s", seed, g.Sprint(nil, got), g.Sprint(nil, want))
		}
	}
}

// Each chain is what the head of a loop sees whose body appends to a list.
func TestAppendingSettles(t *testing.T) {
	for seed := range uint64(500) {
		g := newGenerator(seed)
		head, appended := g.list(), g.list().Record.Items
		for round := 0; ; round++ {
			if round > 2*MaxItems {
				t.Fatalf("seed %d: still growing: %s", seed, g.Sprint(nil, head))
			}
			end := ListOf(g.Widen(slices.Concat(head.Record.Items, appended))...)
			next := g.Join(head, end)
			if !g.covers(next, head) || !g.covers(next, ListOf(appended...)) {
				t.Fatalf("seed %d: an element is lost from %s", seed, g.Sprint(nil, next))
			}
			if next == head {
				break
			}
			head = next
		}
	}
}

func TestWidenCollapsesOnlyLongLists(t *testing.T) {
	m := newTestSpace()
	var items []Item
	for i := range MaxItems + 1 {
		items = append(items, Item{Value: m.Text(strconv.Itoa(i), false)})
	}
	if got := m.Widen(items[:MaxItems]); !slices.Equal(got, items[:MaxItems]) {
		t.Errorf("%d items became %s", MaxItems, m.Sprint(nil, ListOf(got...)))
	}
	if got := m.Widen(items); len(got) != 1 || !got[0].Many || len(got[0].Value.Alts) != len(items) {
		t.Errorf("%d items became %s", len(items), m.Sprint(nil, ListOf(got...)))
	}
}

func TestJoinLinesListsUp(t *testing.T) {
	m := newTestSpace()
	list := func(letters string) *Value {
		var items []Item
		for _, letter := range letters {
			items = append(items, Item{Value: m.Text(string(letter), false)})
		}
		return ListOf(items...)
	}
	for _, test := range []struct{ a, b, want string }{
		{"ab", "ac", `["a", "b" | "c"]`},
		{"ac", "abc", `["a", "b"..., "c"]`},
		{"", "ab", `["a" | "b"...]`},
	} {
		if got := m.Sprint(nil, m.Join(list(test.a), list(test.b))); got != test.want {
			t.Errorf("Join(%q, %q) = %s, want %s", test.a, test.b, got, test.want)
		}
	}
}
