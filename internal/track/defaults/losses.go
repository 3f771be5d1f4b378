package defaults

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// A Loss is a statement that makes a Degradation.
type Loss struct {
	notices.Notice
	// Fields lists those of its type, and FieldWords the text of the one called Field.
	Fields, FieldWords []string
	Set                map[string]bool // the fields that it has by the time it is seen
	// Out is set if it reaches a result, a collector, a resolver or a log.
	Out bool
	// Rebuilt is set if another Degradation is made from it.
	Rebuilt bool
	// Dropped is where it is left behind on a path that succeeds, if it is.
	Dropped site.Path

	sent      bool      // it gets out to a collector, a resolver or a log
	inLoop    bool      // one statement may make many
	discarded site.Path // a call whose result holds it and is not used
	// thrown is where some of those made here are lost, although others may get out.
	thrown site.Path
	// lacks lists the fields that it is without when a resolver is given it.
	lacks []string
}

// close picks the best place to report that the loss is dropped: a call whose result is
// discarded says more than the return that lacks it.
func (l *Loss) close() {
	for _, field := range l.lacks {
		l.Set[field] = false
	}
	switch {
	case l.sent:
		l.Dropped = nil
	case l.Dropped == nil:
		l.Dropped = l.thrown
	case l.discarded != nil:
		l.Dropped = l.discarded
	case !l.Out:
		l.Dropped = l.Path
	}
}

// A lossPart is a loss or, if field is set, a field that was stored in it afterwards.
type lossPart struct {
	loss  *Loss
	field string
}

func (p lossPart) String() string { return strings.TrimSpace(p.loss.String() + " " + p.field) }

func (k *tracker) isDegradation(id sym.TypeID) bool {
	t := k.mem.TypeOf(id)
	return t != nil && t.Degradation != nil
}

// listenForLosses follows Degradations from where they are made to where they get out.
func (k *tracker) listenForLosses(t *interp.Observer) {
	t.After.Listen(func(s *interp.Step) {
		switch s.Instr.Op {
		case code.OpStruct:
			k.literal(s)
		case code.OpIndexAddr:
			k.index(s)
		case code.OpLoad:
			if picked := k.picked.Only(s.Args[0].LabelsOrNil()); len(picked) > 0 {
				s.LabelParts(0, picked)
			}
		case code.OpLen:
			k.length(s)
		case code.OpCall, code.OpInvoke:
			k.discards(s)
		}
	})
	t.Store.Listen(k.assign)
	t.Assume.Listen(k.forgetIfEmpty)
	t.Escape.Listen(func(e *interp.Escape) {
		k.noteLacking(e)
		for _, v := range e.Reached {
			k.reach(e, v.Value)
		}
	})
	t.Call.Listen(k.resolver)
	t.Return.Listen(k.findDropped)
}

// made returns the loss that is made at p.
func (k *tracker) made(p interp.Moment, typ sym.TypeID) *Loss {
	loss := k.losses[p.At]
	if loss == nil {
		loss = &Loss{Notice: notices.Notice{Path: p.At.Path()}, Fields: k.mem.TypeOf(typ).Degradation, Set: map[string]bool{}}
		k.losses[p.At], k.Losses = loss, append(k.Losses, loss)
	}
	p.State.Label(k.partOf.Label(lossPart{loss: loss}))
	for _, c := range p.State.Conditions {
		k.answered[c.Origin] = k.answered[c.Origin] || !c.Equal
	}
	k.amend(&p.State.Env, func(o *obligation) { o.lossMade = o.lossMade || !o.left })
	return loss
}

func (k *tracker) literal(s *interp.Step) {
	r := s.Result(0).Record
	if !k.isDegradation(r.Type) {
		return
	}
	loss := k.made(s.Moment(), r.Type)
	for _, c := range r.Cells {
		k.explain(s.State, loss, c.Name, c.Value)
		loss.Set[c.Name] = loss.Set[c.Name] || c.Value.NonZero() != memory.False
	}
	s.LabelParts(0, k.partOf.Label(lossPart{loss: loss}))
}

// resolver handles r.Degrade(h, "input.allOf", "not supported"), where the method is first-party
// and makes the Degradation itself.
func (k *tracker) resolver(c *interp.Invocation) {
	if c.How != interp.Resolved {
		return
	}
	literal := k.degradationIn(c.Func, maxHelpers)
	if literal == nil {
		return
	}
	loss := k.made(c.Moment, literal.Type)
	loss.Out, loss.sent = true, true
	for _, field := range loss.Fields {
		loss.Set[field] = true
	}
	// Which argument becomes which field is evident only if the method's own literal takes it as it is.
	named := -1
	if i := slices.Index(literal.Names, "Field"); i >= 0 && k.degradationIn(c.Func, 0) != nil && int(literal.Args[i]) <= len(c.Args) {
		named = int(literal.Args[i]) - 1
	}
	for i, arg := range c.Args {
		field := "Reason"
		if i == named || named < 0 {
			field = "Field"
		}
		k.explain(c.State, loss, field, arg)
	}
	k.settle(&c.State.Env, func(o *obligation) bool {
		o.sw.Recorded = o.sw.Recorded || o.lossMade
		return o.lossMade
	})
}

// maxHelpers is how many calls deep a resolver's method is searched for a Degradation. One that
// lies deeper is missed, which may cause a finding and never a pass.
const maxHelpers = 2

// degradationIn returns a literal of a Degradation in a first-party function or its helpers.
func (k *tracker) degradationIn(fn *code.Func, depth int) *code.Instr {
	if isOwn := fn != nil && fn.FirstParty && fn.Body != nil; !isOwn || depth < 0 {
		return nil
	}
	literal := fn.Body.Find(func(in *code.Instr) bool { return in.Op == code.OpStruct && k.isDegradation(in.Type) })
	for callee := range fn.Body.Mentions() {
		literal = cmp.Or(literal, k.degradationIn(k.mem.Program.Func(callee), depth-1))
	}
	return literal
}

// explain adds what one field of a Degradation says.
func (k *tracker) explain(st *interp.State, loss *Loss, field string, v *memory.Value) {
	labels := k.mem.DeepTaint(st.Heap, memory.Verbatim, v)
	if field == "Field" {
		for text := range k.mem.Literals.In(labels) {
			loss.FieldWords = listset.Add(loss.FieldWords, text)
		}
	}
	k.notices.Add(&loss.Notice, st, labels)
	for part := range k.partOf.In(labels) {
		part.loss.Rebuilt = part.loss.Rebuilt || part.loss != loss
	}
	for sw := range k.defaulted.In(labels) {
		if sw.HasDefault && !k.owes(&st.Env, sw) {
			sw.Recorded, sw.Carried = true, true // noted in a loop, and recorded after it
		}
	}
}

// assign handles d.Field = v. After var d Degradation, the first such store makes the loss.
func (k *tracker) assign(a *interp.Store) {
	if field, ok := a.Field(); !ok || !k.isDegradation(field.Owner) {
		return
	}
	whole, field := k.mem.Enclosing(a.Pointer)
	losses := k.partOf.Only(k.mem.Load(a.State.Heap, whole).LabelsOrNil())
	losses = k.partOf.Remove(losses, func(part lossPart) bool { return part.field != "" })
	if len(losses) == 0 {
		if whole.Has(func(x memory.Alt) bool { return x.Object.Origin != nil }) {
			return // it is someone else's
		}
		losses = k.partOf.Label(lossPart{loss: k.made(a.Moment, field.Owner)})
		a.LabelContent(whole, losses)
	}
	if a.Value.NonZero() == memory.False {
		return
	}
	for part := range k.partOf.In(losses) {
		k.explain(a.State, part.loss, field.Name, a.Applied(a.Value))
		a.Label(k.partOf.Label(lossPart{part.loss, field.Name}))
	}
}

// length labels len(lost) as counting the losses. To log that number does not report them.
func (k *tracker) length(s *interp.Step) {
	if len(k.Losses) == 0 {
		return
	}
	held := s.Args[0].LabelsOrNil()
	if s.Frame.Kind(s.Instr.Args[0]) == sym.Slice {
		for _, it := range k.mem.Elements(s.State.Heap, s.Args[0]) {
			held = held.Union(it.Value.LabelsOrNil())
		}
	}
	s.Unlabel(0, k.partOf.Only(s.Result(0).Labels))
	for part := range k.partOf.In(held) {
		s.Label(0, k.counts.Label(part.loss))
	}
}

// index handles lost[0], where a loop has made any number of losses. That one gets out says
// nothing of the others.
func (k *tracker) index(s *interp.Step) {
	if len(k.Losses) == 0 || s.Instr.Args[1] >= 0 {
		return
	}
	for _, item := range k.mem.Elements(s.State.Heap, s.Args[0]) {
		for part := range k.partOf.In(item.Value.LabelsOrNil()) {
			if item.Many && part.loss.inLoop {
				s.Label(0, k.picked.Label(part.loss))
			}
		}
	}
}

// discards remembers a call that throws away a result with Degradations in it.
func (k *tracker) discards(s *interp.Step) {
	for n := range s.Instr.Results {
		if k.partOf.Any(s.State.Labels) && !s.Frame.Used(s.Instr.Dst+code.Reg(n)) {
			for part := range k.partOf.In(k.mem.DeepTaint(s.State.Heap, memory.Verbatim, s.Result(n))) {
				part.loss.discarded = s.At().Path()
			}
		}
	}
}

// assume forgets the losses in a list that is found to be empty, so that
// if len(lost) == 0 { return tool } drops none.
func (k *tracker) forgetIfEmpty(a interp.Assumption) {
	if !a.IsZero() {
		return
	}
	a.State.Labels = k.partOf.Remove(a.State.Labels, func(made lossPart) bool {
		return k.counts.Has(a.X.Labels, made.loss) || k.partOf.Some(a.X.Labels, func(part lossPart) bool { return part.loss == made.loss })
	})
}

func (k *tracker) reach(e *interp.Escape, v *memory.Value) {
	for part := range k.partOf.In(v.Labels) {
		// What is only told when the host asks for chatter has not got out.
		ifVerbose := slices.ContainsFunc(e.State.Guards, func(g interp.Guard) bool { return known.IsVerbosity(g.Origin.Name) })
		if ifVerbose && e.Sink.Tells() && !k.owesAny(e.State) {
			return
		}
		part.loss.Out, part.loss.sent = true, part.loss.sent || e.Sink != interp.ToResult && !k.picked.Has(v.Labels, part.loss)
		part.loss.Set[part.field] = true
	}
}

// tell notes what a Degradation lacks when the host gets it. To set that afterwards,
// or on another path, is too late.
func (k *tracker) noteLacking(e *interp.Escape) {
	if !e.IsToHost || len(k.Losses) == 0 {
		return
	}
	for _, v := range e.Reached {
		if v.Record == nil || len(v.Alts) > 0 || !k.isDegradation(v.Record.Type) {
			continue
		}
		for part := range k.partOf.In(v.Labels) {
			for _, field := range part.loss.Fields {
				if k.mem.Project(v.Value, origin.Selector{Step: origin.Field, Name: field}).NonZero() == memory.False {
					part.loss.lacks = listset.Add(part.loss.lacks, field)
				}
			}
		}
	}
}

// finish finds the losses that a path has made, and that the artifact is returned without.
func (k *tracker) findDropped(ret interp.Return) {
	if !ret.GivesValue() {
		return
	}
	var held memory.Labels
	w := memory.Walker{Space: k.mem, Heap: ret.State.Heap, Bindings: true, Visit: func(v *memory.Value) { held = held.Union(k.partOf.Only(v.Labels)) }}
	w.Walk(ret.Results...)
	for made := range k.partOf.In(ret.State.Labels) {
		if !k.partOf.Has(held, made) && made.loss.Dropped == nil {
			made.loss.Dropped = ret.At.Path()
		}
	}
}
