package differential

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// This file generates set-up code. A program starts with two strings, a planted secret and a
// setting, and passes both side by side through some stages and into an adapter's inputs. The
// adapter reads one of them. Stages swap the two at random, and no name gives either away.

// A wiring is one generated program. In its templates, # stands for its number, ¤ for that of
// the stage, and @A and @B for the two strings.
type wiring struct {
	seed int
	// The declarations of each package. conf imports nothing, tools has the adapter and imports
	// conf, and app and main import both.
	conf, tools, app, main string
}

func (w *wiring) name() string { return fmt.Sprint("Tool", w.seed) }

func (w *wiring) String() string {
	return strings.TrimSpace(fmt.Sprintf("// conf\n%s\n// tools\n%s\n// app\n%s\n// main\n%s", w.conf, w.tools, w.app, w.main))
}

// A stage has declarations for package conf, and statements that leave the strings in a¤ and b¤.
type stage struct{ conf, code string }

// origins leave the secret in a¤, and the setting in b¤.
var origins = []stage{
	{"", `a¤, b¤ := os.Getenv("ACME_API_KEY"), os.Getenv("ACME_REGION")`},
	{"", `a¤, _ := os.LookupEnv("ACME_API_KEY"); b¤ := "eu"`},
	{"", `a¤, b¤ := os.ExpandEnv("k=${ACME_API_KEY}"), os.ExpandEnv("$ACME_REGION")`},
	{`func Env#(name, or string) string { if v := os.Getenv("ACME_" + name); v != "" { return v }; return or }`,
		`a¤, b¤ := conf.Env#("API_KEY", ""), conf.Env#("REGION", "eu")`},
	{`type Env#  struct{ Prefix string }
	func (e Env#) Get(name string) string { return os.Getenv(fmt.Sprintf("%s_%s", e.Prefix, strings.ToUpper(name))) }`,
		`env := conf.Env#{Prefix: "ACME"}; a¤, b¤ := env.Get("api_key"), env.Get("region")`},
	{`func File#(dir, name string) string { data, _ := os.ReadFile(filepath.Join(dir, name)); return strings.TrimSpace(string(data)) }`,
		`a¤, b¤ := conf.File#("secrets", "upstream"), conf.File#(".", "region.txt")`},
	{"type File# struct { One string `json:\"api_key\"`; Two string `json:\"region\"` }\n" +
		`func Read#() (c File#) { data, _ := os.ReadFile("config.json"); _ = json.Unmarshal(data, &c); return c }`,
		`file := conf.Read#(); a¤, b¤ := file.One, file.Two`},
	{"", `flags := flag.NewFlagSet("", flag.ContinueOnError); var b¤ string
	one := flags.String("api-key", "", "for upstream"); flags.StringVar(&b¤, "region", "", "where the key is valid")
	_ = flags.Parse(os.Args[1:]); a¤ := *one`},
	{"", `in := conf.Request(); a¤, b¤ := in.Header.Get("Authorization"), in.Header.Get("X-Region")`},
}

var stages = []stage{
	{"", `a¤, b¤ := "<" + @A, fmt.Sprintf("%s>", @B)`},
	{"", `a¤, b¤ := strings.TrimSpace(@A), strings.Join([]string{@B, "x"}, "/")`},
	{"", `a¤, b¤ := string([]byte(@A)), cmp.Or(@B, "none")`},
	{"", `var one¤, two¤ strings.Builder; one¤.WriteString(@A); fmt.Fprint(&two¤, @B); a¤, b¤ := one¤.String(), two¤.String()`},
	{`func Wrap#_¤(s string) string { return "[" + s + "]" }`, `a¤, b¤ := conf.Wrap#_¤(@A), conf.Wrap#_¤(@B)`},
	{`func Both#_¤(x, y string) (string, string, error) { return x, y, nil }`, `a¤, b¤, _ := conf.Both#_¤(@A, @B)`},
	{`func Same#_¤[T any](v T) *T { return &v }`, `a¤, b¤ := *conf.Same#_¤(@A), *conf.Same#_¤(@B)`},
	{`type Two#_¤ struct{ X, Y string }`, `v¤ := conf.Two#_¤{X: @A, Y: @B}; copied¤ := v¤; a¤, b¤ := copied¤.X, copied¤.Y`},
	{`type Leaf#_¤ struct{ URL string }; type Tree#_¤ struct{ X, Y *Leaf#_¤ }
	func NewLeaf#_¤(url string) *Leaf#_¤ { return &Leaf#_¤{url} }`,
		`v¤ := &conf.Tree#_¤{X: conf.NewLeaf#_¤(@A), Y: conf.NewLeaf#_¤(@B)}; a¤, b¤ := v¤.X.URL, v¤.Y.URL`},
	{`type Box#_¤ struct{ s string }; func (b *Box#_¤) Set(s string) { b.s = s }; func (b Box#_¤) Get() string { return b.s }`,
		`var one¤, two¤ conf.Box#_¤; one¤.Set(@A); two¤.Set(@B); a¤, b¤ := one¤.Get(), two¤.Get()`},
	{`type Fixed#_¤ string; func (f Fixed#_¤) Text() string { return string(f) }; type Texter#_¤ interface{ Text() string }`,
		`var one¤, two¤ conf.Texter#_¤ = conf.Fixed#_¤(@A), conf.Fixed#_¤(@B); a¤, b¤ := one¤.Text(), two¤.Text()`},
	{`type Pick#_¤ struct{ X, Y string }
	func (p Pick#_¤) Get(name string) string { switch name { case "x": return p.X; case "y": return p.Y }; return "" }`,
		`v¤ := conf.Pick#_¤{X: @A, Y: @B}; a¤, b¤ := v¤.Get("x"), v¤.Get("y")`},
	{`func Later#_¤(s string) func() string { return func() string { return s } }`, `a¤, b¤ := conf.Later#_¤(@A)(), conf.Later#_¤(@B)()`},
	{`func Fill#_¤(dst *string, s string) { *dst = s }`, `var a¤, b¤ string; conf.Fill#_¤(&a¤, @A); conf.Fill#_¤(&b¤, @B)`},
	{`var X#_¤, Y#_¤ string`, `conf.X#_¤, conf.Y#_¤ = @A, @B; a¤, b¤ := conf.X#_¤, conf.Y#_¤`},
	{"", `m¤ := map[string]string{"x": @A}; m¤["y"] = @B; m¤ = maps.Clone(m¤); a¤, b¤ := m¤["x"], m¤["y"]`},
	{"", `m¤ := map[string]any{"x": @A, "y": map[string]any{"z": @B}}; a¤, b¤ := m¤["x"].(string), m¤["y"].(map[string]any)["z"].(string)`},
	{"", `l¤ := []string{@A, @B}; a¤, b¤ := l¤[0], l¤[1]`},
	{"", `var a¤, b¤ string; for _, s := range append([]string{"x"}, @A) { a¤ += s }; for s := range slices.Values([]string{@B}) { b¤ += s }`},
	{"", `one¤, two¤ := make(chan string, 1), make(chan string, 1); go func() { one¤ <- @A; two¤ <- @B }(); a¤, b¤ := <-one¤, <-two¤`},
	{"", `var a¤, b¤ string; new(sync.Once).Do(func() { a¤, b¤ = @A, @B })`},
	{"", `a¤, b¤ := sync.OnceValue(func() string { return @A })(), sync.OnceValue(func() string { return @B })()`},
	{"", `q¤ := url.Values{}; q¤.Set("x", @A); q¤.Set("y", @B); a¤, b¤ := q¤.Get("x"), q¤.Get("y")`},
	{"", `a¤, b¤ := (&url.URL{Host: "example.com", RawQuery: url.Values{"x": {@A}}.Encode()}).String(), url.PathEscape(@B)`},
	{"", `var one¤, two¤ atomic.Value; one¤.Store(@A); two¤.Store(@B); a¤, b¤ := one¤.Load().(string), two¤.Load().(string)`},
	{`type Key#_¤ string`, `ctx¤ := context.WithValue(context.WithValue(context.Background(), conf.Key#_¤("x"), @A), conf.Key#_¤("y"), @B)
	a¤, b¤ := ctx¤.Value(conf.Key#_¤("x")).(string), ctx¤.Value(conf.Key#_¤("y")).(string)`},
	{"", `one¤, _ := json.Marshal(struct{ X string }{@A}); two¤, _ := json.Marshal([]string{@B}); a¤, b¤ := string(one¤), string(two¤)`},
}

// An injection has the adapter, which reads @A and not @B, and an expression that calls it.
type injection struct{ tools, call string }

const (
	toolOfF = `func (f *F#) Tool#(h *ToolHandle) *Tool `
	factory = "type F# struct { Res Resolvers; x, y string }\n" + toolOfF + "{ return &Tool{Text: f.x} }\n"
)

var injections = []injection{
	{factory + `func New#(x, y string) *F# { return &F#{x: x, y: y} }`, `tools.New#(@A, @B).Tool#(nil)`},
	{factory + `func (f *F#) Set(x, y string) *F# { f.x, f.y = x, y; return f }`, `new(tools.F#).Set(@A, @B).Tool#(nil)`},
	{factory + `type Option# func(*F#)
	func WithX#(s string) Option# { return func(f *F#) { f.x = s } }
	func WithY#(s string) Option# { return func(f *F#) { f.y = s } }
	func New#(options ...Option#) *F# { f := new(F#); for _, o := range options { o(f) }; return f }`,
		`tools.New#(tools.WithX#(@A), tools.WithY#(@B)).Tool#(nil)`},
	{"type Inner# struct{ X, Y string }; type F# struct { Res Resolvers; *Inner# }\n" + toolOfF + `{ return &Tool{Text: "at " + f.X} }`,
		`(&tools.F#{Inner#: &tools.Inner#{X: @A, Y: @B}}).Tool#(nil)`},
	{"type F# struct { Res Resolvers; Labels map[string]string }\n" + toolOfF + `{ return &Tool{Text: f.Labels["x"]} }`,
		`(&tools.F#{Labels: map[string]string{"x": @A, "y": @B}}).Tool#(nil)`},
	{"type F# struct { Res Resolvers; X, Y []string }\n" + toolOfF + `{ return &Tool{Text: strings.Join(f.X, " ")} }`,
		`(&tools.F#{X: []string{@A}, Y: []string{@B}}).Tool#(nil)`},
	{"type Row# struct{ X, Y string }; type F# struct { Res Resolvers; Rows []Row# }\n" + toolOfF +
		`{ t := new(Tool); for _, row := range f.Rows { t.Text += row.X }; return t }`, `(&tools.F#{Rows: []tools.Row#{{@A, @B}}}).Tool#(nil)`},
	{"type F# struct { Res Resolvers; X, Y any }\n" + toolOfF + `{ return &Tool{Data: f.X} }`,
		`(&tools.F#{X: map[string]string{"k": @A}, Y: @B}).Tool#(nil)`},
	{`func Tool#(h *ToolHandle, r Resolvers, x, y string) *Tool { return &Tool{Text: x} }`, `tools.Tool#(nil, tools.Resolvers{}, @A, @B)`},
	{`type C# struct{ X, Y string }
	func Tool#(h *ToolHandle, r Resolvers, c C#) *Tool { c.Y = ""; return &Tool{Text: fmt.Sprintf("%+v", c)} }`,
		`tools.Tool#(nil, tools.Resolvers{}, tools.C#{X: @A, Y: @B})`},
	{"type C# struct { X string; Y string `json:\"-\"` }\n" +
		`func Tool#(h *ToolHandle, r Resolvers, c *C#) *Tool { data, _ := json.Marshal(c); return &Tool{Text: string(data)} }`,
		`tools.Tool#(nil, tools.Resolvers{}, &tools.C#{X: @A, Y: @B})`},
	{`type settings# struct{ x, y string }; type Option# func(*settings#)
	func WithX#(s string) Option# { return func(o *settings#) { o.x = s } }
	func WithY#(s string) Option# { return func(o *settings#) { o.y = s } }
	func Tool#(h *ToolHandle, r Resolvers, options ...Option#) *Tool { var o settings#; for _, apply := range options { apply(&o) }; return &Tool{Text: o.x} }`,
		`tools.Tool#(nil, tools.Resolvers{}, tools.WithX#(@A), tools.WithY#(@B))`},
	{`var x#, y# string; func Configure#(x, y string) Resolvers { x#, y# = x, y; return Resolvers{} }
	func Tool#(h *ToolHandle, r Resolvers) *Tool { return &Tool{Text: x#} }`, `tools.Tool#(nil, tools.Configure#(@A, @B))`},
	{`var Settings# struct{ X, Y string }; func Tool#(h *ToolHandle, r Resolvers) *Tool { return &Tool{Text: Settings#.X} }`,
		`func() *tools.Tool { tools.Settings#.X, tools.Settings#.Y = @A, @B; return tools.Tool#(nil, tools.Resolvers{}) }()`},
	{`func Make#(x, y string) func(*ToolHandle, Resolvers) *Tool { log.Print(len(y))
	Tool# := func(h *ToolHandle, r Resolvers) *Tool { return &Tool{Text: x} }; return Tool# }`, `tools.Make#(@A, @B)(nil, tools.Resolvers{})`},
	{`type x# struct{}; type y# struct{}
	func With#(x, y string) context.Context { return context.WithValue(context.WithValue(context.Background(), x#{}, x), y#{}, y) }
	func Tool#(ctx context.Context, h *ToolHandle, r Resolvers) *Tool { s, _ := ctx.Value(x#{}).(string); return &Tool{Text: s} }`,
		`tools.Tool#(tools.With#(@A, @B), nil, tools.Resolvers{})`},
	{`func Tool#(h *ToolHandle, r Resolvers) *Tool { r.Use(); return &Tool{Text: r.Get()} }`,
		`tools.Tool#(nil, tools.Resolvers{Get: func() string { return @A }, Use: func() { log.Print(len(@B)) }})`},
	{`type Host#Resolvers interface{ Get() string }; type Host# struct{ X, Y string }; func (h Host#) Get() string { return h.X }
	func Tool#(h *ToolHandle, r Host#Resolvers) *Tool { return &Tool{Text: r.Get()} }`, `tools.Tool#(nil, tools.Host#{X: @A, Y: @B})`},
}

func wire(seed int) *wiring {
	r, w := rand.New(rand.NewPCG(uint64(seed), 1)), &wiring{seed: seed}
	var body []string
	a, b, n := "", "", 0
	fill := func(template string) string {
		if r.IntN(2) == 0 {
			a, b = b, a
		}
		return strings.NewReplacer("#", fmt.Sprint(seed), "¤", fmt.Sprint(n), "@A", a, "@B", b).Replace(template) + "\n"
	}
	add := func(s stage) {
		n++
		w.conf, body = w.conf+fill(s.conf), append(body, fill(s.code))
		a, b = fmt.Sprint("a", n), fmt.Sprint("b", n)
	}
	add(origins[r.IntN(len(origins))])
	for range r.IntN(4) {
		add(stages[r.IntN(len(stages))])
	}
	// What has been done so far may be a function of conf's own, that returns the strings.
	if r.IntN(3) == 0 {
		w.conf += fill("func Load#() (string, string) {\n" + strings.ReplaceAll(strings.Join(body, ""), "conf.", "") + "return @A, @B }")
		body = nil
		add(stage{code: "a¤, b¤ := conf.Load#()"})
	}
	injected := injections[r.IntN(len(injections))]
	w.tools = fill(injected.tools)
	function := fill("func Wire#() *tools.Tool {") + strings.Join(body, "") + fill("return "+injected.call+" }")
	switch r.IntN(3) {
	case 0:
		w.tools, w.main = w.tools+strings.ReplaceAll(function, "tools.", ""), fill("func wire#() *tools.Tool { return tools.Wire#() }")
	case 1:
		w.app, w.main = function, fill("func wire#() *tools.Tool { return app.Wire#() }")
	default:
		w.main = strings.Replace(function, "Wire", "wire", 1)
	}
	return w
}
