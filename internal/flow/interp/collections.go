package interp

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file reads slices and maps.

func (fr *Frame) length(st *State, v *memory.Value, kind sym.Kind) *memory.Value {
	m := fr.Mem
	labels := m.Taint(v, memory.Mentioned)
	if kind != sym.Slice {
		if v.NonZero() == memory.False {
			return m.Zero.Labelled(labels)
		}
		return m.Unknown.Labelled(labels)
	}
	items := m.Elements(st.Heap, v)
	certain := 0
	for _, it := range items {
		if !it.Many {
			certain++
		} else if v.Has(memory.Alt.IsRef) {
			labels = labels.Union(m.Taint(it.Value, memory.Mentioned)) // how many there are may depend on what they come from
		}
	}
	switch {
	case v.Has(memory.Alt.IsInput):
	case len(items) == 0:
		return m.Zero.Labelled(labels)
	case certain == len(items):
		return m.Scalar(strconv.Itoa(certain)).Labelled(labels)
	case certain > 0:
		return m.Unknown.Flagged(memory.NonZero, 0).Labelled(labels)
	}
	return m.Unknown.Labelled(labels)
}

func (fr *Frame) slice(st *State, in *code.Instr, v *memory.Value, bounds []*memory.Value) *memory.Value {
	partial, clipped := in.Flags&code.Partial != 0, in.Flags&code.Clipped != 0
	switch isString := fr.Kind(in.Dst) == sym.String; {
	case isString && partial:
		return fr.substring(v, bounds).Labelled(fr.Mem.Taint(v, memory.Derived))
	case isString:
		return v
	case clipped && in.N < 0: // s[:0:0] shares nothing with s
		return fr.Mem.Allocate(&st.Heap, fr.Site(in), memory.ListOf())
	}
	var set, unset memory.Flags
	if partial {
		set = memory.Partial
	}
	if partial && in.N != 1 { // s[1:] has no more spare capacity than s
		unset = memory.Clipped
	}
	if clipped {
		set |= memory.Clipped
	}
	return v.Flagged(set, unset)
}

// substring returns s[low:high] or s[low:], if all of those are constants.
func (fr *Frame) substring(s *memory.Value, bounds []*memory.Value) *memory.Value {
	if s.Constant() == nil {
		return fr.Mem.Unknown
	}
	text := s.Constant().Text
	span := [2]int{0, len(text)}
	for i, bound := range bounds {
		n, ok := 0, bound.Constant() != nil
		if ok {
			n, ok = bound.Alts[0].Integer()
		}
		if span[i] = n; !ok || n < 0 || n > len(text) {
			return fr.Mem.Unknown
		}
	}
	return fr.Mem.Text(text[min(span[0], span[1]):span[1]], true)
}

// lookup runs container[key], with or without comma-ok.
func (fr *Frame) lookup(st *State, in *code.Instr, container, key *memory.Value) *memory.Value {
	m := fr.Mem
	names, other := key.Constants()
	content := m.Load(st.Heap, container)
	isTable := container.Has(memory.Alt.IsGlobalRef)
	var found *memory.Value
	at := fr.Site(in)
	for _, name := range names {
		s := origin.KeySelector(name)
		s.Flags = in.Flags
		found = m.Join(found, m.Select(at, content, s))
	}
	if other {
		entry, how := fr.entryAt(st, container, in.Args[1], m.Project(content, origin.EveryElement)), memory.Derived
		if isTable {
			how = memory.Compared // a table only tells its keys apart
		}
		found = m.Join(found, entry.Labelled(m.Taint(key, how)))
	}
	found = fr.refine(&st.Env, found)

	ok, exact := memory.Either, !other && container.NonZero() == memory.True
	switch {
	case found == nil, !other && !isTable && lacks(content, names):
		ok = memory.False
	case exact && len(names) == 1 && isPresent(found, names[0]):
		ok = memory.True
	case !exact && !content.Has(memory.Alt.IsInput):
		found = m.Join(found, m.Zero)
	}
	var listed memory.Labels
	if other && content.RecordOrNil().IsClosed() {
		listed = m.OneOf(key, m.Project(content, origin.EveryKey))
	}
	if in.Results == 2 {
		st.Regs[in.Dst+1] = m.BoolOf(ok, m.Taint(found, memory.Mentioned).Union(m.Taint(key, memory.Compared)).Union(listed))
	}
	if key.Constant() == nil && fr.IsTableLookup(st.Heap, container) {
		// The entry shows which key it was found under, and does not carry that key over.
		found = cmp.Or(found, m.Zero)
		found = found.Relabelled(m.Taints.Without(found.Labels).Union(m.Taint(key, memory.Compared)))
	}
	if fr.Kind(in.Dst) == sym.Bool && listed != nil && isSet(content.Record) {
		found = found.Labelled(listed)
	}
	return found
}

// IsTableLookup reports whether a lookup in the map, in a function that has a table, is in
// one that holds no input, as formats[s.Format] is.
func (fr *Frame) IsTableLookup(h memory.Heap, container *memory.Value) bool {
	if !slices.ContainsFunc(fr.Body.Switches, func(s code.Switch) bool { return s.Table }) {
		return false
	}
	table := fr.Mem.Load(h, container)
	return table.RecordOrNil() != nil && !table.Record.Keys.Has(memory.Alt.IsInput) && !fr.Mem.Taints.Any(fr.Mem.DeepTaint(h, memory.Verbatim, table))
}

// isSet reports whether the map holds only true, so that m[k] says whether k is in it.
func isSet(r *memory.Record) bool {
	return !slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return c.Value.NonZero() != memory.True })
}

// lacks reports whether nothing was ever stored in the map under the keys.
func lacks(content *memory.Value, keys []string) bool {
	return content.Record.IsClosed() && len(content.Alts) == 0 &&
		!slices.ContainsFunc(content.Record.Cells, func(c memory.Cell) bool { return slices.Contains(keys, c.Name) })
}

// isPresent reports whether v, found under the key, was certainly stored there.
func isPresent(v *memory.Value, key string) bool {
	return !v.Has(func(a memory.Alt) bool {
		switch a.Kind {
		case memory.Zero:
			return a.Has(memory.OtherKey) || a.Dynamic == nil
		case memory.Unknown:
			return a.Has(memory.OtherKey) || a.NonZero() != memory.True
		case memory.Input:
			inherited := a.Origin.Step == origin.Key && a.Origin.Name == key
			return a.Has(memory.OtherKey) || inherited && !a.Has(memory.NonZero)
		}
		return a.Has(memory.OtherKey)
	})
}
