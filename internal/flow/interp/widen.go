package interp

import (
	"cmp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
)

// widen sees whether a function calls itself on every entry of what it was given:
//
//	func walk(v any) { for _, entry := range v.(map[string]any) { walk(entry) } }

// It then walks any JSON, and nothing is gained by telling the levels of that apart. So one
// origin takes the place of all the parts among the arguments.
func (c Call) widen(owner *Frame, args []*memory.Value) {
	m := c.Mem
	for i, arg := range args {
		if !arg.Has(memory.Alt.IsInput) {
			continue
		}
		given := owner.given[i]
		if content := m.Load(owner.base, given.Filter(memory.Alt.IsRef)); content != nil {
			given = m.Join(given, m.RecordOf(content).Base) // it may be a shallow copy
		}
		for _, o := range arg.Origins() {
			isEntry := o.Step == origin.Element && slices.Contains(given.Origins(), o.Parent)
			o.AnyDepth = o.AnyDepth || isEntry && o != o.Handle
		}
		args[i] = arg.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
			if a.IsInput() {
				a.Atom = m.Atom(memory.AtomKey{Kind: memory.Input, Origin: widened(a.Origin, given.Origins()), Copied: a.Copied})
			}
			return a, true
		})
	}
}

// widened returns the origin that stands for o and its like in a walk that began at one of the
// roots, or o itself if there is none.
func widened(o *origin.Origin, roots []*origin.Origin) *origin.Origin {
	for _, root := range roots {
		i := slices.IndexFunc(root.Children, func(entry *origin.Origin) bool { return entry.AnyDepth })
		if i >= 0 && o != root && o.Below(root) {
			o = root.Children[i]
		}
	}
	return cmp.Or(o.Deep(), o)
}

// unwiden lets each result that may be the widened form of an argument be that argument too.
// A copy that returns its leaves as they are then still has m["type"] under "type".
func (c Call) unwiden(outcomes []Outcome) []Outcome {
	for _, out := range outcomes {
		for i, result := range out.Results {
			for _, arg := range c.Args {
				for _, given := range arg.Inputs() {
					for _, a := range result.Inputs() {
						if a.Origin.AnyDepth && a.Copied == given.Copied && given.Origin.Parent == a.Origin.Parent {
							a.Atom = given.Atom
							out.Results[i] = c.Mem.Join(out.Results[i], memory.Just(a))
						}
					}
				}
			}
		}
	}
	return outcomes
}
