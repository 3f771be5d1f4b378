package converters

import (
	"fmt"
	"go/format"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A program is one bridge with its helpers. Its seed alone decides it, and ends each of its names.
type program struct {
	seed int
	text string
	// features names the choices that made it, as in "required: only as []any".
	features []string
	// suspect is set if one of those may be a fault. Whether it is one depends on the rest.
	suspect bool
}

func (p *program) String() string {
	text, err := format.Source([]byte(p.text))
	if err != nil {
		return p.text
	}
	return strings.TrimSpace(string(text)) + "\n"
}

// A generator writes the statements that turn a tool t into a tool out. In its text:
//
//	#       is the seed
//	$fail   leaves the tool out because of err
//	$param  ends a helper's parameters with what it needs to warn, and $arg its arguments
type generator struct {
	program
	*rand.Rand
	sink          sink
	body, helpers strings.Builder
	// choices counts those so far that had a suspect option, and planted is the one that takes it.
	choices, planted int

	source, target string // types
	// The variable schema may be the caller's map, and may have only the forms of decoded JSON.
	shared, decoded bool
}

// An option is one way to write a part of a converter.
type option struct {
	name, code string
	suspect    bool
}

func right(name, code string) option   { return option{name, code, false} }
func suspect(name, code string) option { return option{name, code, true} }

// choose returns one of the options, and notes it as a feature. A second suspect choice
// is rare, since its fault would hide a wrong verdict on the first.
func (g *generator) choose(topic string, options ...option) option {
	wantSuspect := g.IntN(30) == 0 && g.suspect
	if slices.ContainsFunc(options, func(o option) bool { return o.suspect }) {
		g.choices++
		wantSuspect = wantSuspect || g.choices == g.planted
	}
	if fitting := slices.DeleteFunc(slices.Clone(options), func(o option) bool { return o.suspect != wantSuspect }); len(fitting) > 0 {
		options = fitting
	}
	o := oneOf(g, options...)
	g.suspect = g.suspect || o.suspect
	g.note(topic, o.name)
	return o
}

func (g *generator) code(topic string, options ...option) string {
	return g.choose(topic, options...).code + "\n"
}

func (g *generator) note(topic, name string) {
	if feature := topic + ": " + name; !slices.Contains(g.features, feature) {
		g.features = append(g.features, feature)
	}
}

func oneOf[T any](g *generator, items ...T) T { return items[g.IntN(len(items))] }

// emit adds statements to the converter.
func (g *generator) emit(code string) { g.body.WriteString(code + "\n") }

// declare adds a helper, unless it is there already.
func (g *generator) declare(code string) {
	if head, _, _ := strings.Cut(code, "("); !strings.Contains(g.helpers.String(), head+"(") {
		g.helpers.WriteString("\n" + code + "\n")
	}
}

// A sink is where a converter's warnings go.
type sink struct {
	name string
	// call is a format for the statement, given the text and a value.
	call string
	// The converter is given the sink as the parameter or field of this name and type.
	variable, typ string
}

var sinks = []sink{
	{name: "log", call: `log.Printf("%s: %%v", %s)`},
	{name: "slog", call: `slog.Warn("%s", "what", %s)`},
	{name: "stderr", call: `fmt.Fprintln(os.Stderr, "%s", %s)`},
	{"a logger", `logger.Warn("%s", slog.Any("what", %s))`, "logger", "*slog.Logger"},
	{"a callback", `notify(fmt.Sprint("%s ", %s))`, "notify", "func(string)"},
	{"a list", `*notes = append(*notes, fmt.Sprintf("%s: %%v", %s))`, "notes", "*[]string"},
}

// warn returns a statement that reports the value, in words that tell nothing.
func (g *generator) warn(value string) string {
	g.note("warnings", g.sink.name)
	return fmt.Sprintf(g.sink.call, oneOf(g, "dropping", "discarding", "unsupported", "cannot send", "left behind", "note"), value) + "\n"
}

// generate writes a converter that is right, and for three seeds in five returns its twin
// instead, which is the same up to one suspect choice.
func generate(seed int) *program {
	g := write(seed, 0)
	if g.IntN(5) < 3 {
		g = write(seed, 1+g.IntN(g.choices))
	}
	return &g.program
}

func write(seed, planted int) *generator {
	g := &generator{program: program{seed: seed}, Rand: rand.New(rand.NewPCG(uint64(seed), 0)), planted: planted}
	g.sink = oneOf(g, sinks...)
	switch n := g.IntN(20); {
	case n < 3:
		g.fromTyped()
	case n < 5:
		g.fromTable()
	case n < 6:
		g.fromRootFields()
	default:
		g.acquire()
		g.edit()
		g.fromMap()
	}
	function := g.function()
	param, arg := "", ""
	if g.sink.variable != "" {
		param, arg = ", "+g.sink.variable+" "+g.sink.typ, ", "+g.sink.variable
	}
	g.text = strings.NewReplacer("#", strconv.Itoa(seed), "$param", param, "$arg", arg, "\n\n\n", "\n\n").Replace(function + g.helpers.String())
	return g
}

// function puts the statements in a function.
func (g *generator) function() string {
	body := g.body.String()
	if g.IntN(5) == 0 {
		body = g.code("chatter",
			right("a line for each tool", `slog.Debug("converting", "tool", $name)`),
			right("keywords in an unrelated log", "if $name == \"\" {\nlog.Print(\"a name is required; dropping its schema, enum and format\")\n}"),
		) + body
	}
	name, description := "t.Name", "t.Description"
	if g.source == "kit.Tool" {
		name, description = "t.Name()", "t.Description()"
	}
	body = strings.NewReplacer("$name", name, "$description", description, "\n\n", "\n").Replace(body)

	returnsError := g.source == replySource || strings.Contains(body, "$fail") && g.IntN(3) > 0
	// finish fills in a function that returns a value of the type, and does skip after a warning.
	finish := func(text, typ, zero, skip string) string {
		results, ok, fail := typ, "", "return "+zero+`, fmt.Errorf("tool %s: %w", `+name+", err)"
		if returnsError {
			results, ok = "("+typ+", error)", ", nil"
		} else if strings.Contains(body, "$fail") {
			fail = g.warn(name+`+": "+err.Error()`) + skip
		}
		return strings.NewReplacer("$results", results, "$ok", ok, "$fail", fail).Replace(strings.Replace(text, "$body", body, 1))
	}
	list := func(head, loop, end string) string {
		start := oneOf(g, "var all []"+g.target, "all := []"+g.target+"{}")
		return finish(head+start+"\n"+loop+"$bodyall = append(all, out)\n}\n"+end+"return all$ok\n}\n", "[]"+g.target, "nil", "continue")
	}
	if g.source == replySource {
		g.note("function", "asks a client")
		return list("func Import#(ctx context.Context, client mcp.Client$param) $results {\n"+
			"listed, err := client.ListTools(ctx)\nif err != nil {\nreturn nil, err\n}\n", "for _, t := range listed.Tools {\n", "")
	}

	one := func(head string) string {
		zero := "nil"
		if !strings.HasPrefix(g.target, "*") && !strings.HasPrefix(g.target, "map") {
			zero = g.target + "{}"
		}
		return finish(head+"$bodyreturn out$ok\n}\n", g.target, zero, "return "+zero)
	}
	overMap := "func Convert#(byName map[string]" + g.source + "$param) $results {\n"
	switch g.choose("function", right("one tool", ""), right("one tool", ""), right("a list", ""), right("a method", ""), right("an inner function", ""),
		right("a map, by sorted keys", ""), suspect("a map, in its order", "")).name {
	case "one tool":
		return one("func Convert#(t " + g.source + "$param) $results {\n")
	case "an inner function":
		return finish("func Convert#(t "+g.source+"$param) $results {\nreturn convert#(t$arg)\n}\n\n", g.target, "", "") +
			one("func convert#(t "+g.source+"$param) $results {\n")
	case "a list":
		return list("func Convert#(given []"+g.source+"$param) $results {\n",
			oneOf(g, "for _, t := range given {\n", "for i := range given {\nt := given[i]\n"), "")
	case "a method":
		field, local := "", ""
		warns := strings.Contains(body, g.sink.variable) || strings.Contains(body, "$arg") || !returnsError && strings.Contains(body, "$fail")
		if g.sink.variable != "" && warns {
			field, local = g.sink.variable+" "+g.sink.typ+"\n", g.sink.variable+" := c."+g.sink.variable+"\n"
		}
		return list("type Client# struct {\nTools []"+g.source+"\n"+field+"}\n\nfunc (c *Client#) Convert#() $results {\n"+local, "for _, t := range c.Tools {\n", "")
	case "a map, by sorted keys":
		return list(overMap, "for _, key := range slices.Sorted(maps.Keys(byName)) {\nt := byName[key]\n", "")
	}
	return list(overMap, "for _, t := range byName {\n", "")
}
