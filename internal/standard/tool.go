package standard

import (
	"cmp"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Tool describes a tool-shaped type.
type Tool struct {
	Source bool // it can be the source of a bridge
	// Names and Descriptions list the members that hold those, and Inputs and Outputs
	// the members that hold its schemas.
	Names, Descriptions []string
	Inputs, Outputs     []string
	Hints               []string // annotations such as DestructiveHint
	Required            bool     // it lists the required parameters itself
	Strict              string   // names its flag for strict mode, if it has one
	// Root and Nested say what its input schema has a place for.
	Root, Nested Places
	// Inlines is set if it holds only the properties, in any form, so that what they
	// refer to in $defs can be written out in them.
	Inlines bool
}

// Places says which keywords a schema can hold.
type Places struct {
	// Struct names the type that has a field for each of Keywords, if one does.
	Struct   sym.Name
	Keywords []string
	// Rest names the field that takes every keyword, if one does.
	Rest string
}

// Has reports whether there is a place for the keyword.
func (p Places) Has(keyword string) bool { return p.Rest != "" || slices.Contains(p.Keywords, keyword) }

// ToolOf describes t if it is a struct or an interface with a name, a description
// and a parameter schema, and otherwise returns nil.
func ToolOf(t types.Type) *Tool {
	if types.IsInterface(t) {
		return toolOfMembers(t, getters(t))
	}
	return toolOfMembers(t, sym.Fields(t))
}

func toolOfMembers(t types.Type, members []*types.Var) *Tool {
	var tool Tool
	var schemas []*types.Var
	for _, field := range members {
		name, typ := field.Name(), field.Type()
		switch meaning := MemberOf(name); {
		case meaning == Name:
			tool.Names = append(tool.Names, name)
		case meaning == Description:
			tool.Descriptions = append(tool.Descriptions, name)
		case meaning == InputSchema && (canHoldSchema(name, typ) || isSchemaText(name, typ)) && !promotedBySchema(t, field):
			tool.Inputs, schemas = append(tool.Inputs, name), append(schemas, field)
		case meaning == OutputSchema && (canHoldSchema(name, typ) || isSchemaText(name, typ)):
			tool.Outputs = append(tool.Outputs, name)
		case meaning == Annotations:
			for _, hint := range sym.Fields(typ) {
				tool.Hints = appendHint(tool.Hints, hint)
			}
		case name == "Required" && sym.KindOf(typ) == sym.Slice:
			tool.Required = true
		case name == "Required" && sym.KindOf(sym.Deref(typ)) == sym.Bool && !types.IsInterface(t):
			return nil // it describes one argument, which a call must give or need not
		case name == "Strict", slices.Contains(sym.Words(name), "strict") && sym.KindOf(sym.Deref(typ)) == sym.Bool:
			tool.Strict = name
		default:
			tool.Hints = appendHint(tool.Hints, field)
		}
	}
	if len(tool.Names) == 0 || len(tool.Descriptions) == 0 || len(schemas) == 0 || tool.isCall() {
		return nil
	}
	var name string
	if named := sym.Named(t); named != nil {
		name = named.Obj().Name()
	}
	if strings.Contains(name, "ResponseFormat") {
		return nil // it is the shape of a model's answer
	}
	for _, schema := range schemas {
		addPlaces(&tool, schema)
	}
	if tool.Required {
		tool.Root.Keywords = append(tool.Root.Keywords, "required")
	}
	tool.Source = !slices.ContainsFunc([]string{"Config", "Options", "Format"}, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
	return &tool
}

// isSchemaText reports whether a string of that name holds a schema as JSON.
func isSchemaText(name string, t types.Type) bool {
	words := sym.Words(name)
	return sym.KindOf(t) == sym.String && (slices.Contains(words, "json") || slices.Contains(words, "schema") || slices.Contains(words, "parameters"))
}

// isCall reports whether the type is about one call of a tool, as a request for
// permission is: it refers to the tool by ToolName, and its Params are arguments.
func (t *Tool) isCall() bool {
	namesItself := slices.ContainsFunc(t.Names, func(name string) bool { return strings.TrimPrefix(fold(name), "get") != "toolname" })
	hasSchema := slices.ContainsFunc(t.Inputs, func(name string) bool { return strings.Contains(fold(name), "schema") })
	return !namesItself && !hasSchema
}

// IsSchemaKey reports whether a tool that is a map may have its parameter schema
// under the key.
func IsSchemaKey(key string) bool {
	return slices.Contains([]string{"parameters", "input_schema", "inputSchema", "parametersJsonSchema", "parameters_json_schema"}, key)
}

// ToolOfKeys describes a map that is built or read under the constant keys, if
// that makes it a tool, and otherwise returns nil. It has a place for every keyword.
// Which other keys its reader knows is not evident, so only those given count.
func ToolOfKeys(keys []string) *Tool {
	tool := Tool{Source: true, Names: []string{"name"}, Descriptions: []string{"description"}}
	for _, key := range keys {
		if IsSchemaKey(key) {
			tool.Inputs = append(tool.Inputs, key)
		} else if MemberOf(key) == OutputSchema && strings.Contains(fold(key), "schema") {
			tool.Outputs = append(tool.Outputs, key)
		}
	}
	if len(tool.Inputs) == 0 || !slices.Contains(keys, "name") || !slices.Contains(keys, "description") {
		return nil
	}
	tool.Root.Rest = strconv.Quote(tool.Inputs[0])
	tool.Nested = tool.Root
	return &tool
}

// getters returns the methods of t that take nothing, as if they were fields.
func getters(t types.Type) []*types.Var {
	var found []*types.Var
	for selection := range types.NewMethodSet(t).Methods() {
		method := selection.Obj()
		if sig := selection.Type().(*types.Signature); sig.Params().Len() == 0 && sig.Results().Len() > 0 {
			found = append(found, types.NewField(method.Pos(), method.Pkg(), method.Name(), sig.Results().At(0).Type(), false))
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

// addPlaces adds to tool what one of its schema fields has a place for.
func addPlaces(tool *Tool, schema *types.Var) {
	t := schema.Type()
	root, nested := t, propertyType(t)
	if element := sym.Element(t); element != nil && (isSchemaStruct(element) || tool.Required && sym.KindOf(t) == sym.Map) {
		// A map or list of parameters is the properties of an implied root.
		root, nested = nil, element
		tool.Root.Keywords = append(tool.Root.Keywords, "properties")
	}
	if root != nil {
		tool.Root.add(root, schema.Name())
	}
	if root != nil && isSchemaStruct(root) {
		tool.Nested.add(nested, "Properties")
	} else {
		tool.Nested.add(nested, schema.Name())
	}
	tool.Inlines = tool.Inlines || root == nil && !isSchemaStruct(nested)
}

// add adds the places in a field of type t.
func (p *Places) add(t types.Type, field string) {
	if !isSchemaStruct(t) {
		p.Rest = cmp.Or(p.Rest, field)
		return
	}
	p.Struct = sym.IDOf(t).Named()
	for _, keyword := range keywordsOf(sym.Deref(t).Underlying().(*types.Struct)) {
		p.Keywords = append(p.Keywords, keyword.Keyword)
	}
	for _, field := range sym.Fields(t) {
		if field.Exported() && Keyword(field.Name()) == "" && isOpenMap(field.Type()) {
			p.Rest = cmp.Or(p.Rest, field.Name())
		}
	}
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
		// An ordered map shows the type by a type argument, or by its method Set.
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
