package credentials

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file tracks text that comes from outside, by the names that it is read under.

// A Read is the reading of a field, a key, a parameter or a package variable.
type Read struct {
	Path   site.Path
	Origin *memory.Origin
	// Holder names the program's own field or variable that it is read from, if it is
	// not read where it came in.
	Holder string
}

// A Published is a struct from outside that is put whole into the artifact's data.
type Published struct {
	Origin *memory.Origin
	// Fields spells those that hold text and are not left out of its encoding.
	Fields []string
}

func (k tracker) selected(s memory.Selection) {
	if s.Selector.Flags&code.Textual != 0 && s.Origin.Source != memory.Handle {
		k.read(s.At, s.Origin, "")
	}
}

func (k tracker) read(at *site.Site, o *memory.Origin, holder string) {
	if key := (readKey{at, o, holder}); at.FirstParty() && !k.seen[key] {
		k.seen[key] = true
		k.Reads = append(k.Reads, Read{at.Path(), o, holder})
	}
}

// loaded records text from outside that is read back from a field or a package variable.
func (k tracker) loaded(s *interp.Step) {
	var holder string
	switch in := s.Instr; {
	case in.Op == code.OpField && in.Flags&code.Textual != 0:
		holder = in.Name
	case in.Op == code.OpField:
	case s.Args[0].IsFieldAddress() && s.Args[0].Alts[0].Path.Flags&code.Textual != 0:
		holder = s.Args[0].Alts[0].Path.Name
	case in.Flags&code.Textual != 0 && in.Args[0] < 0:
		holder = sym.Name(s.Frame.Body.Consts[^in.Args[0]].Text).Last()
	}
	for _, a := range (*s.Result(0)).AltsOrNil() {
		if holder != "" && a.IsInput() && !a.Has(memory.OtherKey) && isSupplied(a.Origin) && a.Origin.Name != holder {
			k.read(s.Point().At, a.Origin, holder)
		}
	}
}

// isSupplied reports whether o is from whoever sets the program up.
func isSupplied(o *memory.Origin) bool {
	return o.Source == memory.Global || o.Source.Taints() && o.Source != memory.Handle
}

func (k tracker) typed(t memory.Typing) { k.types[t.Origin] = t.Type }

// published finds the structs from outside in an artifact's exported data, as they are
// or encoded.
func (k tracker) published(m *memory.Space, a interp.Artifact) {
	w := memory.Walker{Space: m, Heap: a.Heap}
	w.Visit = func(v *memory.Value) {
		if w.Private {
			return
		}
		for _, a := range v.Alts {
			if a.IsInput() && (a.Dynamic == nil || len(a.Dynamic.Methods) == 0) {
				k.publish(m, a.Origin)
			}
		}
		for o := range m.Tainting(v.Labels, memory.Verbatim) {
			k.publish(m, o)
		}
	}
	w.Walk(a.Value)
}

func (k tracker) publish(m *memory.Space, o *memory.Origin) {
	if !isSupplied(o) || slices.ContainsFunc(k.Published, func(p Published) bool { return p.Origin == o }) {
		return
	}
	if fields := textFields(m, k.types[o], maxNesting); fields != nil {
		k.Published = append(k.Published, Published{o, fields})
	}
}

// maxNesting bounds the structs within a struct that are searched.
const maxNesting = 3

// textFields leaves out a type that encodes itself, which is how secrets are redacted.
func textFields(m *memory.Space, id sym.TypeID, depth int) (fields []string) {
	t := m.Program.Type(id.Innermost())
	if t == nil || depth == 0 {
		return nil
	}
	if _, encodesItself := t.Method("MarshalJSON"); encodesItself {
		return nil
	}
	for _, f := range t.Fields {
		if f.JSON == "-" {
			continue
		}
		if f.Textual {
			fields = append(fields, f.Name)
		}
		for _, inner := range textFields(m, f.Type, depth-1) {
			fields = append(fields, f.Name+"."+inner)
		}
	}
	return fields
}
