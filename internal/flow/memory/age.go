package memory

import (
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// This file is the recency abstraction of Balakrishnan and Reps. When a round of a loop, a
// callback or a recursion ends, what it allocated is merged into summaries, so that the next
// round starts with fresh memory. Each loop has summaries of its own. So in
//
//	for _, tool := range tools { for _, p := range tool.Params { list = append(list, &Param{}) } }
//
// the parameters of one tool are never confused with those of the tools before it.

// A deepCopy describes the copies that a library makes at a site, as json.Unmarshal does.
// Such a copy is no one object: it is the inputs whose Copied is that site.
type deepCopy struct {
	made   *site.Site // the call
	agedBy *site.Site // as for an object
	only   []string
}

// NoteDeepCopy says that a library makes a copy at the site. If only is not nil, the copy is
// deep only along the fields with these names, and shares what the others refer to.
func (m *Space) NoteDeepCopy(at *site.Site, only []string) {
	m.copies[at] = deepCopy{made: at, only: only}
}

// agedCopy returns what stands for the copy once a round has ended, if that round made it.
// A recursion has one site for the copies of all its calls, some of which are still running.
func (m *Space) agedCopy(copied, round *site.Site) *site.Site {
	c, ok := m.copies[copied]
	if !ok || c.agedBy == round || round.Recursive || !c.made.Within(round) {
		return copied
	}
	c.agedBy, copied = round, c.made.Variant(site.Earlier, round.Depth())
	m.copies[copied] = c
	return copied
}

// inputObject returns the memory of an input, or of a copy of it.
func (m *Space) inputObject(o *origin.Origin, copied *site.Site) *Object {
	return m.objects.intern(objectKey{Origin: o, Copied: copied, Summary: copied != nil && m.copies[copied].agedBy != nil})
}

// SummaryOf returns the object that obj becomes once the round has ended: obj itself, unless
// the round made it.
func (m *Space) SummaryOf(obj *Object, round *site.Site) *Object {
	switch isOfInnerLoop := obj.agedBy != nil && obj.agedBy != round && obj.agedBy.Within(round); {
	case obj.Copied != nil:
		return m.inputObject(obj.Origin, m.agedCopy(obj.Copied, round))
	case obj.isLocalTo(round), isOfInnerLoop:
		summary := m.objects.intern(objectKey{Site: obj.Site, Summary: true, agedBy: round})
		summary.IsMap = obj.IsMap
		return summary
	}
	return obj
}

// Age ends a round that began with the heap base. Of the objects that the round made, it drops
// those that neither the roots nor older objects reach. It returns the rest, having put their
// summaries in their place in the heap and in the roots.
func (m *Space) Age(h *Heap, base Heap, round *site.Site, roots ...[]*Value) (live []*Object) {
	young := map[*Object]bool{} // true once it is found to be live
	var older []*Object
	for obj := range m.Changes(*h, base) {
		switch summary := m.SummaryOf(obj, round); {
		case summary == obj, obj.agedBy != nil && base.Get(obj) != nil:
			older = append(older, obj)
		case obj.Copied != nil: // any input that it is part of may lead to it
			young[obj], live = true, append(live, obj)
			m.noteOverlay(summary)
		default:
			young[obj] = false
		}
	}
	if len(young)+len(m.copies) == 0 {
		return nil
	}
	rename := func(v *Value) *Value {
		return v.MapAlts(func(a Alt) (Alt, bool) {
			key := a.AtomKey
			isLive, isYoung := young[a.Object]
			if isYoung && !isLive {
				young[a.Object], live = true, append(live, a.Object)
			}
			if isYoung || a.Object != nil && a.Object.Copied != nil {
				key.Object = m.SummaryOf(a.Object, round)
			} else if a.Copied != nil {
				key.Copied = m.agedCopy(a.Copied, round)
			}
			if key.Object != a.Object || key.Copied != a.Copied {
				a.Atom = m.Atom(key)
			}
			return a, true
		})
	}
	for _, values := range roots {
		for i, v := range values {
			values[i] = v.MapValues(rename)
		}
	}
	before := *h
	for _, obj := range older {
		*h = h.Set(obj, before.Get(obj).MapValues(rename))
	}
	for i := 0; i < len(live); i++ {
		summary := m.SummaryOf(live[i], round)
		*h = h.Set(summary, m.Join(h.Get(summary), before.Get(live[i]).MapValues(rename)))
	}
	for obj := range young {
		*h = h.Set(obj, nil)
	}
	return live
}
