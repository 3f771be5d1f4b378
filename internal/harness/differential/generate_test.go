package differential

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// maxIfs is the length of Options.If.
const maxIfs = 4

// A program is one adapter with its helpers. Its seed alone decides it.
type program struct {
	seed          int
	local, lib    string // declarations in the adapter's package, and in another
	byValue       bool   // how it takes the handle
	main          string // statements that run before any adapter does
	resolvers     string // the type of its third parameter, if it has one
	ifs           int
	loops, inLoop bool // whether it has a loop, and a branch in that
	open          bool // as in a [fragment]
	unwatched     bool // it may write to the handle without telling the run
	// mayBreak lists the rules that it may break although no run shows it.
	mayBreak []string
}

func (p *program) name() string { return fmt.Sprintf("ToHost%dTool", p.seed) }

type variable struct {
	name string
	kind kind
}

// A scope is what the statements of a block may use.
type scope struct {
	vars    []variable
	depth   int
	inLib   bool
	inLoop  bool // i is the round
	repeats bool // it runs more than once with nothing to tell the runs apart
	returns bool // it belongs to the adapter itself
}

type generator struct {
	program
	theme
	*rand.Rand
	names int
}

func generate(seed int) *program {
	g := &generator{program: program{seed: seed}, theme: memoryTheme, Rand: rand.New(rand.NewPCG(uint64(seed), 0))}
	switch n := seed % 20; {
	case n < 7:
		g.effects()
	case n < 11:
		g.library()
	case n < 13:
		g.precedence()
	default:
		g.memory()
	}
	return &g.program
}

// memory generates an adapter that passes memory around, and writes to some of it.
func (g *generator) memory() {
	if g.IntN(5) < 2 {
		g.theme = slugTheme
	}
	h := variable{"h", 'H'}
	if g.byValue = g.IntN(5) == 0; g.byValue {
		h.kind = 'C'
	}
	s := &scope{vars: []variable{h}, returns: true}
	body := g.define(s) + g.statements(s, g.IntN(6))
	ending := "return " + g.expand(s, g.result, 2) + ", nil\n"
	if g.later && g.IntN(6) == 0 {
		run := s.function()
		run.repeats = true
		ending = fmt.Sprintf("t := %s\nt.Run = func() {\n%s}\nreturn t, nil\n", g.expand(s, g.result, 2), g.statements(run, 1)+g.act(run))
	} else {
		body += g.act(s)
	}
	g.local += fmt.Sprintf("func %s(h %s, o proto.Options) (*proto.Tool, error) {\n%s%s}\n\n", g.name(), grammars[h.kind].typ, body, ending)
}

func (s scope) block() *scope {
	s.vars = slices.Clip(s.vars)
	s.depth++
	return &s
}

func (s scope) function() *scope {
	s.returns = false
	return s.block()
}

func pick[E any](g *generator, list []E) E { return list[g.IntN(len(list))] }

func (s *scope) named(k kind) []string {
	var names []string
	for _, v := range s.vars {
		if v.kind == k {
			names = append(names, v.name)
		}
	}
	return names
}

// allows reports whether the scope has the variables that a template needs.
func (s *scope) allows(template string) bool {
	for _, after := range strings.Split(template, "#")[1:] {
		if len(s.named(kind(after[0]))) == 0 {
			return false
		}
	}
	return true
}

func (g *generator) expand(s *scope, template string, depth int) string {
	var b strings.Builder
	for i := 0; i < len(template); i++ {
		switch template[i] {
		case '$':
			i++
			b.WriteString(g.expr(s, kind(template[i]), depth))
		case '#':
			i++
			b.WriteString(pick(g, s.named(kind(template[i]))))
		default:
			b.WriteByte(template[i])
		}
	}
	return b.String()
}

// expr prefers variables, since they are what ties statements together.
func (g *generator) expr(s *scope, k kind, depth int) string {
	if names := s.named(k); len(names) > 0 && (depth <= 0 || g.IntN(4) > 0) {
		return pick(g, names)
	}
	return g.compound(s, k, depth)
}

func (g *generator) compound(s *scope, k kind, depth int) string {
	ways := slices.DeleteFunc(slices.Clone(grammars[k].ways), func(way string) bool { return !s.allows(way) })
	if depth <= 0 {
		ways = ways[:1]
	}
	// Two draws, to favour a way that builds on a variable.
	way := pick(g, ways)
	if !s.allows(strings.ReplaceAll(way, "$", "#")) {
		way = pick(g, ways)
	}
	return g.expand(s, way, depth-1)
}

func (g *generator) statements(s *scope, n int) string {
	forms := []func(*scope) string{
		g.define, g.define, g.define, g.assign, g.assign, g.act, g.act, // these do not nest
		g.branch, g.branch, g.branch, g.loop, g.closure, g.helper, g.helper,
	}
	if s.depth >= 3 {
		forms = forms[:7]
	}
	var b strings.Builder
	for n > 0 {
		if text := pick(g, forms)(s); text != "" { // a form may have used up its budget
			b.WriteString(text)
			n--
		}
	}
	return b.String()
}

// body returns a block that tends to matter to the code after it.
func (g *generator) body(s *scope) string {
	return g.statements(s, g.IntN(2)) + pick(g, []func(*scope) string{g.assign, g.assign, g.act})(s)
}

func (g *generator) anyKind() kind { return kind(pick(g, []byte(g.kinds))) }

func (g *generator) declare(s *scope, k kind, value string) string {
	g.names++
	name := fmt.Sprintf("%c%d", k-'A'+'a', g.names)
	s.vars = append(s.vars, variable{name, k})
	return fmt.Sprintf("%s := %s\n_ = %[1]s\n", name, value)
}

func (g *generator) define(s *scope) string {
	k := g.anyKind()
	return g.declare(s, k, g.compound(s, k, 2))
}

func (g *generator) assign(s *scope) string {
	v := pick(g, s.vars)
	if v.name == "h" {
		v = s.vars[len(s.vars)-1]
	}
	template := "$" + string(v.kind)
	if v.kind == 'F' {
		template = "$B.Get" // a literal could end up calling itself
	}
	value := g.expand(s, template, 2)
	if value == v.name {
		value = g.compound(s, v.kind, 2)
	}
	return v.name + " = " + value + "\n"
}

func (g *generator) act(s *scope) string {
	if g.writes == 0 {
		return ""
	}
	g.writes--
	var a action
	for tries := 0; a.text == "" || !s.allows(a.text) || tries < 4 && len(s.named(a.target)) == 0; tries++ {
		a = pick(g, g.actions)
	}
	return strings.ReplaceAll(g.expand(s, a.text, 1), "@", g.expr(s, a.target, 1)) + "\n"
}

// condition returns an option that nothing else tests, or "" if none is left.
// Within a loop it differs by round, so that every path can be run.
func (g *generator) condition(s *scope) string {
	switch {
	case s.inLoop && !g.inLoop:
		g.inLoop = true
		return "o.Each[i]"
	case s.inLoop || s.repeats || g.ifs == maxIfs:
		return ""
	}
	g.ifs++
	return fmt.Sprintf("o.If[%d]", g.ifs-1)
}

func (g *generator) branch(s *scope) string {
	cond := g.condition(s)
	if cond == "" {
		return ""
	}
	then := s.block()
	text := "if " + cond + " {\n" + g.body(then)
	switch n := g.IntN(8); {
	case n < 2:
		text += "} else {\n" + g.body(s.block())
	case n == 2 && s.returns:
		text += "return nil, proto.ErrRefused\n"
	case n == 3 && s.returns:
		text += "return " + g.expand(then, g.result, 2) + ", nil\n"
	case n < 6 && s.returns && s.inLoop:
		text += pick(g, []string{"break\n", "continue\n"})
	}
	return text + "}\n"
}

func (g *generator) loop(s *scope) string {
	if g.loops || s.repeats {
		return ""
	}
	g.loops = true
	inner := s.block()
	inner.inLoop = true
	return "for i := range o.Rounds {\n_ = i\n" + g.statements(inner, 1) + g.body(inner) + "}\n"
}

// closure returns a literal that runs at once, on return, or after other statements.
func (g *generator) closure(s *scope) string {
	literal := "func() {\n" + g.body(s.function()) + "}"
	switch g.IntN(4) {
	case 0:
		return literal + "()\n"
	case 1:
		return "defer " + literal + "()\n"
	}
	g.names++
	name := fmt.Sprint("do", g.names)
	return name + " := " + literal + "\n" + g.assign(s) + name + "()\n"
}

// helper declares a function of the handle and some variables, and calls it.
func (g *generator) helper(s *scope) string {
	inner := s.function()
	inner.inLib = s.inLib || g.IntN(2) == 0
	inner.vars = slices.DeleteFunc(slices.Clone(s.vars), func(v variable) bool { return v.name != "h" && g.IntN(4) == 0 })
	params, args := "o proto.Options", "o"
	if s.inLoop {
		params, args = params+", i int", args+", i"
	}
	for _, v := range inner.vars {
		params, args = params+", "+v.name+" "+grammars[v.kind].typ, args+", "+v.name
	}
	g.names++
	name, k := fmt.Sprintf("Help%d_%d", g.seed, g.names), g.anyKind()
	body := g.body(inner)
	decl := fmt.Sprintf("func %s(%s) %s {\n%sreturn %s\n}\n\n", name, params, grammars[k].typ, body, g.expr(inner, k, 2))
	if inner.inLib {
		g.lib += decl
	} else {
		g.local += decl
	}
	if inner.inLib && !s.inLib {
		name = "lib." + name
	}
	return g.declare(s, k, name+"("+args+")")
}
