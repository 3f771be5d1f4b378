package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// step runs an instruction that does not transfer control.
func (fr *frame) step(st *state, in *code.Instr) {
	args := fr.operands(st, in)
	var result *value
	switch in.Op {
	case code.OpCompute:
		result = fr.unknown.marked(fr.deepTaint(st, derives, args...))
		for i := range in.Results {
			st.regs[int(in.Dst)+i] = result
		}
	case code.OpCopy:
		result = fr.retyped(args[0], in)
	case code.OpRecode:
		result = fr.recode(st, fr.site(in), args[0])
	case code.OpUnsafe:
		fr.gap(fr.site(in), fr.exposure(st, args), "it uses unsafe")
		result = fr.opaqueResult(st, fr.site(in), "unsafe", Opaque, sym.Pointer, args)
	case code.OpConcat:
		result = fr.concat(args...)
	case code.OpEqual:
		result = fr.equal(st, args[0], args[1], in.Flags&code.Negated != 0)
		if fr.probing {
			fr.noteCases(fr.site(in), args[0], args[1].texts())
			fr.noteCases(fr.site(in), args[1], args[0].texts())
		}
	case code.OpOrder:
		result = fr.ordered(args[0], args[1], in)
	case code.OpNot:
		result = fr.answer(args[0].nonZero().not(), fr.taint(args[0], compares))
	case code.OpLen:
		result = fr.length(st, args[0], fr.kindOf(in.Args[0]))
	case code.OpNew:
		result = fr.allocate(st, fr.site(in), fr.blank(in))
	case code.OpMakeMap:
		result = fr.allocateMap(st, fr.site(in), &value{rec: &record{base: fr.zero}})
	case code.OpMakeSlice:
		content := listOf(item{val: fr.zero, many: true})
		if args[0].nonZero() == canBeFalse {
			content = listOf()
		}
		result = fr.allocate(st, fr.site(in), content)
	case code.OpStruct:
		result = fr.literal(st, in, args)
	case code.OpArray:
		items := make([]item, len(args))
		for i, v := range args {
			items[i].val = fr.placed(st, v, true)
		}
		result = listOf(fr.mergeRuns(items)...)
	case code.OpClosure, code.OpBind:
		fn := callable{name: sym.Name(in.Name), bound: in.Op == code.OpBind, iface: in.Type}
		fn.types = fr.instantiate(fn.name, in.TypeArgs)
		result = fr.makeFunc(st, fr.callable(fr.site(in), fn), args)
	case code.OpBox:
		result = fr.box(st, fr.site(in), args[0], fr.resolve(in.Type), in.Names)
	case code.OpAssert:
		result = fr.assert(st, in, args[0])
	case code.OpField:
		result = fr.read(st, in, func() *value { return fr.project(args[0], fr.fieldOf(in)) })
	case code.OpFieldAddr:
		result = fr.address(args[0], fr.fieldOf(in))
	case code.OpIndex:
		result = fr.project(args[0], indexOf(nil, args[1]))
	case code.OpIndexAddr:
		if current := fr.focusOn(st, args[0], in.Args[1]); current != nil {
			result = fr.refTo(current).marked(args[0].marks)
		} else {
			result = fr.address(args[0], indexOf(args[0], args[1]))
		}
	case code.OpItem:
		result = fr.informed(&st.world, st.regs[fr.cursors[in.N]+1])
	case code.OpNext:
		result = fr.unknown
		st.regs[in.Dst+1], st.regs[in.Dst+2] = st.regs[fr.cursors[in.N]], st.regs[fr.cursors[in.N]+1]
	case code.OpSlice:
		result = fr.slice(st, in, args[0])
	case code.OpLoad:
		result = fr.read(st, in, func() *value { return fr.load(st.heap, args[0]) })
		if fr.body.Kinds[in.Dst] == sym.Struct && args[0].has(func(a alt) bool { return a.kind == input && a.isHandleMemory() }) {
			result = result.marked(fr.marks(mark{kind: shallow, site: fr.site(in)}))
		}
	case code.OpStore:
		fr.assign(st, in, args[0], args[1])
	case code.OpLookup:
		result = fr.mapLookup(st, in, args[0], args[1])
	case code.OpUpdate:
		fr.noteHeader(st, in, args[1], args[2])
		fr.update(st, in, args[0], fr.placed(st, args[1], true), fr.placed(st, args[2], true))
	case code.OpSend:
		sent := fr.placed(st, args[1], true)
		fr.noteWrite(st, fr.site(in), args[0].filter(func(a alt) bool { return !a.isHandleMemory() }), "sends", sent)
		fr.addEntry(st, fr.site(in), args[0], nil, sent)
	case code.OpSelect:
		result, st.regs[in.Dst+1] = fr.chosenCase(args, in.Flags&code.Polls != 0), fr.unknown
	case code.OpReceive:
		result = fr.receive(st, in, args[0])
	case code.OpAppend:
		result = fr.appendTo(st, fr.site(in), args[0], args[1], fr.kindOf(in.Args[1]))
	}
	if in.Results > 0 {
		if result == nil {
			result = fr.zero // what a nil map or an empty list yields
		}
		st.regs[in.Dst] = result
	}
}

func (fr *frame) kindOf(reg code.Reg) sym.Kind {
	switch {
	case reg >= 0:
		return fr.body.Kinds[reg]
	case fr.body.Consts[^reg].Class == code.ConstText:
		return sym.String
	}
	return sym.Interface
}

func (fr *frame) fieldOf(in *code.Instr) selector {
	return selector{step: Field, name: in.Name, owner: fr.resolve(in.Type), kind: in.Kind, flags: in.Flags}
}

// indexOf returns the selector for list[i].
func indexOf(list, i *value) selector {
	if i == nil || len(i.alts) != 1 || list.has(func(a alt) bool { return a.flags&partial != 0 }) {
		return anyElement
	}
	if n, ok := i.alts[0].integer(); ok && n >= 0 {
		return selector{step: index, index: n, kind: sym.Interface}
	}
	return anyElement
}

func (a alt) integer() (int, bool) {
	n, err := strconv.Atoi(a.text)
	return n, a.kind == zero || a.kind == scalar && err == nil
}

// read evaluates a load, noting what it selects and applying what the path knows.
func (fr *frame) read(st *state, in *code.Instr, load func() *value) *value {
	fr.reading = fr.site(in)
	v := load()
	fr.reading = nil
	return fr.informed(&st.world, v)
}

// blank returns the content of a new variable.
func (fr *frame) blank(in *code.Instr) *value {
	if in.N == 0 {
		return fr.zero
	}
	return listOf(fr.mergeRuns(slices.Repeat([]item{{val: fr.zero}}, min(in.N, maxItems+1)))...)
}

// retyped converts v. A struct that becomes another struct type is a new value
// of that type.
func (fr *frame) retyped(v *value, in *code.Instr) *value {
	if v == nil || v.rec == nil || v.rec.typ == "" || in.Type == "" {
		return v
	}
	r := *v.rec
	r.typ = fr.resolve(in.Type)
	return &value{v.alts, &r, v.marks}
}

func (fr *frame) literal(st *state, in *code.Instr, args []*value) *value {
	at := fr.site(in)
	r := &record{base: fr.zero, typ: fr.resolve(in.Type), made: at}
	for i, name := range in.Names {
		s := selector{step: Field, name: name, owner: r.typ, kind: fr.kindOf(in.Args[i])}
		if args[i] != nil {
			fr.noteCredentialField(at, s, args[i])
			r.cells = append(r.cells, cell{s, fr.placed(st, args[i], false), at})
		}
	}
	slices.SortFunc(r.cells, func(a, b cell) int { return strings.Compare(a.name, b.name) })
	if fr.isDegradation(r.typ) {
		return fr.makeLoss(st, at, r)
	}
	if fr.FindSources && known.IsWarningType(r.typ.Named()) {
		fr.report(st, at, toLog, args)
		// A warning that holds a tool mentions it, but does not pass it on.
		return &value{rec: &record{base: fr.unknown.marked(fr.deepTaint(st, probes, args...)), typ: r.typ}}
	}
	return &value{rec: r}
}

func (fr *frame) assign(st *state, in *code.Instr, pointer, v *value) {
	at := fr.site(in)
	var field *accessPath
	if pointer != nil && len(pointer.alts) > 0 && pointer.alts[0].path != nil && pointer.alts[0].path.step == Field {
		field = pointer.alts[0].path
	}
	v = fr.placed(st, v, field != nil)
	if field != nil {
		whole := pointer.mapAlts(func(a alt) (alt, bool) {
			if a.path == nil {
				return a, false
			}
			a.atom = fr.atom(atomKey{kind: ref, obj: a.obj, path: a.path.outer})
			return a, true
		})
		fr.noteCredentialField(at, field.selector, v)
		if fr.isDegradation(field.owner) {
			v = fr.amendLoss(st, at, whole, field.selector, v)
		} else if v.nonZero() == canBeFalse {
			fr.noteDeletion(st, at, whole, field.selector)
		}
	}
	fr.store(st, at, pointer, v, "assigns")
}

func (m *machine) dynamic(id sym.TypeID, methods []string, boxed bool) *dynamicType {
	key := string(id) + " " + strings.Join(methods, " ") + strconv.FormatBool(boxed)
	if m.dynamics[key] == nil {
		m.dynamics[key] = &dynamicType{len(m.dynamics) + 1, id, methods, boxed}
	}
	return m.dynamics[key]
}

// box puts v in an interface. A struct moves to the heap, so that no value ever
// holds structs of two types.
func (m *machine) box(st *state, at *site, v *value, id sym.TypeID, methods []string) *value {
	if v == nil {
		return nil
	}
	boxed := (&value{alts: v.alts, marks: v.marks}).mapAlts(func(a alt) (alt, bool) {
		if a.kind == input {
			m.classify(a.origin, id)
			if t := m.prog.Type(id.Named()); a.mirror == nil && t != nil && len(t.Keywords) > 1 && !t.CatchAll {
				a.origin.Type = t
			}
		}
		if a.dyn == nil && !strings.HasPrefix(string(id), "$") && id != "any" {
			a.dyn = m.dynamic(id, methods, false)
		}
		return a, true
	})
	if v.rec != nil {
		a := m.allocate(st, at, &value{rec: v.rec, marks: v.marks}).alts[0]
		a.dyn = m.dynamic(id, methods, true)
		boxed = m.join(boxed, v.with(a))
	}
	if slices.Equal(methods, []string{"Error"}) {
		boxed = boxed.marked(m.marks(mark{kind: failure}))
	}
	return boxed
}

// unbox returns the concrete value that a, an alternative of v, holds.
func (m *machine) unbox(h heap, v *value, a alt) *value {
	boxed := a.dyn != nil && a.dyn.boxed
	if a.dyn != nil || a.kind == input {
		a.flags &^= nonzero // the interface was not nil, but what it holds may be
	}
	a.dyn = nil
	if boxed {
		return m.load(h, v.with(a)).marked(v.marks)
	}
	return v.with(a)
}

// matches says whether an interface that is a holds the asserted type.
func (fr *frame) matches(a alt, in *code.Instr) truthSet {
	want := fr.resolve(in.Type)
	switch {
	case a.nonZero() == canBeFalse, a.excluded != 0 && a.excluded&fr.knownBit(exclusion{typ: want}) != 0:
		return canBeFalse
	case a.dyn == nil || in.Flags&code.ToIface != 0:
		return canBeEither
	case a.dyn.id == want && want.Exact():
		return canBeTrue
	case a.dyn.id == want || !want.Exact() && !a.dyn.id.Exact() || strings.Contains(string(want+a.dyn.id), "$"):
		return canBeEither
	}
	return canBeFalse
}

func (fr *frame) assert(st *state, in *code.Instr, v *value) *value {
	if v == nil {
		v = fr.zero
	}
	var result *value
	var ok truthSet
	for _, a := range v.alts {
		matches := fr.matches(a, in)
		ok |= matches
		switch {
		case matches == canBeFalse:
			if in.Results == 2 {
				result = fr.join(result, fr.zero)
			}
		case in.Flags&code.ToIface != 0:
			result = fr.join(result, v.with(a))
		default:
			result = fr.join(result, fr.unbox(st.heap, v, a))
		}
	}
	if v.rec != nil {
		result, ok = fr.join(result, &value{rec: v.rec, marks: v.marks}), canBeEither
	}
	if in.Results == 2 {
		st.regs[in.Dst+1] = fr.answer(ok, fr.taint(v, compares))
	}
	return result
}

// noteHeader records a map access that reads a credential header, or writes v to one.
func (fr *frame) noteHeader(st *state, in *code.Instr, key, v *value) markSet {
	var marks markSet
	for _, name := range key.texts() {
		plainMap := v != nil && (in.Type == "map[string]string" || in.Type == "map[string][]string") && name != strings.ToLower(name)
		if !known.IsCredentialHeader(name) || !known.IsHeaderType(in.Type) && !plainMap {
			continue
		}
		read := false
		fr.each(v.marksOrNil(), resultOf, func(k mark) { read = read || k.effect.Class == known.Authentication && k.effect.Detail == name })
		if read && plainMap {
			continue // reading it was the finding
		}
		if v != nil && fr.redacts(st, v) {
			fr.trace.Redacted[strings.ToLower(name)] = true
		} else {
			marks = marks.union(fr.effect(fr.site(in), known.Effect{Class: known.Authentication, Detail: name}, false))
			if v != nil {
				fr.each(marks, resultOf, func(k mark) { k.effect.Flows = true })
			}
		}
	}
	return marks
}

// noteCredentialField records a store to a field through which a library authenticates.
func (m *machine) noteCredentialField(at *site, field selector, v *value) {
	if name := field.owner.Named() + "." + sym.Name(field.name); known.IsCredentialField(name) && v.nonZero() != canBeFalse {
		m.effect(at, known.Effect{Class: known.Authentication, API: name}, false)
	}
}
