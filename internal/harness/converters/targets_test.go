package converters

import (
	"fmt"
	"strings"
)

// fromMap makes a tool of the variable schema.
func (g *generator) fromMap() {
	switch n := g.IntN(10); {
	case n < 5:
		g.toFreeForm()
	case n < 7:
		g.splitRoot()
	case n < 9:
		g.mapToGemini()
	default:
		g.decodeIntoStruct()
	}
}

// toFreeForm puts the variable schema in a tool that can hold any.
func (g *generator) toFreeForm() {
	const members = "Name: $name, Description: $description"
	to := g.choose("target",
		right("a wrapped map", `openai.Tool{Type: "function", Function: openai.FunctionDefinition{`+members+", Parameters: schema}}"),
		right("any", `openai.FunctionTool{Type: "function", `+members+", Parameters: schema}"),
		right("any", "&genai.FunctionDeclaration{"+members+", ParametersJsonSchema: schema}"),
		right("the module's map", "wire.Function{"+members+", Parameters: schema}"),
		right("the module's map", "&wire.Function{}\nout.Name, out.Description = $name, $description\nout.Parameters = schema"),
		right("raw JSON", "wire.ClaudeTool{"+members+", InputSchema: text}"),
		right("a map", `map[string]any{"name": $name, "description": $description, "input_schema": schema}`))
	if to.name == "raw JSON" {
		g.emit("text, err := json.Marshal(schema)\nif err != nil {\n$fail\n}")
	}
	g.target, _, _ = strings.Cut(strings.Replace(to.code, "&", "*", 1), "{")
	g.emit("out := " + to.code)
}

// toAnthropic makes a tool of the variable input.
func (g *generator) toAnthropic() {
	g.note("target", "root fields")
	g.target = "anthropic.ToolParam"
	g.emit("out := anthropic.ToolParam{Name: $name, Description: $description, InputSchema: input}")
}

func (g *generator) toGemini(schema string) {
	g.note("target", "typed")
	g.target = "*genai.FunctionDeclaration"
	g.emit("out := &genai.FunctionDeclaration{Name: $name, Description: $description, Parameters: " + schema + "}")
}

// stringList returns statements that append the strings in a keyword's value to a list.
func (g *generator) stringList(keyword, value, list string) string {
	fromAny := "for _, item := range items {\nif s, ok := item.(string); ok {\n" + list + " = append(" + list + ", s)\n}\n}\n"
	how := g.choose(keyword,
		right("in both forms", "switch items := "+value+".(type) {\ncase []string:\n"+list+" = items\ncase []any:\n"+fromAny+"}"),
		right("in both forms, by ifs", "if items, ok := "+value+".([]string); ok {\n"+list+" = items\n} else if items, ok := "+value+".([]any); ok {\n"+fromAny+"}"),
		right("in both forms, by a helper", list+" = toStrings#("+value+")"),
		option{"only as []any", "if items, ok := " + value + ".([]any); ok {\n" + fromAny + "}", !g.decoded},
		suspect("only as []string", list+", _ = "+value+".([]string)"),
		suspect("asserted, or else a panic", "if "+value+" != nil {\n"+list+" = "+value+".([]string)\n}"),
		suspect("forgotten", ""))
	if strings.Contains(how.code, "toStrings#") {
		g.declare("func toStrings#(value any) []string {\nif list, ok := value.([]string); ok {\nreturn list\n}\nitems, _ := value.([]any)\nvar list []string\n" +
			"for _, item := range items {\nif s, ok := item.(string); ok {\nlist = append(list, s)\n}\n}\nreturn list\n}")
	}
	return how.code + "\n"
}

// splitRoot fills a struct that has fields for properties and required, and a map for the rest.
func (g *generator) splitRoot() {
	g.emit("var input anthropic.ToolInputSchemaParam")
	g.emit(g.code("properties",
		right("passed on", `input.Properties = schema["properties"]`),
		right("asserted with ok", "if properties, ok := schema[\"properties\"].(map[string]any); ok {\ninput.Properties = properties\n}"),
		suspect("a nil map in an any", `input.Properties, _ = schema["properties"].(map[string]any)`),
		suspect("asserted, or else a panic", `input.Properties = schema["properties"].(map[string]any)`)))
	g.emit(g.stringList("required", `schema["required"]`, "input.Required"))
	const definitions = "input.ExtraFields = map[string]any{}\nfor _, k := range []string{\"$defs\", \"definitions\"} {\nif v, ok := schema[k]; ok {\ninput.ExtraFields[k] = v\n}\n}\n"
	rest := g.choose("other keys",
		right("copied in a switch", "input.ExtraFields = map[string]any{}\nfor k, v := range schema {\nswitch k {\ncase \"type\", \"properties\", \"required\":\ndefault:\ninput.ExtraFields[k] = v\n}\n}"),
		right("copied, into a map made late", "for k, v := range schema {\nif k == \"type\" || k == \"properties\" || k == \"required\" {\ncontinue\n}\n"+
			"if input.ExtraFields == nil {\ninput.ExtraFields = map[string]any{}\n}\ninput.ExtraFields[k] = v\n}"),
		right("a clone less the three", "input.ExtraFields = maps.Clone(schema)\ndelete(input.ExtraFields, \"type\")\ndelete(input.ExtraFields, \"properties\")\ndelete(input.ExtraFields, \"required\")"),
		right("definitions, and the rest logged", definitions),
		suspect("only definitions", definitions),
		suspect("forgotten", ""),
		suspect("copied into a nil map", "for k, v := range schema {\nif k != \"type\" && k != \"properties\" && k != \"required\" {\ninput.ExtraFields[k] = v\n}\n}"))
	g.emit(rest.code)
	if rest.name == "definitions, and the rest logged" {
		g.emit("for k := range schema {\nswitch k {\ncase \"type\", \"properties\", \"required\", \"$defs\", \"definitions\":\ndefault:\n" + g.warn("k") + "}\n}")
	}
	g.toAnthropic()
}

// decodeIntoStruct lets encoding/json choose the keywords.
func (g *generator) decodeIntoStruct() {
	decode := func(typ string) {
		g.emit("text, err := json.Marshal(schema)\nif err != nil {\n$fail\n}\nvar input " + typ + "\nif err := json.Unmarshal(text, &input); err != nil {\n$fail\n}")
	}
	switch g.choose("decoded into", right("a struct that has no other place", ""), suspect("a struct with a spare map", ""), suspect("a struct that is put in an any", "")).name {
	case "a struct with a spare map":
		decode("anthropic.ToolInputSchemaParam")
		g.toAnthropic()
	case "a struct that is put in an any":
		decode("wire.Schema")
		g.target = "openai.FunctionTool"
		g.emit(`out := openai.FunctionTool{Type: "function", Name: $name, Description: $description, Parameters: input}`)
	default:
		decode("wire.Schema")
		g.target = "wire.TypedFunction"
		g.emit("out := wire.TypedFunction{Name: $name, Description: $description, Parameters: &input}")
	}
}

// geminiType returns an expression for the type of that name, in Gemini's spelling.
func (g *generator) geminiType(name string) string {
	const head = "func geminiType#(name string$param) genai.Type {\n"
	cases := func(format string, names ...string) (code string) {
		for _, name := range names {
			code += fmt.Sprintf(format, name, "genai.Type"+strings.ToUpper(name[:1])+name[1:])
		}
		return code
	}
	six := []string{"string", "number", "integer", "boolean", "array", "object"}
	five := append(six[:2:2], six[3:]...) // all but integer
	inSwitch := func(names []string) string {
		return head + "switch name {\n" + cases("case %q:\nreturn %s\n", names...)
	}
	inTable := func(names []string) string {
		return "var types# = map[string]genai.Type{\n" + cases("%q: %s,\n", names...) + "}\n\n" + head
	}
	how := g.choose("types",
		right("upper case", ""),
		right("a switch of six", inSwitch(six)+"}\nreturn \"\"\n}"),
		right("a table of six", inTable(six)+"return types#[name]\n}"),
		right("a switch of five, and a log", inSwitch(five)+"case \"\":\nreturn \"\"\ndefault:\n"),
		right("a switch of five, and the rest passed on", inSwitch(five)+"default:\nreturn genai.Type(strings.ToUpper(name))\n}\n}"),
		suspect("a switch of five, and a preset", inSwitch(five)+"default:\nreturn genai.TypeString\n}\n}"),
		suspect("a table of five", inTable(five)+"return types#[name]\n}"),
		suspect("a run of ifs, and a preset", head+cases("if name == %q {\nreturn %s\n}\n", five...)+"return genai.TypeString\n}"))
	switch how.name {
	case "upper case":
		return "genai.Type(strings.ToUpper(" + name + "))"
	case "a switch of five, and a log":
		how.code += g.warn("name") + "return genai.TypeNumber\n}\n}"
	}
	g.declare(how.code)
	return "geminiType#(" + name + "$arg)"
}

// mapToGemini converts the schema key by key, into a tree of structs.
func (g *generator) mapToGemini() {
	code := "func geminiSchema#(node map[string]any$param) *genai.Schema {\nout := &genai.Schema{}\nout.Description, _ = node[\"description\"].(string)\n"
	typeOf := g.geminiType("name")
	code += g.code("type",
		right("a name or a list", "names := []string{}\nswitch value := node[\"type\"].(type) {\ncase string:\nnames = append(names, value)\ncase []string:\nnames = value\ncase []any:\n"+
			"for _, v := range value {\nnames = append(names, fmt.Sprint(v))\n}\n}\nfor _, name := range names {\nif name == \"null\" {\nout.Nullable = true\n} else if out.Type == \"\" {\nout.Type = "+typeOf+"\n}\n}"),
		right("a name, or else a log", "if name, ok := node[\"type\"].(string); ok {\nout.Type = "+typeOf+"\n} else if node[\"type\"] != nil {\n"+g.warn(`node["type"]`)+"return out\n}"),
		suspect("only a name", "if name, ok := node[\"type\"].(string); ok {\nout.Type = "+typeOf+"\n}"),
		suspect("asserted, or else a panic", "name := node[\"type\"].(string)\nout.Type = "+typeOf))
	code += "if properties, ok := node[\"properties\"].(map[string]any); ok {\nout.Properties = map[string]*genai.Schema{}\nfor name, p := range properties {\n" +
		"if child, ok := p.(map[string]any); ok {\nout.Properties[name] = geminiSchema#(child$arg)\n}\n}\n}\n"
	code += g.code("items", right("recursive", "if items, ok := node[\"items\"].(map[string]any); ok {\nout.Items = geminiSchema#(items$arg)\n}"), suspect("forgotten", ""))
	code += g.stringList("required", `node["required"]`, "out.Required") + g.stringList("enum", `node["enum"]`, "out.Enum")

	const texts = "out.Format, _ = node[\"format\"].(string)\nout.Pattern, _ = node[\"pattern\"].(string)\n"
	bounds := ""
	for keyword := range strings.FieldsSeq("minimum maximum minLength maxLength minItems maxItems minProperties maxProperties") {
		bounds += fmt.Sprintf("out.M%s = number#(node[%q])\n", keyword[1:], keyword)
	}
	const unions = "branches, _ := node[\"anyOf\"].([]any)\nfor _, b := range branches {\nbranch, _ := b.(map[string]any)\n" +
		"if branch[\"type\"] == \"null\" {\nout.Nullable = true\n} else {\nout.AnyOf = append(out.AnyOf, geminiSchema#(branch$arg))\n}\n}\n"
	const others = "for k := range node {\nswitch k {\ncase \"type\", \"description\", \"properties\", \"items\", \"required\", \"enum\":\ndefault:\n"
	rest := g.choose("other keys",
		right("all that have a field", texts+bounds+unions), right("logged", others),
		suspect("no bounds", texts+unions), suspect("no anyOf", texts+bounds), suspect("forgotten", ""))
	if code += rest.code; rest.name == "logged" {
		code += g.warn("k") + "}\n}\n"
	}
	g.declare(code + "return out\n}")
	if strings.Contains(code, "number#") {
		g.declare("func number#(value any) *float64 {\nswitch n := value.(type) {\ncase float64:\nreturn &n\ncase int:\nf := float64(n)\nreturn &f\n}\nreturn nil\n}")
	}
	g.toGemini("geminiSchema#(schema$arg)")
}
