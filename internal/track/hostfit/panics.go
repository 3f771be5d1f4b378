package hostfit

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// panics finds the steps that a valid tool can make panic: a single-value type assertion, a
// dereference, and a write to a map.
type panics struct {
	guards   *guards
	forms    *forms.Result
	suspects []suspect
	// present holds the inputs that the code asks about before it relies on them, and
	// checked those that it tries for a type.
	present map[*origin.Origin]bool
	checked map[typed]bool
	// made holds the writes to a map that is not always nil.
	made map[*code.Instr]bool
}

type typed struct {
	input *origin.Origin
	typ   sym.TypeID
}

func trackPanics(t *interp.Observer, g *guards, asserted *forms.Result) *panics {
	k := &panics{guards: g, forms: asserted, present: map[*origin.Origin]bool{}, checked: map[typed]bool{}, made: map[*code.Instr]bool{}}
	t.After.Listen(k.update)
	t.After.Listen(k.after)
	return k
}

func (k *panics) after(s *interp.Step) {
	fr, in := s.Frame, s.Instr
	switch {
	case in.Op == code.OpEqual && (fr.Kind(in.Args[0]) == sym.Interface || fr.Kind(in.Args[1]) == sym.Interface):
		for _, o := range slices.Concat(s.Args[0].Origins(), s.Args[1].Origins()) {
			k.present[o] = true
		}
	case in.Op == code.OpLookup && in.Results == 2 && fr.Used(in.Dst+1):
		for _, o := range s.Result(0).Origins() {
			k.present[o] = true
		}
	case in.Op == code.OpFieldAddr, in.Op == code.OpLoad, in.Op == code.OpUpdate:
		k.dereference(s)
	case in.Op != code.OpAssert:
	case in.Results == 1:
		for _, a := range s.Args[0].AltsOrNil() {
			isOfHandle := a.IsInput() && a.Origin.Handle != nil && !a.InInterface()
			if isOfHandle && (a.Origin.Step == origin.Key || !a.Has(memory.Stale|memory.OtherKey)) {
				k.assert(s, a)
			}
		}
	case fr.Used(in.Dst + 1):
		for _, o := range s.Args[0].Origins() {
			// A loop, as in a deep copy, tries only the entries that are there.
			k.present[o], k.checked[typed{o, fr.Types.Resolve(in.Type)}] = k.present[o] || !k.isInLoopOver(s, o.Parent), true
		}
	}
}

// isInLoopOver reports whether the step is in a loop over o, or over one of the alternatives.
func (k *panics) isInLoopOver(s *interp.Step, o *origin.Origin, alts ...memory.Alt) bool {
	for r := range k.guards.lists.around(s.Frame.Scope) {
		if slices.Contains(r.over.Origins(), o) || slices.ContainsFunc(alts, func(a memory.Alt) bool { return r.over.HasAtom(a.Atom) }) {
			return true
		}
	}
	return false
}

// update suspects a write to a map that the code never makes.
func (k *panics) update(s *interp.Step) {
	switch in := s.Instr; {
	case in.Op != code.OpUpdate:
	case s.Args[0].NonZero() != memory.False:
		k.made[in] = true
	case s.Args[0].All(memory.Alt.IsZeroAtom):
		// A schema that was encoded from a struct may have no keyword for which the write runs.
		isUnclear := s.Args[2].Has(func(a memory.Alt) bool {
			if a.Copied == nil || handle.Constraint(a.Origin) == nil {
				return false
			}
			kind := handle.Constraint(a.Origin).Kind
			return kind == sym.Pointer || kind == sym.Struct
		})
		k.suspect(s, Fault{Kind: NilMap, IsUnclear: isUnclear}, func() bool { return k.made[in] })
	}
}

func (k *panics) suspect(s *interp.Step, f Fault, remedied func() bool) {
	f.At = s.At()
	// One test for nil mends every dereference of an input.
	isSame := func(s suspect) bool {
		isSameNil := f.Kind >= NilPointer && s.Kind == f.Kind && s.Input == f.Input
		return s.Fault == f || isSameNil
	}
	switch i := slices.IndexFunc(k.suspects, isSame); {
	case i < 0 && !recovers(s.Frame.Mem.Program, f.At):
		k.suspects = append(k.suspects, suspect{f, remedied})
	case i >= 0 && f.Kind == OtherForm && k.suspects[i].remedied(): // on another path
		k.suspects[i].remedied = remedied
	}
}

func (k *panics) assert(s *interp.Step, a memory.Alt) {
	o := a.Origin
	name, want := nameOf(o, s.State), s.Frame.Types.Resolve(s.Instr.Type)
	if mayLack(o) {
		// A nil beside it comes from a copy that has the entry only at times.
		isGuarded := slices.ContainsFunc(s.State.Guards, func(g interp.Guard) bool { return g.Origin == o })
		isPresent := k.present[o] && (isGuarded || !s.Args[0].Has(memory.Alt.IsZeroAtom))
		k.suspect(s, Fault{Kind: Lacking, Place: name, Input: o, Type: want}, func() bool { return isPresent })
	}
	if hasOtherForm(o, name, want, s.State) && !a.Has(memory.Stale) {
		isText := func(c memory.Condition) bool { return c.Origin == o && c.IsText() }
		isChecked := k.forms.Is(s.State, o, want) || slices.ContainsFunc(s.State.Conditions, isText)
		k.suspect(s, Fault{Kind: OtherForm, Place: name, Input: o, Type: want, IsUnclear: k.checked[typed{o, want}]}, func() bool { return isChecked })
	}
}

// dereference suspects *t.Description, t.Schema.Type, and a write to t.Schema or to a copy of it.
func (k *panics) dereference(s *interp.Step) {
	// A map in which the path has found an entry, or is at one in a loop, is not nil.
	mayBeNil := func(o *origin.Origin) bool {
		isEntry := func(g interp.Guard) bool { return g.Origin.Parent == o && !k.forms.IsVoid(s.State, g.Origin) }
		hasEntry := slices.ContainsFunc(s.State.Guards, isEntry) || k.guards.isReplaced(s.State, o, s.Args[0])
		return isOptional(o, s.Frame.Request.Artifact) && !hasEntry && !k.isInLoopOver(s, o, s.Args[0].Alts...)
	}
	for _, a := range s.Args[0].AltsOrNil() {
		switch o := a.Origin; {
		case s.Instr.Op != code.OpUpdate:
			isPointer := a.IsOriginal() && o.Kind == sym.Pointer
			if isPointer && !a.Has(memory.Stale) && isOptional(o, s.Frame.Request.Artifact) {
				k.suspect(s, Fault{Kind: NilPointer, Input: o}, func() bool { return k.guards.tested[o] })
			}
		case a.IsInput() && handle.IsMember(o) && mayBeNil(o):
			// What is decoded from text is nil only if there was none to decode.
			if isText := o.Kind == sym.Bytes; !isText || s.Args[0].Has(memory.Alt.IsZeroAtom) {
				isTested := !isText && k.guards.tested[o] // so far, since a later test comes too late
				k.suspect(s, Fault{Kind: NilMap, Input: o}, func() bool { return isTested })
			}
		case a.IsRef():
			for _, o := range k.guards.nilWith[a.Object.Site] {
				if mayBeNil(o) {
					k.suspect(s, Fault{Kind: NilMap, Input: o}, func() bool { return k.guards.tested[o] || k.guards.testedAt[a.Object.Site] })
				}
			}
		}
	}
}

// nameOf returns the field or key that o is under, or "" if that is not known.
func nameOf(o *origin.Origin, st *interp.State) string {
	if keys := handle.KeysAt(st, o.Parent); o.Step == origin.Element && len(keys) > 0 {
		return keys[len(keys)-1]
	}
	return o.Name
}

// isRootType reports whether o is the type of a whole schema, which is always "object".
func isRootType(o *origin.Origin, name string) bool {
	if standard.Keyword(name) != "type" {
		return false
	}
	return o.Parent == handle.Constraint(o) || o.Parent == o.Handle || standard.MemberOf(o.Parent.Name).IsSchema()
}

// mayLack reports whether some valid tool has nothing for o.
func mayLack(o *origin.Origin) bool {
	switch {
	case o == o.Handle, isRootType(o, o.Name):
		return false
	case o.Step == origin.Field:
		return standard.Keyword(o.Name) != "" || standard.MemberOf(o.Name) == standard.OutputSchema
	}
	// MCP demands a name and an inputSchema, and OpenAI the function that holds them.
	return o.Step == origin.Key && !slices.Contains([]string{"name", "inputSchema", "input_schema", "function"}, o.Name)
}

// hasOtherForm reports whether some valid tool holds o, whose field or key is name,
// in another type than want.
func hasOtherForm(o *origin.Origin, name string, want sym.TypeID, st *interp.State) bool {
	schema := handle.Constraint(o)
	switch keyword := standard.Keyword(name); {
	case schema == nil || !standard.MemberOf(schema.Name).IsSchema():
		return false
	case o == schema:
		return !o.FromCall || want != standard.JSONObject // a reply is decoded JSON
	case isRootType(o, name):
		return false
	case keyword != "":
		return standard.HoldsSubschema(keyword) || !slices.Equal(standard.Forms(keyword), []sym.TypeID{want}) // true and false are schemas too
	case o.Step != origin.Element:
		return false
	}
	switch list := standard.Keyword(nameOf(o.Parent, st)); list {
	case "enum":
		return !slices.ContainsFunc(st.Conditions, func(c memory.Condition) bool { return c.IsText() && standard.Keyword(c.Origin.Name) == "type" })
	case "", "required", "type", "dependentRequired":
		return false
	}
	return true
}

// recovers reports whether a function on the way to the site has a literal, or
// names a function, that calls recover.
func recovers(prog code.Program, at *site.Site) bool {
	for _, hop := range at.Path() {
		for name := range hop.Func.Body.Mentions() {
			if fn := prog.Func(name); fn != nil && fn.Body != nil && slices.Contains(slices.Collect(fn.Body.Mentions()), ":recover") {
				return true
			}
		}
	}
	return false
}
