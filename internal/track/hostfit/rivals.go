package hostfit

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// This file finds the tools in which two fields for one schema are both set.

// areRivals reports whether two fields exclude each other: Parameters and ParametersJsonSchema,
// or InputSchema and RawInputSchema.
func areRivals(typed, raw string) bool {
	return (raw == "Raw"+typed || strings.EqualFold(raw, typed+"JSONSchema")) && standard.MemberOf(typed).IsSchema()
}

// rivals suspects a tool in which one field of a pair is always set and the other may be, or
// in which both are set together from one schema.
func (in *inspection) rivals(tool *memory.Record) {
	for _, other := range tool.Cells {
		i := slices.IndexFunc(tool.Cells, func(raw memory.Cell) bool { return areRivals(other.Name, raw.Name) })
		if i < 0 {
			continue
		}
		this := tool.Cells[i]
		if isSet(this.Value) && !isSet(other.Value) {
			this, other = other, this
		}
		isTogether := inOneBlock(cmp.Or(this.Stored, tool.Made), cmp.Or(other.Stored, tool.Made)) && in.ofOneSchema(this.Value, other.Value)
		isRivalSet := isSet(other.Value) || isTogether && mayBeSet(other.Value)
		if at := cmp.Or(this.Stored, tool.Made); at != nil && mayBeSet(this.Value) && isRivalSet {
			in.suspect(Fault{Kind: Rivals, At: at, Place: this.Name, Rival: other.Name, Type: tool.Type}, nil)
		}
	}
}

// isSet reports whether v is other than zero on every path. A schema that is a struct is set
// if its Type is, since that is what encoders go by.
func isSet(v *memory.Value) bool {
	if r := v.RecordOrNil(); r != nil {
		i, ok := r.Find("Type")
		return len(v.Alts) == 0 && ok && isSet(r.Cells[i].Value)
	}
	return v.NonZero() == memory.True
}

func mayBeSet(v *memory.Value) bool {
	if r := v.RecordOrNil(); r != nil && slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return c.Name == "Type" && mayBeSet(c.Value) }) {
		return true
	}
	return v.Has(func(a memory.Alt) bool { return a.NonZero() != memory.False && !a.Has(memory.Stale) })
}

// inOneBlock reports whether every path that runs one of the instructions runs both.
func inOneBlock(a, b *site.Site) bool {
	if a == nil || b == nil || a.Func == nil {
		return false
	}
	return slices.ContainsFunc(a.Func.Body.Blocks, func(block code.Block) bool {
		return holds(&block, a.Instr) && holds(&block, b.Instr)
	})
}

// ofOneSchema reports whether both values are made from one schema of a handle, so
// that if one is set, so is the other. A source may have two fields as well, and a
// valid one fills only one of them.
func (in *inspection) ofOneSchema(a, b *memory.Value) bool {
	schemas := func(v *memory.Value) (found []*origin.Origin) {
		for o := range in.Mem.Tainting(in.Mem.DeepTaint(in.heap, memory.Verbatim, v), memory.Derived) {
			if schema := handle.Constraint(o); schema != nil {
				found = append(found, schema)
			}
		}
		return found
	}
	return len(listset.Intersect(schemas(a), schemas(b))) > 0
}
