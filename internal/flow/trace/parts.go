package trace

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A Part is a field of a struct, or an entry of a map under a constant key.
type Part struct {
	Name  string
	IsKey bool
	Value Value
	// Stored is where it was last written, if that is known.
	Stored site.Path
}

// Parts returns the fields or constant keys that were ever given a value.
func (v Value) Parts() []Part {
	content := v.content()
	if content.RecordOrNil() == nil {
		return nil
	}
	var parts []Part
	for _, c := range content.Record.Cells {
		part := Part{Name: c.Name, IsKey: c.Step == origin.Key, Value: v.with(v.mem().Project(content, c.Selector))}
		if c.Stored != nil {
			part.Stored = c.Stored.Path()
		}
		parts = append(parts, part)
	}
	return parts
}

// Part returns the field or key with that name, and whether it was given a value.
func (v Value) Part(name string) (Part, bool) {
	parts := v.Parts()
	i := slices.IndexFunc(parts, func(p Part) bool { return p.Name == name })
	if i < 0 {
		return Part{}, false
	}
	return parts[i], true
}

// Elements returns the elements of a list, or the entries of a map whose keys
// are not constant, as one value.
func (v Value) Elements() (Value, bool) {
	r := v.content().RecordOrNil()
	if r == nil {
		return Value{}, false
	}
	listed := v.mem().Project(&memory.Value{Record: &memory.Record{Base: r.Base, Items: r.Items}}, origin.EveryElement)
	return v.with(v.mem().Join(r.Rest, listed)), r.List || r.Rest != nil
}

// Items returns the elements of a list one by one, and whether they are all of it.
func (v Value) Items() (items []Value, complete bool) {
	content := v.content().ListOrNil()
	if content == nil {
		return nil, false
	}
	complete = len(content.Alts) == 0 && content.Record.Base == nil
	for _, it := range content.Record.Items {
		items, complete = append(items, v.with(it.Value)), complete && !it.Many
	}
	return items, complete
}

// Type returns the description of v's struct type, or nil.
func (v Value) Type() *code.Type {
	if r := v.content().RecordOrNil(); r != nil {
		return v.mem().TypeOf(r.Type)
	}
	return nil
}

// Made returns where the struct that v is was made, or nil.
func (v Value) Made() site.Path {
	if r := v.content().RecordOrNil(); r != nil && r.Made != nil {
		return r.Made.Path()
	}
	return nil
}

// IsCopy reports whether v is a struct or map that began as a copy of an input.
func (v Value) IsCopy() bool {
	r := v.content().RecordOrNil()
	return r != nil && r.Base.Has(memory.Alt.IsInput)
}
