package interp

import (
	"cmp"
	"go/constant"
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// evaluate runs an instruction that does not transfer control.
func (fr *Frame) evaluate(st *State, in *code.Instr) {
	args := fr.operands(st, in)
	fr.step = Step{fr, st, in, args}
	fr.events.Before.Emit(&fr.step)
	if result := fr.compute(st, in, args); in.Results > 0 {
		st.Regs[in.Dst] = cmp.Or(result, fr.Mem.Zero) // what a nil map or an empty list yields
	}
	fr.events.After.Emit(&fr.step)
}

// compute returns an instruction's first result, and sets any others itself.
func (fr *Frame) compute(st *State, in *code.Instr, args []*memory.Value) *memory.Value {
	m, h := fr.Mem, &st.Heap
	switch in.Op {
	case code.OpCompute:
		result := m.Unknown.Labelled(m.DeepTaint(*h, memory.Derived, args...))
		for i := range in.Results {
			st.Regs[int(in.Dst)+i] = result
		}
		return result
	case code.OpCopy:
		offer(args[0], in.Names)
		if search := fr.policy.Search; search != nil && in.Type != "" && args[0].Has(memory.Alt.IsInput) {
			return search.Converted(fr.point(st, in), fr.retyped(args[0], in), in.Type)
		}
		return fr.retyped(args[0], in)
	case code.OpRecode:
		return m.Recode(*h, fr.Site(in), args[0])
	case code.OpUnsafe:
		return fr.point(st, in).Unsafe(args...)
	case code.OpConcat:
		return m.Concat(args...)
	case code.OpEqual:
		return fr.equal(st, args[0], args[1], in.Flags&code.Negated != 0)
	case code.OpOrder:
		return fr.ordered(args[0], args[1], token.Token(in.N))
	case code.OpNot:
		return m.BoolOf(args[0].NonZero().Not(), m.Taint(args[0], memory.Compared))
	case code.OpLen:
		return fr.length(st, args[0], fr.Kind(in.Args[0]))
	case code.OpNew:
		return m.Allocate(h, fr.Site(in), fr.blank(in))
	case code.OpMakeMap:
		return m.AllocateMap(h, fr.Site(in), &memory.Value{Record: &memory.Record{Base: m.Zero}})
	case code.OpMakeSlice:
		if args[0].NonZero() == memory.False {
			return m.Allocate(h, fr.Site(in), memory.ListOf())
		}
		return m.Allocate(h, fr.Site(in), memory.ListOf(memory.Item{Value: m.Zero, Many: true}))
	case code.OpStruct:
		return fr.literal(st, in, args)
	case code.OpArray:
		items := make([]memory.Item, len(args))
		for i, v := range args {
			items[i].Value = fr.transfer(st, v, InCollection)
		}
		return memory.ListOf(m.Widen(items)...)
	case code.OpClosure, code.OpBind:
		fn := memory.Callable{Name: sym.Name(in.Name), Bound: in.Op == code.OpBind, Interface: in.Type, Made: fr.Site(in)}
		fn.Types = fr.instantiate(fn.Name, in.TypeArgs)
		return fr.makeFunc(st, fn, args)
	case code.OpBox:
		return m.Box(h, fr.Site(in), args[0], fr.Types.Resolve(in.Type), in.Names)
	case code.OpAssert:
		return fr.assert(st, in, args[0])
	case code.OpField:
		return fr.refine(&st.Env, m.Select(fr.Site(in), args[0], fr.fieldOf(in)))
	case code.OpFieldAddr:
		return m.Address(args[0], fr.fieldOf(in))
	case code.OpIndex:
		return m.Project(args[0], memory.IndexSelector(nil, args[1]))
	case code.OpIndexAddr:
		if current := fr.focusOn(st, args[0], in.Args[1]); current != nil {
			return m.RefTo(current).Labelled(args[0].Labels)
		}
		return m.Address(args[0], memory.IndexSelector(args[0], args[1]))
	case code.OpItem:
		return fr.refine(&st.Env, st.Regs[fr.Cursors[in.N]+1])
	case code.OpNext:
		st.Regs[in.Dst+1], st.Regs[in.Dst+2] = st.Regs[fr.Cursors[in.N]], st.Regs[fr.Cursors[in.N]+1]
		return m.Unknown
	case code.OpSlice:
		return fr.slice(st, in, args[0], args[1:])
	case code.OpLoad:
		return fr.load(st, in, args[0])
	case code.OpStore:
		fr.point(st, in).assign(args[0], args[1])
	case code.OpLookup:
		return fr.lookup(st, in, args[0], args[1])
	case code.OpUpdate:
		fr.update(st, in, args[0], fr.transfer(st, args[1], InCollection), fr.transfer(st, args[2], InCollection))
	case code.OpSend:
		fr.point(st, in).send(args[0], fr.transfer(st, args[1], InCollection))
	case code.OpSelect:
		st.Regs[in.Dst+1] = m.Unknown
		return fr.chosenCase(args, in.Flags&code.Polls != 0)
	case code.OpReceive:
		return fr.receive(st, in, args[0])
	case code.OpAppend:
		return fr.point(st, in).Append(args[0], args[1], fr.Kind(in.Args[1]))
	}
	return nil
}

// transfer announces a value that leaves the code being run, and returns it as
// the listeners leave it.
func (in *interpreter) transfer(st *State, v *memory.Value, to Destination) *memory.Value {
	return Point{in, st, nil}.transferAt(v, to)
}

func (p Point) transferAt(v *memory.Value, to Destination) *memory.Value {
	if v == nil {
		return nil
	}
	t := Transfer{Moment: p.moment(), Value: v, To: to}
	p.events.Transfer.Emit(&t)
	return t.Applied(v)
}

// offer notes that the inputs in v are of an interface type with the methods.
func offer(v *memory.Value, methods []string) {
	for _, a := range v.AltsOrNil() {
		for _, name := range methods {
			if a.IsInput() && !a.InInterface() {
				a.Origin.Offers = listset.Add(a.Origin.Offers, name)
			}
		}
	}
}

// load runs *pointer. A copy of a struct without references shares nothing with it.
func (fr *Frame) load(st *State, in *code.Instr, pointer *memory.Value) *memory.Value {
	at, kind := fr.Site(in), fr.Kind(in.Dst)
	v := fr.refine(&st.Env, fr.Mem.Read(at, st.Heap, pointer))
	if kind > sym.Flat {
		return v
	}
	return v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		if a.IsInput() && a.Copied == nil && (a.Origin.Kind == sym.Pointer || kind == sym.Flat && a.Origin.Kind.Shares()) {
			a.Atom = fr.Mem.Atom(memory.AtomKey{Kind: memory.Input, Origin: a.Origin, Copied: at})
		}
		return a, true
	})
}

func (fr *Frame) fieldOf(in *code.Instr) origin.Selector {
	return origin.Selector{Step: origin.Field, Name: in.Name, Owner: fr.Types.Resolve(in.Type), Kind: in.Kind, Flags: in.Flags}
}

// blank returns the content of a new variable.
func (fr *Frame) blank(in *code.Instr) *memory.Value {
	if in.N == 0 {
		return fr.Mem.Zero
	}
	return memory.ListOf(fr.Mem.Widen(slices.Repeat([]memory.Item{{Value: fr.Mem.Zero}}, min(in.N, memory.MaxItems+1)))...)
}

// retyped converts v. A struct that becomes another struct type is a new value
// of that type.
func (fr *Frame) retyped(v *memory.Value, in *code.Instr) *memory.Value {
	if r := v.RecordOrNil(); r == nil || r.Type == "" || in.Type == "" {
		return v
	}
	r := *v.Record
	r.Type = fr.Types.Resolve(in.Type)
	return &memory.Value{Alts: v.Alts, Record: &r, Labels: v.Labels}
}

func (fr *Frame) literal(st *State, in *code.Instr, args []*memory.Value) *memory.Value {
	at := fr.Site(in)
	r := &memory.Record{Base: fr.Mem.Zero, Type: fr.Types.Resolve(in.Type), Made: at}
	for i, name := range in.Names {
		if args[i] != nil {
			s := origin.Selector{Step: origin.Field, Name: name, Owner: r.Type, Kind: fr.Kind(in.Args[i])}
			r.Cells = append(r.Cells, memory.Cell{Selector: s, Value: fr.transfer(st, args[i], InVariable), Stored: at})
		}
	}
	slices.SortFunc(r.Cells, func(a, b memory.Cell) int { return strings.Compare(a.Name, b.Name) })
	return &memory.Value{Record: r}
}

func (fr *Frame) assert(st *State, in *code.Instr, v *memory.Value) *memory.Value {
	m, want, toInterface := fr.Mem, fr.Types.Resolve(in.Type), in.Flags&code.ToIface != 0
	v = fr.retrieved(st, cmp.Or(v, m.Zero), in)
	result := m.Joiner()
	var ok memory.Truth
	for _, a := range v.Alts {
		matches := m.Matches(a, want, toInterface)
		ok |= matches
		switch {
		case matches == memory.False:
			if in.Results == 2 {
				result.Add(m.Zero)
			}
		case toInterface:
			result.Add(v.With(a))
		default:
			result.Add(m.Unbox(st.Heap, v, a))
		}
	}
	if v.Record != nil {
		result.Add(&memory.Value{Record: v.Record, Labels: v.Labels})
		ok = memory.Either
	}
	if in.Results == 2 {
		st.Regs[in.Dst+1] = m.BoolOf(ok, m.Taint(v, memory.Compared))
	}
	return result.Result()
}

// retrieved returns v with, in place of what a library hands back in an interface, the
// values of the asserted type that the library was given.
func (fr *Frame) retrieved(st *State, v *memory.Value, assertion *code.Instr) *memory.Value {
	m, want, toInterface := fr.Mem, fr.Types.Resolve(assertion.Type), assertion.Flags&code.ToIface != 0
	handedBack := func(a memory.Alt) bool { return a.IsFrom(origin.Library) || a.IsFrom(origin.Alias) }
	held := m.Held(st.Heap, v.Filter(handedBack)).Filter(func(a memory.Alt) bool {
		isAny := a.IsInput() && a.Origin.Kind == sym.Interface && !handedBack(a) && a.Origin.Step != origin.Root
		return (a.InInterface() || isAny) && m.Matches(a, want, toInterface) != memory.False
	})
	switch {
	case len(held.AltsOrNil()) == 0:
		return v
	case toInterface || !fr.Kind(assertion.Dst).Shares():
		return m.Join(v, held)
	}
	others := v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		if handedBack(a) {
			return m.Zero.Alts[0], true // it may also be of another type
		}
		return a, true
	})
	return m.Join(others, held)
}

func (fr *Frame) equal(st *State, x, y *memory.Value, negated bool) *memory.Value {
	m := fr.Mem
	if c := x.Constant(); c != nil && (y.Constant() == nil || c.Kind == memory.Zero) {
		x, y = y, x
	}
	t, how := memory.Either, memory.Compared
	if c := y.Constant(); c != nil && x != nil && x.Record == nil {
		t = 0
		for _, a := range x.Alts {
			t |= st.Conditions.Equals(a, c)
		}
		if c.Kind == memory.Zero {
			how = memory.Mentioned
		}
	}
	labels := m.Taint(x, how).Union(m.Taint(y, how))
	if negated {
		t = t.Not()
	} else if y.Constant() != nil {
		labels = labels.Union(m.OneOf(x, y))
	}
	return m.BoolOf(t, labels)
}

func (fr *Frame) ordered(x, y *memory.Value, op token.Token) *memory.Value {
	t := memory.Either
	if x.Constant() != nil && y.Constant() != nil {
		a, ok1 := x.Alts[0].Integer()
		b, ok2 := y.Alts[0].Integer()
		if ok1 && ok2 {
			t = memory.TruthOf(constant.Compare(constant.MakeInt64(int64(a)), op, constant.MakeInt64(int64(b))))
		}
	}
	return fr.Mem.BoolOf(t, fr.Mem.Taint(x, memory.Mentioned).Union(fr.Mem.Taint(y, memory.Mentioned)))
}
