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
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// An inspection reads tools and their schemas as an encoder would, in one heap.
type inspection struct {
	*tracker
	heap  memory.Heap
	found []suspect
	seen  map[*memory.Atom]bool   // the references that are being followed
	done  map[*memory.Record]bool // those that have been read
}

func (k *tracker) inspect(h memory.Heap) *inspection {
	return &inspection{tracker: k, heap: h, seen: map[*memory.Atom]bool{}, done: map[*memory.Record]bool{}}
}

func (in *inspection) suspect(f Fault, remedied func() bool) {
	in.found = append(in.found, suspect{f, remedied})
}

// A place is a field or an entry of a map, in a tool or in its schema.
type place struct {
	name  string // as it is encoded
	value *memory.Value
	at    *site.Site // where it was stored
	kind  sym.Kind
	// inMap is set for an entry, and showsNil wherever nil is encoded as null.
	inMap, showsNil bool
	// isEncoded is set if it is evident that the place goes out under its name.
	isEncoded bool
	// inCopy is set if the map or struct began as a copy of an input.
	inCopy bool
	tool   *code.Type // the struct that holds the whole schema, if there is one
	schema string     // and its field or key for that
}

// places returns the entries of a map, or the fields of a struct that were stored
// to or are encoded whatever they hold.
func (in *inspection) places(v *memory.Value) (all []place) {
	r := v.Record
	t, inCopy := in.Mem.TypeOf(r.Type), r.Base.Has(memory.Alt.IsInput) || r.Keys.Has(memory.Alt.IsInput)
	if t == nil {
		for _, c := range r.Cells {
			if c.Step == origin.Key && c.Stored != nil {
				all = append(all, place{name: c.Name, value: c.Value, at: c.Stored, kind: sym.Interface, inMap: true, showsNil: true, isEncoded: true, inCopy: inCopy})
			}
		}
		return all
	}
	_, encodesItself := t.Method("MarshalJSON")
	for _, f := range t.Fields {
		p := place{name: f.Name, value: in.Mem.Zero, at: r.Made, kind: f.Kind, inCopy: inCopy}
		p.isEncoded = f.JSON != "" && f.JSON != "-"
		p.showsNil = p.isEncoded && !strings.Contains(f.JSON, ",omit") && !encodesItself
		if key, _, _ := strings.Cut(f.JSON, ","); standard.Keyword(key) != "" {
			p.name = key
		}
		i, stored := r.Find(f.Name)
		if stored {
			p.value, p.at = r.Cells[i].Value, cmp.Or(r.Cells[i].Stored, r.Made)
		}
		isNullKeyword := p.showsNil && !inCopy && standard.Keyword(p.name) != ""
		if p.at != nil && (stored || isNullKeyword) {
			all = append(all, p)
		}
	}
	return all
}

// isTool reports whether v is a struct or a map that is, or can stand for, a tool.
func (in *inspection) isTool(v *memory.Value) bool {
	r := v.Record
	switch {
	case r == nil || r.List || r.Base.Has(memory.Alt.IsInput):
		return false
	case r.Type != "":
		t := in.Mem.TypeOf(r.Type)
		isArtifact := t != nil && t.Name == in.Request.Artifact.Named() && slices.ContainsFunc(t.Fields, isSchemaField)
		return isArtifact || t != nil && t.Tool != nil
	}
	_, named := r.Find("name")
	return named && slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return standard.MemberOf(c.Name) == standard.InputSchema })
}

func isSchemaField(f code.Field) bool { return standard.MemberOf(f.Name) == standard.InputSchema }

// tool inspects v, if it is a tool.
func (in *inspection) tool(v *memory.Value) {
	if !in.isTool(v) {
		return
	}
	t := in.Mem.TypeOf(v.Record.Type)
	if t != nil && t.Tool != nil {
		in.rivals(v.Record)
	}
	for _, p := range in.places(v) {
		switch p.tool, p.schema = t, p.name; {
		case standard.Keyword(p.name) == "required":
			in.member(p)
		case standard.MemberOf(p.name) == standard.OutputSchema:
			in.hiddenNil(p)
		case standard.MemberOf(p.name) == standard.InputSchema:
			// Of two fields for one schema, one is meant to be nil.
			if t == nil || t.Tool == nil || len(t.Tool.Inputs) == 1 {
				in.null(p)
			}
			in.hiddenNil(p)
			in.schema(p.value, p)
			in.bare(p.value, p.at)
		}
	}
}

// bare suspects a schema that has only a type, as the copy of one that is nil does here:
//
//	params := map[string]any{"type": "object"}
//	for k, v := range t.Schema { params[k] = v }
func (in *inspection) bare(v *memory.Value, at *site.Site) {
	in.records(v, func(root *memory.Value) {
		cell := func(key string) *memory.Value {
			if i, ok := root.Record.Find(key); ok && root.Record.Type == "" {
				return root.Record.Cells[i].Value
			}
			return nil
		}
		f := Fault{Kind: Bare, At: at}
		if cell("type").Has(memory.Alt.IsText) {
			f.Place = "type"
			if len(root.Record.Cells) == 1 && root.Record.IsClosed() {
				in.suspect(f, nil)
			}
		}
		for _, entry := range in.Mem.Join(root.Record.Keys, cell("properties")).Origins() {
			o := entry.Parent
			isCopied := o != nil && entry.Step != origin.Field && handle.IsMember(o)
			hasOwnRoot := f.Place != "" && cell("properties").Has(memory.Alt.IsRef) || slices.Contains(root.Record.Keys.Texts(), "properties")
			if f.Input = o; isCopied && !hasOwnRoot && isOptional(o, in.Request.Artifact) {
				in.suspect(f, func() bool { return in.guards.rulesOut(o, nil, at) })
			}
		}
	})
}

// records calls visit on each struct, map or list that v is or refers to.
func (in *inspection) records(v *memory.Value, visit func(*memory.Value)) {
	if v.RecordOrNil() != nil {
		visit(v)
	}
	for _, a := range v.AltsOrNil() {
		isOverlaid := a.IsInput() && in.heap.Get(in.Mem.ObjectOf(a)) != nil
		if !a.IsRef() && !isOverlaid || in.seen[a.Atom] {
			continue
		}
		in.seen[a.Atom] = true
		in.Mem.Charge(1)
		in.records(in.Mem.Load(in.heap, v.With(a)), visit)
		delete(in.seen, a.Atom)
	}
}

// schema inspects a schema, or a list of them, which is in the place.
func (in *inspection) schema(v *memory.Value, p place) {
	in.upperCase(v, p)
	in.decoded(v, p)
	in.decoded(in.Mem.Load(in.heap, v.Filter(memory.Alt.IsRef)), p) // as in Parameters: &decoded
	in.records(v, func(node *memory.Value) {
		if !in.isNew(node.Record) {
			return
		}
		in.decoded(node.Record.Base, p)
		for _, it := range node.Record.Items {
			in.schema(it.Value, p)
		}
		for _, member := range in.places(node) {
			member.tool, member.schema = p.tool, p.schema
			in.member(member)
		}
	})
}

func (in *inspection) member(p place) {
	switch keyword := standard.Keyword(p.name); {
	case keyword == "required":
		in.null(p)
		in.order(RequiredOrder, p.value)
	case standard.HoldsNamedSchemas(keyword):
		if keyword == "properties" {
			in.null(p)
			in.hiddenNil(p)
		}
		in.upperCase(p.value, p)
		in.decoded(p.value, p)
		in.order(PropertyOrder, p.value)
		in.records(p.value, func(table *memory.Value) {
			for _, field := range table.Record.Cells {
				if field.Step == origin.Field {
					in.order(PropertyOrder, field.Value) // its list of keys, or the ordered map that it wraps
				}
			}
			in.schema(in.Mem.Project(&memory.Value{Record: &memory.Record{Cells: table.Record.Cells, Rest: table.Record.Rest}}, origin.EveryElement), p)
		})
	case keyword == "enum":
		in.null(p)
	case keyword == "type" && p.inMap && in.dialects.upper.Any(p.value.Labels):
		in.suspect(Fault{Kind: UpperCase, At: p.at, Place: p.name, Type: standard.JSONString, Tool: p.tool, Schema: p.schema}, nil)
	case keyword == "const", standard.IsAnnotation(p.name):
	case keyword != "" || !p.inMap:
		in.schema(p.value, p) // a subschema, or the field of a wrapper
	}
}

// decoded reports, for a place that holds encoded text or what is decoded from that, the faults
// that [tracker.encode] found in the original.
func (in *inspection) decoded(v *memory.Value, p place) {
	for _, a := range v.Inputs() {
		whole := a.Origin
		if standard.HoldsNamedSchemas(standard.Keyword(whole.Name)) && whole.Parent != nil && in.encodedAt[whole] == nil {
			whole = whole.Parent
		}
		if a.Copied == nil && whole.Source != origin.Library {
			continue // it is the original
		}
		for _, at := range in.encodedAt[whole] {
			isText := p.kind.IsText() || a.Copied == nil || a.Copied == at
			for _, s := range in.encodings[at] {
				if s.Kind == UpperCase && s.Type != standard.JSONString {
					in.upperCaseOf(s.Type, whole, p)
				} else if s.Kind != Null || isText { // what is decoded may yet lose its nulls
					s.Place = cmp.Or(s.Place, p.name)
					in.found = append(in.found, s)
				}
			}
		}
	}
}

// toolList suspects the order of v, if it is a list of tools.
func (in *inspection) toolList(v *memory.Value) {
	// Each list is judged by itself, since a value of type any may be any of several.
	for _, a := range v.Filter(in.lists.mayBeInMapOrder).AltsOrNil() {
		if list := v.With(a); in.inspect(in.heap).holdsTool(in.Mem.AnyElement(in.heap, list)) {
			in.order(ToolOrder, list)
		}
	}
}

// holdsTool reports whether v is a tool, perhaps within wrappers and unions. A value with
// a list of tools, such as an agent, is none.
func (in *inspection) holdsTool(v *memory.Value) (found bool) {
	in.records(v, func(v *memory.Value) {
		if found = found || in.isTool(v); found || !in.isNew(v.Record) {
			return
		}
		found = slices.ContainsFunc(v.Record.Cells, func(c memory.Cell) bool {
			if c.Name == "FunctionDeclarations" {
				return in.holdsTool(in.Mem.AnyElement(in.heap, c.Value))
			}
			return (c.Step == origin.Field || c.Step == origin.Key) && in.holdsTool(c.Value) // what a function has captured is no part of it
		})
	})
	return found
}

// isNew reports whether this is the first time that it is asked about r.
func (in *inspection) isNew(r *memory.Record) bool {
	isNew := !in.done[r]
	in.done[r] = true
	return isNew
}

func (in *inspection) order(kind Kind, list *memory.Value) {
	for _, made := range sitesOf(list) {
		for _, collected := range in.lists.collectedAt(made) {
			in.suspect(Fault{Kind: kind, At: collected}, func() bool { return !slices.Contains(in.lists.collectedAt(made), collected) })
		}
	}
}

// sitesOf returns where the objects that the values refer to were allocated.
func sitesOf(values ...*memory.Value) (sites []*site.Site) {
	for _, v := range values {
		for _, a := range v.AltsOrNil() {
			if a.IsRef() && a.Object.Site != nil {
				sites = listset.Add(sites, a.Object.Site)
			}
		}
	}
	return sites
}
