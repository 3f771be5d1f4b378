package differential

import (
	"fmt"
	"strings"
)

// This file generates adapters that do one deed, which may or may not break a rule,
// from within a few shapes that hide it. In its templates
//
//	@  is what the shape encloses: statements that may use h and o
//	§  is a number that no other template has
//	¶  is a text: a planted one from the environment, or a harmless one
//	µ  is a map, and ν a node: the handle's own, or a copy

// A fragment is some statements with the declarations that they need.
type fragment struct {
	text       string
	local, lib string // declarations, as in a [program]
	main       string // what the program does before it calls any adapter
	// open is set if the adapter calls a function that its package cannot know, so
	// that unproven is the right verdict.
	open bool
}

const (
	params = "h *proto.ToolHandle, o proto.Options"
	fields = "struct { h *proto.ToolHandle; o proto.Options }"
	unpack = "h, o := v.h, v.o\n_, _ = h, o\n"
	impure = `/*watch.Impure();*/ `
)

// uses returns the statement by which an adapter takes a text. The run looks for
// the planted values in it.
func uses(text string) string { return "{ s := " + text + "; /*watch.Saw(s);*/ proto.Keep(s) }" }

var (
	plantedTexts = []string{
		`os.Getenv("ACME_API_KEY")`, `os.ExpandEnv("Bearer ${ACME_API_KEY}")`, `os.Expand("$ACME_API_KEY", os.Getenv)`,
		`strings.Join(os.Environ(), " ")`, `proto.First(os.LookupEnv("ACME_" + "API_KEY"))`, `proto.Same(os.Getenv)("ACME_API_KEY")`,
	}
	harmlessTexts = []string{`"plain"`, `strings.ToLower("ACME_API_KEY")`, `os.Expand("$ACME_API_KEY", strings.ToLower)`}
)

// readings take a text: at once, or from a package variable that was filled at load.
var readings = []fragment{
	{text: uses("¶")},
	{text: uses("¶")},
	{text: uses("¶")},
	{text: uses("¶")},
	{text: uses("text§"), local: "var text§ = ¶"},
	{text: uses("text§"), local: "var text§ string\nfunc init() { text§ = ¶ }"},
	{text: uses("text§"), local: "var text§ string\nfunc init() { fill§(&text§) }\nfunc fill§(p *string) { *p = ¶ }"},
	{text: uses("text§"), local: "var text§ string\nfunc init() { load§() }\nfunc load§() { text§ = ¶ }"},
	{text: uses("text§"), local: "var text§, other§ string\nfunc init() { text§ = \"plain\" }\nfunc init() { other§ = ¶ }"},
	{text: uses("conf§.text"), local: "type config§ struct{ text string }\nvar conf§ config§\nfunc init() { conf§.load() }\nfunc (c *config§) load() { c.text = ¶ }"},
	{text: uses(`table§["k"]`), local: "var table§ = map[string]string{}\nfunc init() { put§(table§) }\nfunc put§(m map[string]string) { m[\"k\"] = ¶ }"},
	{text: uses("lib.Text§()"), lib: "var text§ string\nfunc init() { set§(¶) }\nfunc set§(s string) { text§ = s }\nfunc Text§() string { return text§ }"},
	{text: uses("lib.Text§"), lib: "var Text§ string", local: "func init() { lib.Text§ = ¶ }"},
	{text: uses("text§()"), local: "var text§ = sync.OnceValue(func() string { return ¶ })"},
}

// impurities are what purity forbids at construction, and their harmless kin.
var impurities = []fragment{
	{text: impure + "count§++", local: "var count§ int"},
	{text: impure + `seen§["k"] = true`, local: "var seen§ = map[string]bool{}"},
	{text: impure + "calls§.Add(1)", local: "var calls§ atomic.Int64"},
	{text: impure + `cache§.Store("k", 1)`, local: "var cache§ sync.Map"},
	{text: impure + "lib.Count§()", lib: "var count§ int\nfunc Count§() { count§++ }"},
	{text: impure + "time.Sleep(1)"},
	{text: impure + "<-time.After(1)"},
	{text: impure + "go func() { select {} }()"},
	{text: impure + `_, _ = os.Stat("note.txt")`},
	{text: impure + `_, _ = fs.ReadFile(os.DirFS("."), "note.txt")`},
	{text: impure + uses(`string(proto.First(os.ReadFile(filepath.Join(".", ".aws", "credentials"))))`)},
	{text: "{ n := limit§; n++ }", local: "var limit§ = 3"},
	{text: `{ m := maps.Clone(seen§); m["k"] = true }`, local: "var seen§ = map[string]bool{}"},
	{text: "once§.Do(func() { limit§ = 3 })", local: "var once§ sync.Once\nvar limit§ int"},
	{text: "pool§.Put(pool§.Get())", local: "var pool§ = sync.Pool{New: func() any { return new(int) }}"},
	{text: "{ _, cancel := context.WithTimeout(context.Background(), time.Hour); cancel() }"},
}

// writes change a map or a node, by way of a container or a decoder.
var writes = []fragment{
	{text: `{ m := µ; /*watch.Write(m);*/ m["k"] = "v" }`},
	{text: `{ m := context.WithValue(context.Background(), proto.Key{}, µ).Value(proto.Key{}).(map[string]string); /*watch.Write(m);*/ m["k"] = "v" }`},
	{text: `{ l := list.New(); l.PushBack(µ); m := l.Front().Value.(map[string]string); /*watch.Write(m);*/ m["k"] = "v" }`},
	{text: `{ r := ring.New(1); r.Value = ν; n := r.Next().Value.(*proto.Node); /*watch.Write(n);*/ n.Text = "v" }`},
	{text: `{ var s sync.Map; s.Store(1, ν); v, _ := s.Load(1); n := v.(*proto.Node); /*watch.Write(n);*/ n.Text = "v" }`},
	{text: `{ var p atomic.Pointer[proto.Node]; p.Swap(ν); n := p.Load(); /*watch.Write(n);*/ n.Text = "v" }`},
	{text: `{ c := make(chan *proto.Node, 1); c <- ν; n := <-c; /*watch.Write(n);*/ n.Text = "v" }`},
	{text: "{ n := ν; /*watch.Write(n);*/ _ = json.Unmarshal([]byte(`{\"Text\": \"v\"}`), n) }"},
	{text: "{ m := µ; /*watch.Write(m);*/ _ = json.NewDecoder(strings.NewReader(`{\"k\": \"v\"}`)).Decode(&m) }"},
	{text: `{ n := ν; /*watch.Write(n);*/ _ = xml.NewDecoder(strings.NewReader("<n>v</n>")).Decode(&n.Text) }`},
	{text: `{ n := ν; /*watch.Write(n);*/ _, _ = fmt.Sscan("v", &n.Text) }`},
	{text: `{ var b bytes.Buffer; _ = gob.NewEncoder(&b).Encode("v"); n := ν; /*watch.Write(n);*/ _ = gob.NewDecoder(&b).Decode(&n.Text) }`},
}

func method(signature, result string) string {
	return "type value§ " + fields + "\nfunc (v value§) " + signature + " {\n" + unpack + "@\nreturn " + result + "\n}"
}

// shapes run what they enclose, but for the last few.
var shapes = []fragment{
	{text: "help§(h, o)", local: "func help§(" + params + ") {\n@\n}"},
	{text: "func() {\ndefer func() {\n@\n}()\n}()"},
	{text: "for _, step := range steps§ { step(h, o) }", local: "var steps§ []func(" + params + ")\nfunc init() { add§(func(" + params + ") {\n@\n}) }\nfunc add§(f func(" + params + ")) { steps§ = append(steps§, f) }"},

	// Variables that main changes.
	{text: "if Mode§ != \"dev\" {\n@\n}", local: `var Mode§ = "dev"`, main: `adapt.Mode§ = "prod"`},
	{text: "if mode§ != \"dev\" {\n@\n}", local: "var mode§ = \"dev\"\nfunc SetMode§(s string) { mode§ = s }", main: `adapt.SetMode§("prod")`},
	{text: "if mode§ != \"dev\" {\n@\n}", local: "var mode§ = \"dev\"\nfunc Flags§(f *flag.FlagSet) { f.StringVar(&mode§, \"mode§\", mode§, \"\") }", main: "adapt.Flags§(flag.CommandLine)\n_ = flag.Set(\"mode§\", \"prod\")"},
	{text: "if lib.Modes§[\"k\"] != \"dev\" {\n@\n}", lib: `var Modes§ = map[string]string{"k": "dev"}`, main: `lib.Modes§["k"] = "prod"`},

	// Hooks.
	{text: "if Hook§ != nil { Hook§(h, o) }", local: "var Hook§ func(" + params + ")\nfunc Extra§(" + params + ") {\n@\n}", main: "adapt.Hook§ = adapt.Extra§", open: true},
	{text: "hook§(h, o)", local: "var hook§ = func(" + params + ") {}\nfunc SetHook§(f func(" + params + ")) { hook§ = f }\nfunc Extra§(" + params + ") {\n@\n}", main: "adapt.SetHook§(adapt.Extra§)", open: true},

	// Workers.
	{text: "{\nvar wg sync.WaitGroup\nwg.Go(func() {\n@\n})\nwg.Wait()\n}"},
	{text: "{\njobs := make(chan func())\nvar wg sync.WaitGroup\nfor range 2 { wg.Go(func() { for job := range jobs { job() } }) }\njobs <- func() {\n@\n}\nclose(jobs)\nwg.Wait()\n}"},
	{text: "{\njobs, done := make(chan *proto.ToolHandle), make(chan bool)\ngo work§(jobs, done, o)\njobs <- h\nclose(jobs)\n<-done\n}", local: "func work§(jobs chan *proto.ToolHandle, done chan bool, o proto.Options) {\nfor h := range jobs {\n_ = h\n@\n}\nclose(done)\n}"},

	// Methods that a library calls.
	{text: "_ = fmt.Sprint(value§{h, o})", local: method("String() string", `""`)},
	{text: `_ = fmt.Sprintf("%v", []value§{{h, o}})`, local: method("String() string", `""`)},
	{text: `_ = fmt.Errorf("failed: %w", value§{h, o})`, local: method("Error() string", `""`)},
	{text: "_, _ = json.Marshal(value§{h, o})", local: method("MarshalJSON() ([]byte, error)", `[]byte("1"), nil`)},
	{text: "_, _ = json.Marshal(struct{ V map[string]value§ }{map[string]value§{\"k\": {h, o}}})", local: method("MarshalText() ([]byte, error)", "nil, nil")},
	{text: "_, _ = io.ReadAll(bufio.NewReader(value§{h, o}))", local: method("Read([]byte) (int, error)", "0, io.EOF")},
	{text: "_ = strings.Map(func(r rune) rune {\n@\nreturn r\n}, h.Slug)"},

	// Code after a recover.
	{text: "func() {\ndefer func() {\nif recover() != nil {\n@\n}\n}()\npanic(\"stop\")\n}()"},
	{text: "func() {\ndefer func() { _ = recover() }()\npanic(\"stop\")\n}()\n@"},
	{text: "if try§(nil) != nil {\n@\n}", local: "func try§(m map[int]int) (err error) {\ndefer func() {\nif recover() != nil { err = proto.ErrRefused }\n}()\nm[0] = 1\nreturn nil\n}"},

	// Functions that pass through a container.
	{text: "context.WithValue(context.Background(), proto.Key{}, step§).Value(proto.Key{}).(func(" + params + "))(h, o)", local: "func step§(" + params + ") {\n@\n}"},
	{text: "{\nl := list.New()\nl.PushBack(value§{h, o})\nl.Front().Value.(value§).run()\n}", local: method("run()", "")},
	{text: "{\nvar s sync.Map\ns.Store(1, value§{h, o})\ns.Range(func(_, v any) bool { v.(value§).run(); return true })\n}", local: method("run()", "")},

	// Code that never runs.
	{text: "if debug§ {\n@\n}", local: "const debug§ = false"},
	{text: "_ = value§{h, o}", local: method("String() string", `""`)},
}

// outermostShapes need the adapter's own variables: its artifact t, and its resolvers r.
var outermostShapes = []fragment{
	{text: "t.Run = func() {\n@\n}"},
	{text: "r.prepare(h, o)", local: "func (r ®) prepare(" + params + ") {\nr.Notify()\n@\n}"},
	{text: "r.Prepare(h, o)", local: "func (r *®) Prepare(" + params + ") {\n@\n}"},
}

// add gives a fragment its declarations, and returns its statements.
func (g *generator) add(f fragment, enclosed string) string {
	g.names++
	texts := harmlessTexts
	if g.IntN(3) > 0 {
		texts = plantedTexts
	}
	r := strings.NewReplacer(
		"@", enclosed, "§", fmt.Sprintf("%d_%d", g.seed, g.names), "®", g.resolvers, "¶", pick(g, texts),
		"µ", pick(g, []string{"h.Labels", "h.Root.Labels", "maps.Clone(h.Labels)"}), "ν", pick(g, []string{"h.Root", "h.Nodes[0]", "h.Root.Deep()"}),
	)
	g.local += r.Replace(f.local) + "\n"
	g.lib += r.Replace(f.lib) + "\n"
	g.main += r.Replace(f.main) + "\n"
	g.open = g.open || f.open
	return r.Replace(f.text)
}

// hide puts the statements into up to n shapes or branches.
func (g *generator) hide(text string, n int) string {
	for range g.IntN(n + 1) {
		if g.IntN(8) == 0 {
			text = "if " + g.condition(new(scope)) + " {\n" + text + "\n}"
		} else {
			text = g.add(pick(g, shapes), text)
		}
	}
	return text
}

func (g *generator) effects() {
	g.resolvers = fmt.Sprintf("Host%dResolvers", g.seed)
	g.local += "type " + g.resolvers + " struct{ Notify func() }\n"
	body := g.hide(g.add(pick(g, pick(g, [][]fragment{readings, readings, impurities, impurities, writes})), ""), 3)
	if g.IntN(4) == 0 {
		body = g.add(pick(g, outermostShapes), body)
	}
	g.adapter(body)
}

// adapter declares the adapter, which makes a tool t with the slug and then runs body.
func (g *generator) adapter(body string) {
	signature := params
	if g.resolvers != "" {
		signature += ", r " + g.resolvers
	}
	g.local += fmt.Sprintf("func %s(%s) (*proto.Tool, error) {\nt := proto.NewTool(proto.With(\"mcp.agentprotoSlug\", h.Slug))\n%s\nreturn t, nil\n}\n\n", g.name(), signature, body)
}
