// Package handle says what the parts of a handle mean: which is a member, a
// constraint or the slug. The other trackers, and the rules, speak in its terms.
package handle

import (
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// IsMember reports whether o is a field or getter of a handle, promoted or not.
func IsMember(o *memory.Origin) bool {
	if o.Handle == nil || o == o.Handle || !isNamed(o) {
		return false
	}
	p := o.Parent
	for p != o.Handle && p.Embedded && !standard.MemberOf(p.Name).Constrains() {
		p = p.Parent
	}
	return p == o.Handle
}

// isNamed reports whether o is a field or getter, or the schema of a tool that is a map.
func isNamed(o *memory.Origin) bool {
	return o.Step == memory.Field || o.Step == memory.Getter || o.Apart
}

// Constraint returns the handle's schema, gate or annotations that o is or is
// part of, or nil.
func Constraint(o *memory.Origin) *memory.Origin {
	var outermost *memory.Origin
	for p := o; o.Handle != nil && p != o.Handle; p = p.Parent {
		if isNamed(p) && standard.MemberOf(p.Name).Constrains() {
			outermost = p
		}
	}
	return outermost
}

// IsKeywordEntry reports whether o is in a schema, and is no property that happens
// to be called "format".
func IsKeywordEntry(o *memory.Origin) bool {
	return Constraint(o) != nil && !standard.HoldsNamedSchemas(standard.Keyword(o.Parent.Name))
}

// IsSchema reports whether o, a part of a constraint, may be a schema. It is none if it is the
// value of a keyword such as required or properties.
func IsSchema(o *memory.Origin) bool {
	keyword := standard.Keyword(o.Name)
	return keyword == "" || standard.HoldsSubschema(keyword)
}

// IsRoot reports whether o, a part of a constraint, is the whole schema and not one inside it.
func IsRoot(o *memory.Origin) bool {
	for whole := Constraint(o); o != whole; o = o.Parent {
		if o.Step != memory.Field && o.Step != memory.Getter || standard.Keyword(o.Name) != "" {
			return false
		}
	}
	return true
}

// KeysAt returns the keys that a loop over the map may be at, if the path has found them out.
func KeysAt(st *interp.State, over *memory.Origin) (keys []string) {
	for _, c := range st.Conditions {
		if c.IsText() && c.Origin.Step == memory.AnyKey && c.Origin.Parent == over {
			keys = append(keys, c.Const.Text)
		}
	}
	return keys
}

// Slugs maps each parameter that holds handles to the name of the member that
// identifies one.
type Slugs map[*memory.Origin]string

// Is reports whether o is the member that identifies its handle.
func (s Slugs) Is(o *memory.Origin) bool {
	return IsMember(o) && o.Name != "" && strings.EqualFold(o.Name, s[o.Root()])
}

// Track tells the interpreter what matters about handles.
func Track(t *trace.Tracer, slugs Slugs) {
	t.Policy.Tracked = func(o *memory.Origin) bool { return o.IsHandle() || Constraint(o) != nil }
	t.Policy.Guarded = func(o *memory.Origin) bool {
		return Constraint(o) != nil || IsMember(o) && standard.MemberOf(o.Name) == standard.OtherMember
	}
	// Without handles, or without a slug, there is nothing to identify.
	t.Policy.Vacuous = func(c memory.Condition) bool { return c.IsEmptiness() && (c.Origin.Collection || slugs.Is(c.Origin)) }
	// ns+".agentprotoSlug" is one key, even if its namespace is not known.
	t.Policy.IsOneKey = func(text string) bool { return strings.HasSuffix(text, standard.SlugKey) }
	t.Policy.IsGetter = func(o *memory.Origin, method string, args int) bool {
		isMember := standard.IsDefinitionGetter(method) || standard.MemberOf(method) != standard.OtherMember
		return o.Source == memory.Handle && (args == 0 || isMember)
	}
	t.Events.Leave.Listen(slugs.leave)
}

// leave makes the result of a concrete handle's Slug method its slug, however the
// method comes by it.
func (s Slugs) leave(e interp.Entry) {
	if len(e.Args) != 1 || len(e.Results) == 0 || e.Results[0] != sym.String {
		return
	}
	for _, t := range e.Mem.Targets(e.Args[0]) {
		o := t.Object.Origin
		if o == nil || o.Handle == nil || s[o.Root()] != e.Name.Last() {
			continue
		}
		if o == o.Handle || o.Embedded && IsMember(o) {
			for _, out := range e.Outcomes {
				out.Results[0] = e.Mem.Input(e.Mem.Origins.Child(o.Handle, memory.Selector{Step: memory.Getter, Name: e.Name.Last(), Kind: sym.String}))
			}
		}
	}
}
