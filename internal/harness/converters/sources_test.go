package converters

import (
	"fmt"
	"strings"
)

// replySource stands for tools that the converter fetches itself.
const replySource = "a reply"

const emptySchema = `map[string]any{"type": "object", "properties": map[string]any{}}`

// acquire picks a source, and gives the variable schema its schema as a map.
func (g *generator) acquire() {
	from := g.choose("source",
		right("a map", "kit.Definition"), right("a map", "*kit.Definition"), right("the module's map", "tools.Tool"), right("getters", "kit.Tool"),
		right("any", "*mcp.Tool"), right("a reply", replySource), right("raw JSON", "kit.RawTool"), right("typed, through JSON", "*kit.Declaration"))
	g.source = from.code
	switch from.name {
	case "getters":
		g.emit("schema := t.InputSchema()")
		g.shared = true
	case "any":
		g.fromAny()
	case "a reply":
		g.emit("schema, _ := t.InputSchema.(map[string]any)")
		g.decoded = true
	case "raw JSON":
		// To ignore the error is a fault too, but only malformed text shows it, which the probe does not send.
		g.emit("var schema map[string]any\n" + g.code("decoding",
			right("checked", "if len(t.Schema) > 0 {\nif err := json.Unmarshal(t.Schema, &schema); err != nil {\n$fail\n}\n}"),
			right("an absent schema is an error", "if err := json.Unmarshal(t.Schema, &schema); err != nil {\n$fail\n}")))
		g.decoded = true
	case "typed, through JSON":
		g.throughJSON("t.InputSchema")
	default:
		g.emit("schema := t.InputSchema")
		g.shared = true
	}
	g.emit(g.code("no schema",
		right("an empty one", "if "+oneOf(g, "schema == nil", "len(schema) == 0")+" {\nschema = "+emptySchema+"\n}"),
		right("an empty one", "if schema == nil {\nschema = "+emptySchema+"\n}"),
		right("an error", "if schema == nil {\nerr := errors.New(\"no schema\")\n$fail\n}"),
		suspect("not handled", ""),
		suspect("not handled", ""),
		suspect("only a type", "if schema == nil {\nschema = map[string]any{\"type\": \"object\"}\n}"),
		suspect("also if it has no properties", "if schema[\"properties\"] == nil {\nschema = "+emptySchema+"\n}")))
}

// fromAny refuses a nil, since MCP has no tool without a schema and so the probe sends none.
func (g *generator) fromAny() {
	how := g.choose("any",
		right("through JSON", ""),
		right("asserted, or else through JSON", "schema, ok := t.InputSchema.(map[string]any)\nif !ok {\n"+
			"data, err := json.Marshal(t.InputSchema)\nif err == nil {\nerr = json.Unmarshal(data, &schema)\n}\nif err != nil {\n$fail\n}\n}"),
		right("asserted, or else an error", "schema, ok := t.InputSchema.(map[string]any)\nif !ok {\n"+
			"err := fmt.Errorf(\"a schema of type %T\", t.InputSchema)\n$fail\n}"),
		right("a type switch", "var schema map[string]any\nswitch given := t.InputSchema.(type) {\ncase map[string]any:\nschema = given\n"+
			"case json.RawMessage:\nif err := json.Unmarshal(given, &schema); err != nil {\n$fail\n}\ndefault:\nerr := errors.New(\"unknown form\")\n$fail\n}"),
		suspect("asserted, in silence", "schema, _ := t.InputSchema.(map[string]any)"),
		suspect("asserted, or else a panic", "schema := t.InputSchema.(map[string]any)"))
	if how.code == "" {
		g.throughJSON("t.InputSchema")
		return
	}
	g.emit(how.code)
	g.shared = true
}

// throughJSON declares schema as the value, encoded and decoded.
func (g *generator) throughJSON(value string) {
	g.decoded = true
	code := g.code("round trip",
		right("in place", "data, err := json.Marshal(%s)\nif err != nil {\n$fail\n}\nvar schema map[string]any\nif err := json.Unmarshal(data, &schema); err != nil {\n$fail\n}"),
		right("in a helper", "schema, err := toMap#(%s)\nif err != nil {\n$fail\n}"),
		right("errors ignored", "data, _ := json.Marshal(%s)\nvar schema map[string]any\n_ = json.Unmarshal(data, &schema)"))
	if strings.Contains(code, "toMap#") {
		g.declare("func toMap#(v any) (m map[string]any, err error) {\ndata, err := json.Marshal(v)\nif err != nil {\nreturn nil, err\n}\nerr = json.Unmarshal(data, &m)\nreturn m, err\n}")
	}
	g.emit(fmt.Sprintf(code, value))
}

// fromRootFields converts a tool whose schema is a struct with a map for the properties.
func (g *generator) fromRootFields() {
	g.source = oneOf(g, "mcp.ServerTool", "*mcp.ServerTool")
	g.note("source", "root fields")
	g.emit("properties := t.InputSchema.Properties")
	g.emit(g.code("nil properties", right("made empty", "if properties == nil {\nproperties = map[string]any{}\n}"), suspect("left nil", "")))
	if g.IntN(3) == 0 {
		g.emit("input := anthropic.ToolInputSchemaParam{Properties: properties}")
		g.emit(g.code("required", right("copied", "input.Required = t.InputSchema.Required"), right("cloned", "input.Required = slices.Clone(t.InputSchema.Required)"),
			suspect("forgotten", ""), suspect("sorted in place", "input.Required = t.InputSchema.Required\nsort.Strings(input.Required)")))
		g.toAnthropic()
		return
	}
	g.emit(`schema := map[string]any{"type": "object", "properties": properties}`)
	g.emit(g.code("required",
		right("if there is any", "if len(t.InputSchema.Required) > 0 {\nschema[\"required\"] = t.InputSchema.Required\n}"),
		right("never nil", `schema["required"] = append([]string{}, t.InputSchema.Required...)`),
		suspect("nil if there is none", `schema["required"] = t.InputSchema.Required`),
		suspect("forgotten", "")))
	g.toFreeForm()
}

// fromTable converts a tool that has a map of parameters.
func (g *generator) fromTable() {
	g.source = oneOf(g, "kit.ToolSpec", "*kit.ToolSpec")
	g.note("source", "a table")
	g.declare("func property#(p *kit.Parameter) map[string]any {\nm := map[string]any{\"type\": p.Type, \"description\": p.Description}\n" +
		g.code("enum", right("if there is any", "if len(p.Enum) > 0 {\nm[\"enum\"] = p.Enum\n}"), suspect("forgotten", ""), suspect("nil if there is none", `m["enum"] = p.Enum`)) +
		g.code("items", right("recursive", "if p.Items != nil {\nm[\"items\"] = property#(p.Items)\n}"), suspect("forgotten", ""),
			suspect("only their type", "if p.Items != nil {\nm[\"items\"] = map[string]any{\"type\": p.Items.Type}\n}"),
			suspect("dereferenced for any array", "if p.Type == \"array\" {\nm[\"items\"] = property#(p.Items)\n}")) +
		"return m\n}")
	g.emit("properties := map[string]any{}\n" + g.code("required", right("starts empty", "required := []string{}"), suspect("starts nil", "var required []string")))
	const fill = "properties[name] = property#(p)\nif p.Required {\nrequired = append(required, name)\n}\n}\n"
	const inMapOrder = "for name, p := range t.Parameters {\n" + fill
	g.emit(g.code("order",
		right("sorted afterwards", inMapOrder+oneOf(g, "sort.Strings(required)", "slices.Sort(required)")),
		right("by sorted keys", "for _, name := range slices.Sorted(maps.Keys(t.Parameters)) {\np := t.Parameters[name]\n"+fill),
		suspect("the map's", inMapOrder),
		suspect("the map's, by its keys", "for _, name := range slices.Collect(maps.Keys(t.Parameters)) {\np := t.Parameters[name]\n"+fill)))
	if g.IntN(3) == 0 {
		g.emit("input := anthropic.ToolInputSchemaParam{Properties: properties, Required: required}")
		g.toAnthropic()
		return
	}
	g.emit(`schema := map[string]any{"type": "object", "properties": properties, "required": required}`)
	g.toFreeForm()
}

// fromTyped converts a tool whose schema is a tree of structs.
func (g *generator) fromTyped() {
	g.source = oneOf(g, "kit.Declaration", "*kit.Declaration")
	g.note("source", "typed")
	switch g.IntN(5) {
	case 0:
		g.note("target", "any")
		g.target = "*genai.FunctionDeclaration"
		g.emit("out := &genai.FunctionDeclaration{Name: $name, Description: $description}\n" + g.code("nil pointer",
			right("left out", "if t.InputSchema != nil {\nout.ParametersJsonSchema = t.InputSchema\n}"),
			suspect("put in an any", "out.ParametersJsonSchema = t.InputSchema")))
	case 1, 2:
		g.typedToMap()
	default:
		g.typedToGemini()
	}
}

// typedFields lists the plain keywords of kit.Schema, with the test for each being set.
var typedFields = []struct{ field, keyword, isSet string }{
	{"Required", "required", "len(s.Required) > 0"}, {"Enum", "enum", "len(s.Enum) > 0"}, {"Format", "format", `s.Format != ""`},
	{"Pattern", "pattern", `s.Pattern != ""`}, {"Minimum", "minimum", "s.Minimum != nil"}, {"Maximum", "maximum", "s.Maximum != nil"},
}

// copyFields returns the statements for typedFields, of which one may be left out.
func (g *generator) copyFields(copyOne func(field, keyword, isSet string) string) (code string) {
	odd := g.IntN(len(typedFields))
	how := g.choose("fields", right("all", ""), right("all", ""), right("one is logged", ""), suspect("one is forgotten", ""), suspect("one is read and dropped", ""))
	for i, f := range typedFields {
		switch {
		case i != odd || how.name == "all":
			code += copyOne(f.field, f.keyword, f.isSet)
		case how.name == "one is logged":
			code += "if " + f.isSet + " {\n" + g.warn(`"`+f.keyword+`"`) + "}\n"
		case how.name == "one is read and dropped":
			code += "_ = s." + f.field + "\n"
		}
	}
	return code
}

// sortsRequired returns statements that may sort the required names of s.
func (g *generator) sortsRequired() string {
	const copied = "copied := *s\ns = &copied\n"
	return g.code("sorting", right("none", ""), right("none", ""), right("a clone, in a copy", copied+"s.Required = slices.Sorted(slices.Values(s.Required))"),
		suspect("in place", "slices.Sort(s.Required)"), suspect("in place, in a shallow copy", copied+"sort.Strings(s.Required)"),
		suspect("a clone, stored in the source", "s.Required = slices.Sorted(slices.Values(s.Required))"))
}

func (g *generator) typedToMap() {
	g.declare("func schemaMap#(s *kit.Schema$param) map[string]any {\n" +
		g.code("no schema", right("an empty one", "if s == nil {\nreturn "+emptySchema+"\n}"), suspect("dereferenced", ""), suspect("a nil map", "if s == nil {\nreturn nil\n}")) +
		g.sortsRequired() + "m := map[string]any{}\n" +
		g.code("type", right("if there is one", "if s.Type != \"\" {\nm[\"type\"] = s.Type\n}"),
			suspect("in upper case", "if s.Type != \"\" {\nm[\"type\"] = strings.ToUpper(s.Type)\n}"),
			suspect("integer as number", "switch s.Type {\ncase \"\":\ncase \"integer\":\nm[\"type\"] = \"number\"\ndefault:\nm[\"type\"] = s.Type\n}")) +
		g.copyFields(func(field, keyword, isSet string) string {
			return fmt.Sprintf("if %s {\nm[%q] = s.%s\n}\n", isSet, keyword, field)
		}) +
		g.code("items", right("recursive", "if s.Items != nil {\nm[\"items\"] = schemaMap#(s.Items$arg)\n}"), right("whole", "if s.Items != nil {\nm[\"items\"] = s.Items\n}"), suspect("forgotten", "")) +
		"if s.Properties != nil {\nproperties := make(map[string]any, len(s.Properties))\nfor name, p := range s.Properties {\n" +
		g.code("properties", right("recursive", "properties[name] = schemaMap#(p$arg)"),
			suspect("type and description", `properties[name] = map[string]any{"type": p.Type, "description": p.Description}`)) +
		"}\nm[\"properties\"] = properties\n}\nreturn m\n}")
	g.emit("schema := schemaMap#(t.InputSchema$arg)")
	g.toFreeForm()
}

func (g *generator) typedToGemini() {
	g.declare("func geminiSchema#(s *kit.Schema$param) *genai.Schema {\n" +
		g.code("no schema", right("nil", "if s == nil {\nreturn nil\n}"), suspect("dereferenced", "")) +
		g.sortsRequired() +
		"out := &genai.Schema{Type: " + g.geminiType("s.Type") + ", Description: s.Description}\n" +
		g.copyFields(func(field, _, _ string) string { return fmt.Sprintf("out.%s = s.%[1]s\n", field) }) +
		g.code("items", right("recursive", "if s.Items != nil {\nout.Items = geminiSchema#(s.Items$arg)\n}"), suspect("forgotten", ""),
			suspect("only their type", "if s.Items != nil {\nout.Items = &genai.Schema{Type: genai.Type(strings.ToUpper(s.Items.Type))}\n}")) +
		g.code("properties' map", right("made", "out.Properties = map[string]*genai.Schema{}"), right("made", "if len(s.Properties) > 0 {\nout.Properties = make(map[string]*genai.Schema)\n}")) +
		"for name, p := range s.Properties {\nout.Properties[name] = geminiSchema#(p$arg)\n}\nreturn out\n}")
	g.toGemini("geminiSchema#(t.InputSchema$arg)")
}
