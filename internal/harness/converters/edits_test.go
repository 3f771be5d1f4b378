package converters

import (
	"fmt"
	"strings"
)

// Keywords that converters take out.
var (
	rootKeywords     = []string{"additionalProperties", "required", "minProperties", "patternProperties", "if", "anyOf", "oneOf"}
	argumentKeywords = []string{"format", "pattern", "enum", "minimum", "maxLength", "const", "additionalProperties", "uniqueItems"}
	annotations      = []string{"$schema", "title", "default", "examples"}
)

// edit changes the variable schema, or leaves it as it is.
func (g *generator) edit() {
	edits := []func(){g.deleteAtRoot, g.deleteInArguments, g.filter, g.allowList, g.clean, g.setAtRoot, g.reorder, g.pickKeys}
	if n := g.IntN(len(edits) * 3 / 2); n < len(edits) {
		edits[n]()
	} else {
		g.note("edit", "none")
	}
}

// own lets the converter write to the schema's root or, if below is set, to the maps within it.
func (g *generator) own(below bool) {
	if !g.shared {
		return
	}
	shallow := []option{
		right("maps.Clone", "schema = maps.Clone(schema)"),
		right("maps.Copy", "fresh := make(map[string]any, len(schema))\nmaps.Copy(fresh, schema)\nschema = fresh"),
		right("a loop", "fresh := map[string]any{}\nfor k, v := range schema {\nfresh[k] = v\n}\nschema = fresh"),
	}
	for i := range shallow {
		shallow[i].suspect = below
	}
	how := g.choose("copy", append(shallow, suspect("none", ""), right("recursive", "schema = deepCopy#(schema).(map[string]any)"),
		right("through JSON", "encoded, err := json.Marshal(schema)\nif err != nil {\n$fail\n}\nschema = nil\nif err := json.Unmarshal(encoded, &schema); err != nil {\n$fail\n}"))...)
	if how.name == "recursive" {
		g.declare("func deepCopy#(value any) any {\nswitch value := value.(type) {\ncase map[string]any:\nm := make(map[string]any, len(value))\n" +
			"for k, v := range value {\nm[k] = deepCopy#(v)\n}\nreturn m\ncase []any:\nlist := make([]any, len(value))\n" +
			"for i, v := range value {\nlist[i] = deepCopy#(v)\n}\nreturn list\n}\nreturn value\n}")
	}
	g.emit(how.code)
}

// removal returns statements that take a keyword or an annotation out of the map.
func (g *generator) removal(m string, keywords []string) string {
	key := fmt.Sprintf("%q", oneOf(g, keywords...))
	remove := "delete(" + m + ", " + key + ")\n"
	keys := "for _, key := range []string{" + key + fmt.Sprintf(", %q} {\n", oneOf(g, annotations...))
	switch how := g.choose("delete",
		right("an annotation", fmt.Sprintf("delete(%s, %q)\n", m, oneOf(g, annotations...))),
		right("logged by its name", ""), right("logged by its value", ""), right("logged by the tool's name", ""), right("a list of keys, logged", ""),
		suspect("in silence", remove), suspect("a list of keys, in silence", keys+"delete("+m+", key)\n}\n"), suspect("another key is logged", "")); how.name {
	case "logged by its name":
		return "if _, ok := " + m + "[" + key + "]; ok {\n" + g.warn(key) + remove + "}\n"
	case "logged by its value":
		return "if value, ok := " + m + "[" + key + "]; ok {\n" + g.warn("value") + "}\n" + remove
	case "logged by the tool's name":
		return "if " + m + "[" + key + "] != nil {\n" + remove + g.warn("$name") + "}\n"
	case "a list of keys, logged":
		return keys + "if _, ok := " + m + "[key]; !ok {\ncontinue\n}\n" + g.warn("key") + "delete(" + m + ", key)\n}\n"
	case "another key is logged":
		return "if " + m + "[\"deprecated\"] != nil {\n" + g.warn(`"deprecated"`) + "}\n" + remove
	default:
		return how.code
	}
}

func (g *generator) deleteAtRoot() {
	g.note("edit", "delete at the root")
	g.own(false)
	g.emit(g.removal("schema", rootKeywords))
}

func (g *generator) deleteInArguments() {
	g.note("edit", "delete in the arguments")
	g.own(true)
	g.emit(g.code("arguments",
		right("asserted with ok", "arguments, _ := schema[\"properties\"].(map[string]any)\nfor _, a := range arguments {\nargument, ok := a.(map[string]any)\nif !ok {\ncontinue\n}"),
		suspect("asserted, or else a panic", "for _, a := range schema[\"properties\"].(map[string]any) {\nargument, _ := a.(map[string]any)")) +
		g.removal("argument", argumentKeywords) + "}")
}

// keyTest returns a condition that holds if k is one of the keys.
func (g *generator) keyTest(keys ...string) string {
	quoted := `"` + strings.Join(keys, `", "`) + `"`
	how := g.choose("keys",
		right("compared", `(k == "`+strings.Join(keys, `" || k == "`)+`")`), right("in a slice", "slices.Contains(keys#, k)"),
		right("in a set", "keySet#[k]"), right("in a predicate's switch", "isListed#(k)"))
	switch how.name {
	case "in a slice":
		g.declare("var keys# = []string{" + quoted + "}")
	case "in a set":
		g.declare(`var keySet# = map[string]bool{"` + strings.Join(keys, `": true, "`) + `": true}`)
	case "in a predicate's switch":
		g.declare("func isListed#(key string) bool {\nswitch key {\ncase " + quoted + ":\nreturn true\n}\nreturn false\n}")
	}
	return how.code
}

// skipping returns a condition on k for the keys to leave out, and what is done for each.
func (g *generator) skipping(keywords []string) (test, report string) {
	keys := []string{oneOf(g, annotations...), oneOf(g, keywords...)}
	switch how := g.choose("skip", right("annotations", ""), right("keywords, logged", ""), right("keywords, logged", ""), right("by the prefix x-", `strings.HasPrefix(k, "x-")`),
		suspect("keywords, in silence", ""), suspect("keywords, in silence", ""), suspect("by the prefix $", `strings.HasPrefix(k, "$")`), suspect("by the suffix Properties", `strings.HasSuffix(k, "Properties")`)); how.name {
	case "annotations":
		return g.keyTest(annotations[:2+g.IntN(3)]...), ""
	case "keywords, logged":
		return g.keyTest(keys...), g.warn("k")
	case "keywords, in silence":
		return g.keyTest(keys...), ""
	default:
		return how.code, ""
	}
}

func (g *generator) filter() {
	g.note("edit", "filter the root")
	test, report := g.skipping(rootKeywords)
	switch g.IntN(4) {
	case 0:
		g.own(false)
		g.emit("maps.DeleteFunc(schema, func(k string, _ any) bool {\nif " + test + " {\n" + report + "return true\n}\nreturn false\n})")
	case 1:
		g.declare("func filter#(schema map[string]any$param) map[string]any {\nkept := make(map[string]any)\nfor k, v := range schema {\n" +
			"switch {\ncase " + test + ":\n" + report + "default:\nkept[k] = v\n}\n}\nreturn kept\n}")
		g.emit("schema = filter#(schema$arg)")
	default:
		g.emit("kept := map[string]any{}\nfor k, v := range schema {\nif " + test + " {\n" + report + "continue\n}\nkept[k] = v\n}\nschema = kept")
	}
}

func (g *generator) allowList() {
	g.note("edit", "keep listed keys")
	rest := ""
	if g.choose("the rest", right("logged", ""), suspect("in silence", "")).name == "logged" {
		rest = " else {\n" + g.warn("k") + "}"
	}
	g.emit("kept := map[string]any{}\nfor k, v := range schema {\nif " + g.keyTest("type", "properties", "required", "$defs", "definitions") + " {\nkept[k] = v\n}" + rest + "\n}\nschema = kept")
}

// pickKeys builds a new root from constant keys.
func (g *generator) pickKeys() {
	g.note("edit", "pick keys")
	picked := g.choose("picked",
		right("those present, and the rest logged", ""),
		suspect("those present", ""),
		suspect("in a literal", `schema = map[string]any{"type": "object", "properties": schema["properties"], "required": schema["required"]}`))
	if picked.code != "" {
		g.emit(picked.code)
		return
	}
	g.emit("picked := map[string]any{}\nfor _, k := range []string{\"type\", \"properties\", \"required\", \"$defs\", \"definitions\"} {\nif v, ok := schema[k]; ok {\npicked[k] = v\n}\n}")
	if !picked.suspect {
		g.emit("for k := range schema {\nif _, ok := picked[k]; !ok {\n" + g.warn("k") + "}\n}")
	}
	g.emit("schema = picked")
}

// clean rewrites the schema at every depth.
func (g *generator) clean() {
	g.note("edit", "clean recursively")
	test, report := g.skipping(argumentKeywords)
	skip := "for k, v := range node {\nif " + test + " {\n" + report + "continue\n}\n"
	const head = "func clean#(node map[string]any$param) map[string]any {\nout := make(map[string]any, len(node))\n"
	how := g.choose("recursion",
		right("knows properties from keywords", head+skip+"child, isMap := v.(map[string]any)\nswitch {\ncase isMap && k == \"properties\":\n"+
			"properties := map[string]any{}\nfor name, p := range child {\nif m, ok := p.(map[string]any); ok {\np = clean#(m$arg)\n}\nproperties[name] = p\n}\nout[k] = properties\n"+
			"case isMap && k == \"items\":\nout[k] = clean#(child$arg)\ndefault:\nout[k] = v\n}\n}\nreturn out\n}"),
		suspect("into every map", head+skip+"if child, ok := v.(map[string]any); ok {\nv = clean#(child$arg)\n}\nout[k] = v\n}\nreturn out\n}"),
		suspect("in place", "func clean#(node map[string]any$param) map[string]any {\nfor k := range node {\nif "+test+" {\n"+report+"delete(node, k)\n}\n}\n"+
			"properties, _ := node[\"properties\"].(map[string]any)\nfor _, p := range properties {\nif m, ok := p.(map[string]any); ok {\nclean#(m$arg)\n}\n}\nreturn node\n}"))
	g.declare(how.code)
	g.emit("schema = clean#(schema$arg)")
}

func (g *generator) setAtRoot() {
	g.note("edit", "set a key")
	g.own(false)
	g.emit(g.code("set",
		right("the type", `schema["type"] = "object"`),
		right("the type, if absent", "if _, ok := schema[\"type\"]; !ok {\nschema[\"type\"] = \"object\"\n}"),
		right("properties, if absent", "if schema[\"properties\"] == nil {\nschema[\"properties\"] = map[string]any{}\n}"),
		right("required, if absent", "if _, ok := schema[\"required\"]; !ok {\nschema[\"required\"] = []string{}\n}"),
		right("a description", `schema["description"] = $description`),
		suspect("additionalProperties", `schema["additionalProperties"] = true`),
		suspect("required, to nothing", `schema["required"] = []string{}`)))
}

// reorder rewrites the list of required names.
func (g *generator) reorder() {
	g.note("edit", "rewrite required")
	g.decoded = false // it stores a []string
	g.own(false)
	const asSet = "if names, ok := schema[\"required\"].([]any); ok {\nset := map[string]bool{}\nfor _, name := range names {\nset[fmt.Sprint(name)] = true\n}\n" +
		"unique := []string{}\nfor name := range set {\nunique = append(unique, name)\n}\n"
	g.emit(g.code("required",
		right("a sorted clone", "if names, ok := schema[\"required\"].([]string); ok {\nnames = slices.Clone(names)\nslices.Sort(names)\nschema[\"required\"] = names\n}"),
		right("through a set, sorted", asSet+"sort.Strings(unique)\nschema[\"required\"] = unique\n}"),
		suspect("through a set", asSet+"schema[\"required\"] = unique\n}"),
		suspect("sorted in place", "if names, ok := schema[\"required\"].([]string); ok {\nsort.Strings(names)\n}"),
		suspect("cut short", "if names, ok := schema[\"required\"].([]any); ok && len(names) > 2 {\nschema[\"required\"] = names[:2]\n}")))
}
