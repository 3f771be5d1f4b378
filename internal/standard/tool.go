package standard

import (
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Tool describes a tool-shaped struct.
type Tool struct {
	Source          bool     // it can be the source of a bridge
	Inputs, Outputs []string // the fields that hold its schemas
	Hints           []string // annotations such as DestructiveHint
	Required        bool     // it lists the required parameters itself
	// Root and Nested say what its input schema has a place for.
	Root, Nested Places
}

// Places is a set of keywords.
type Places struct {
	All      bool
	Keywords []string
}

// Has reports whether the set holds the keyword.
func (p Places) Has(keyword string) bool { return p.All || slices.Contains(p.Keywords, keyword) }

// ToolOf describes t if it is a struct or an interface with a name, a description
// and a parameter schema, and otherwise returns nil.
func ToolOf(t types.Type) *Tool {
	var tool Tool
	var named, described bool
	var schemas []types.Type
	for _, field := range append(sym.Fields(t), getters(t)...) {
		name, typ := field.Name(), field.Type()
		switch meaning := MemberOf(name); {
		case meaning == Name:
			named = true
		case meaning == Description:
			described = true
		case meaning == InputSchema && canHoldSchema(name, typ) && !promotedBySchema(t, field):
			tool.Inputs = append(tool.Inputs, name)
			schemas = append(schemas, typ)
		case meaning == OutputSchema && canHoldSchema(name, typ):
			tool.Outputs = append(tool.Outputs, name)
		case meaning == Annotations:
			for _, hint := range sym.Fields(typ) {
				tool.Hints = appendHint(tool.Hints, hint)
			}
		case name == "Required" && sym.KindOf(typ) == sym.Slice:
			tool.Required = true
		default:
			tool.Hints = appendHint(tool.Hints, field)
		}
	}
	if !named || !described || len(schemas) == 0 {
		return nil
	}
	for _, schema := range schemas {
		addPlaces(&tool, schema)
	}
	if tool.Required {
		tool.Root.Keywords = append(tool.Root.Keywords, "required")
	}
	tool.Source = true
	if named := sym.Named(t); named != nil {
		for _, suffix := range []string{"Config", "Options", "Format"} {
			tool.Source = tool.Source && !strings.HasSuffix(named.Obj().Name(), suffix)
		}
	}
	return &tool
}

// getters returns the methods of an interface that take nothing, as if they were fields.
func getters(t types.Type) []*types.Var {
	var found []*types.Var
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			if sig := method.Signature(); sig.Params().Len() == 0 && sig.Results().Len() > 0 {
				found = append(found, types.NewField(method.Pos(), method.Pkg(), method.Name(), sig.Results().At(0).Type(), false))
			}
		}
	}
	return found
}

// promotedBySchema reports whether field belongs to a schema that t embeds.
func promotedBySchema(t types.Type, field *types.Var) bool {
	return slices.ContainsFunc(sym.Fields(t), func(outer *types.Var) bool {
		return outer.Embedded() && MemberOf(outer.Name()).IsSchema() && slices.Contains(sym.Fields(outer.Type()), field)
	})
}

func appendHint(hints []string, field *types.Var) []string {
	if strings.HasSuffix(field.Name(), "Hint") && sym.KindOf(sym.Deref(field.Type())) == sym.Bool {
		return append(hints, field.Name())
	}
	return hints
}

// addPlaces adds to tool what a schema field of type t has a place for.
func addPlaces(tool *Tool, t types.Type) {
	root, nested := t, propertyType(t)
	if element := sym.Element(t); element != nil && (isSchemaStruct(element) || tool.Required && sym.KindOf(t) == sym.Map) {
		// A map or list of parameters is the properties of an implied root.
		root, nested = nil, element
		tool.Root.Keywords = append(tool.Root.Keywords, "properties")
		if !isSchemaStruct(element) {
			tool.Root.Keywords = append(tool.Root.Keywords, "$defs") // they can be inlined
		}
	}
	add := func(places *Places, t types.Type) {
		if t == nil {
			return
		}
		if !isSchemaStruct(t) {
			places.All = true
			return
		}
		for _, keyword := range keywordsOf(sym.Deref(t).Underlying().(*types.Struct)) {
			places.Keywords = append(places.Keywords, keyword.Keyword)
		}
		places.All = places.All || slices.ContainsFunc(sym.Fields(t), func(field *types.Var) bool {
			return field.Exported() && Keyword(field.Name()) == "" && isOpenMap(field.Type())
		})
	}
	add(&tool.Root, root)
	add(&tool.Nested, nested)
}

func isSchemaStruct(t types.Type) bool {
	s, ok := sym.Deref(t).Underlying().(*types.Struct)
	return ok && len(keywordsOf(s)) > 0
}

// propertyType returns the type in which a schema of type t holds the schema of
// one property.
func propertyType(t types.Type) types.Type {
	for _, field := range sym.Fields(t) {
		if Keyword(field.Name()) != "properties" {
			continue
		}
		if element := sym.Element(field.Type()); element != nil {
			return element
		}
		// An ordered map.
		if named := sym.Named(field.Type()); named != nil && named.TypeArgs().Len() > 0 {
			return named.TypeArgs().At(named.TypeArgs().Len() - 1)
		}
		if set, ok := types.LookupSelection(field.Type(), true, nil, "Set"); ok {
			if sig, ok := set.Type().(*types.Signature); ok && sig.Params().Len() == 2 {
				return sig.Params().At(1).Type()
			}
		}
		return field.Type()
	}
	return t
}

// wrapperFields are the fields through which a wrapper or union holds a tool.
var wrapperFields = []string{"Tool", "Tools", "Function", "OfTool", "OfFunction", "FunctionDeclarations", "ToolSpec", "Value"}

// ToolWithin returns the tool-shaped struct that t is, wraps, collects or
// returns from a getter, or nil.
func ToolWithin(t types.Type) *types.Named { return toolWithin(t, 0) }

func toolWithin(t types.Type, depth int) *types.Named {
	if depth > 4 {
		return nil
	}
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		t = param.Constraint()
	}
	if element := sym.Element(sym.Deref(t)); element != nil {
		return toolWithin(element, depth+1)
	}
	named := sym.Named(t)
	if named == nil || named.Obj().Pkg() == nil || known.InStandardLibrary(named.Obj().Pkg().Path()) {
		return nil
	}
	if ToolOf(named) != nil {
		return named
	}
	for _, field := range sym.Fields(named) {
		if slices.Contains(wrapperFields, field.Name()) {
			if tool := toolWithin(field.Type(), depth+1); tool != nil {
				return tool
			}
		}
	}
	methods := types.Type(named)
	if !types.IsInterface(named) {
		methods = types.NewPointer(named)
	}
	for method := range types.NewMethodSet(methods).Methods() {
		results := method.Type().(*types.Signature).Results()
		if IsDefinitionGetter(method.Obj().Name()) && results.Len() > 0 && ToolOf(results.At(0).Type()) != nil {
			return sym.Named(results.At(0).Type())
		}
	}
	return nil
}
