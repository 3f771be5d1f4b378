package hostfit

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// rivals finds the tools in which two fields for one schema are both set.
type rivals struct {
	mem *memory.Space
	// met gives, for the site that makes a tool, the stores that found the other field set.
	met map[*site.Site][]Fault
	// cleared holds the types in which the code empties one of the two again.
	cleared map[sym.Name]bool
}

func trackRivals(t *trace.Tracer) *rivals {
	k := &rivals{t.Mem, map[*site.Site][]Fault{}, map[sym.Name]bool{}}
	t.Events.After.Listen(k.after)
	return k
}

// pairsIn returns the fields of t, which may be nil, that exclude each other:
// Parameters and ParametersJsonSchema, or InputSchema and RawInputSchema.
func pairsIn(t *code.Type) (pairs [][2]string) {
	if t == nil || t.Tool == nil {
		return nil
	}
	for _, typed := range t.Fields {
		for _, raw := range t.Fields {
			isRaw := raw.Name == "Raw"+typed.Name || len(raw.Name) == len(typed.Name)+len("JSONSchema") && strings.EqualFold(raw.Name, typed.Name+"JSONSchema")
			if isRaw && standard.MemberOf(typed.Name).IsSchema() {
				pairs = append(pairs, [2]string{typed.Name, raw.Name})
			}
		}
	}
	return pairs
}

func (k *rivals) after(s *interp.Step) {
	switch s.Instr.Op {
	case code.OpStruct:
		k.meet(s, (*s.Result(0)).RecordOrNil(), "")
	case code.OpStore:
		// The store may be to one of the fields, or to the Type inside it.
		for pointer, depth := s.Args[0], 0; pointer.IsFieldAddress() && depth < 2; depth++ {
			whole, field := k.mem.Enclosing(pointer)
			t := k.mem.TypeOf(field.Owner)
			switch pointer = whole; {
			case !slices.ContainsFunc(pairsIn(t), func(pair [2]string) bool { return slices.Contains(pair[:], field.Name) }):
			case isBlank(s.Args[1]):
				k.cleared[t.Name] = k.cleared[t.Name] || depth == 0 || s.Args[0].Alts[0].Path.Name == "Type"
			default:
				k.meet(s, k.mem.Load(s.State.Heap, whole).RecordOrNil(), field.Name)
			}
		}
	}
}

func isBlank(v *memory.Value) bool {
	if r := v.RecordOrNil(); r != nil {
		return r.Base.NonZero() == memory.False && !slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return !isBlank(c.Value) })
	}
	return v.NonZero() == memory.False
}

// isSet reports whether v is other than zero on every path.
func isSet(v *memory.Value) bool {
	if r := v.RecordOrNil(); r != nil {
		return len(v.Alts) == 0 && slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return isSet(c.Value) })
	}
	return v.NonZero() == memory.True
}

// meet looks at a tool just after the named field, or its literal, was stored.
func (k *rivals) meet(s *interp.Step, tool *memory.Record, stored string) {
	if tool == nil {
		return
	}
	for _, pair := range pairsIn(k.mem.TypeOf(tool.Type)) {
		this, other, ok := cellsOf(tool, pair)
		if other.Name == stored {
			this, other = other, this
		}
		if !ok || stored != "" && this.Name != stored || isBlank(this.Value) || isBlank(other.Value) {
			continue
		}
		// After a join, a field that may be nil may also never have been stored to.
		wasStored := !other.Value.Has(memory.Alt.IsZeroAtom) || precedes(other.Stored, s)
		if isSet(this.Value) && isSet(other.Value) || wasStored && k.ofOneSchema(s.State, this.Value, other.Value) {
			k.met[tool.Made] = memory.AppendNew(k.met[tool.Made], Fault{Kind: Rivals, At: s.Point().At, Place: this.Name, Rival: other.Name, Type: tool.Type})
		}
	}
}

func cellsOf(tool *memory.Record, pair [2]string) (raw, typed memory.Cell, ok bool) {
	i, hasTyped := tool.Find(pair[0])
	j, hasRaw := tool.Find(pair[1])
	if !hasTyped || !hasRaw {
		return raw, typed, false
	}
	return tool.Cells[j], tool.Cells[i], true
}

// precedes reports whether the store at a site has run on every path to the step:
// it is in the struct's literal, or in the same block.
func precedes(store *site.Site, s *interp.Step) bool {
	if store == nil || store.Instr == nil {
		return false
	}
	return store.Instr.Op == code.OpStruct || slices.ContainsFunc(s.Frame.Body.Blocks, func(b code.Block) bool {
		return holds(&b, store.Instr) && holds(&b, s.Instr)
	})
}

// ofOneSchema reports whether both values are made from one schema of a handle, so
// that if one is set, so is the other. A source may have two fields as well, and a
// valid one fills only one of them.
func (k *rivals) ofOneSchema(st *interp.State, a, b *memory.Value) bool {
	schemas := func(v *memory.Value) (found []*memory.Origin) {
		for o := range k.mem.Tainting(k.mem.DeepTaint(st.Heap, memory.Verbatim, v), memory.Derived) {
			if schema := handle.Constraint(o); schema != nil && !st.Conditions.SaysEmpty(schema) {
				found = append(found, schema)
			}
		}
		return found
	}
	return len(memory.Intersect(schemas(a), schemas(b))) > 0
}

// in returns the suspects in a tool that is complete.
func (k *rivals) in(t *code.Type, tool *memory.Record) (found []suspect) {
	faults := k.met[tool.Made]
	for _, pair := range pairsIn(t) {
		// Whatever sets one field only at times meets the other, if that is always set.
		sometimes, always, ok := cellsOf(tool, pair)
		if ok && !isSet(always.Value) {
			sometimes, always = always, sometimes
		}
		isFresh := func(a memory.Alt) bool { return a.NonZero() != memory.False && !a.Has(memory.Stale) }
		mayBeSet := ok && sometimes.Stored != nil && (sometimes.Value.Has(isFresh) || sometimes.Value.RecordOrNil() != nil && !isBlank(sometimes.Value))
		if len(faults) == 0 && mayBeSet && isSet(always.Value) {
			faults = []Fault{{Kind: Rivals, At: sometimes.Stored, Place: sometimes.Name, Rival: always.Name, Type: tool.Type}}
		}
	}
	for _, f := range faults {
		found = append(found, suspect{f, func() bool { return k.cleared[t.Name] }})
	}
	return found
}
