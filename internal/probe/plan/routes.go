package plan

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A route is an invoke.Route, with the types of go/types.
type route struct {
	param  int
	steps  []step
	source types.Type
	// through lists the interfaces on the way, which need stand-ins.
	through []types.Type
}

// A step is an invoke.Step. Its kind is the name of one of that package's constants.
type step struct {
	kind, name string
	typ        types.Type
	fn         *types.Func
}

func (r route) to(kind, name string, t types.Type) route {
	r.steps = append(slices.Clip(r.steps), step{kind: kind, name: name, typ: t})
	return r
}

// Bounds on the search for routes.
const (
	maxRoutes = 4
	maxSteps  = 9
	maxVisits = 20000
)

// findSource gives the call its routes, or says why there is none by which it may be called.
func (p *planner) findSource(c *call, s *subject.Subject) (reason string) {
	sources := sourcesOf(s)
	u := p.usageOf(c.fn, slices.Concat(s.Trace.Roots, sources))
	p.use(c, s, u)
	trace := p.wholeTrace(s)
	hazard := p.hazardOf(s, trace, nil)
	if s.Kind == result.KindAdapter {
		return cmp.Or(hazard, p.routeToHandle(c, s.Handles[0]))
	}
	for _, source := range sources {
		c.routes = append(c.routes, p.routesTo(c, s, source, u)...)
	}
	if len(c.routes) == 0 || hazard != "" {
		for _, f := range p.fetchesOf(c, s, u) {
			c.routes, c.fetch = f.routes, f
			if hazard = p.hazardOf(s, trace, f); hazard == "" {
				break
			}
		}
	}
	switch {
	case hazard != "":
		return hazard
	case len(c.routes) == 0 && len(sources) > 0 && sources[0].FromCall:
		return "it gets its tools from " + sources[0].Root().Name + ", for which nothing can stand in"
	case len(c.routes) == 0:
		return "its tools come from nothing that it is given"
	}
	c.routes = c.routes[:min(len(c.routes), maxRoutes)]
	c.reply = c.reply || p.isOnlyDecoded(c.routes[0])
	return ""
}

// use gives the call what follows from the usage, and from the trace of s.
func (p *planner) use(c *call, s *subject.Subject, u usage) {
	c.uses, c.artifacts = u.names, artifactsOf(s)
	c.reply = slices.ContainsFunc(sourcesOf(s), s.Trace.Forms.IsReply)
	for _, t := range u.asserted {
		isSchema := slices.ContainsFunc(sym.Fields(t), func(f *types.Var) bool { return standard.Keyword(f.Name()) == "properties" })
		if isSchema && p.code.canName(t) {
			c.typed = append(c.typed, t)
		}
	}
}

func (p *planner) routeToHandle(c *call, h subject.Handle) (reason string) {
	if !slices.ContainsFunc(h.Members, func(m standard.HandleMember) bool { return m.Meaning == standard.InputSchema }) {
		return "its handle has no input schema"
	}
	r := route{param: h.Param, source: sym.Params(c.signature)[h.Param].Type()}
	if h.Many {
		r = r.to("Each", "", nil)
		r.source = sym.Element(r.source)
	}
	c.routes = []route{r}
	return ""
}

// routesTo returns the ways from a parameter to a value of the source's type, those
// first that agree with how the trace came to the source.
func (p *planner) routesTo(c *call, s *subject.Subject, source *origin.Origin, u usage) []route {
	chains := chainsOf(source, 0)
	if len(chains) == 0 {
		return nil
	}
	chain := chains[0]
	tracedParam := slices.Index(s.Trace.Roots, chain[0])
	if c.fn != s.Function {
		tracedParam = -1
	}
	params := sym.Params(c.signature)
	want := s.Trace.Bridges.TypeOf(source).Name
	if want.Package() == "" && !sym.TypeID(want).IsUnnamedStruct() {
		if tracedParam < 0 || tracedParam >= len(params) {
			return nil
		}
		var routes []route
		for _, chain := range chains {
			routes = append(routes, p.routeToMap(route{param: tracedParam}, params[tracedParam].Type(), chain[1:], u)...)
		}
		return routes
	}

	search := &search{planner: p, usage: u, want: want}
	for i, param := range params {
		search.from(route{param: i}, param.Type(), nil)
	}
	detours := func(r route) (n int) {
		if r.param != tracedParam {
			n += maxSteps
		}
		for _, s := range r.steps {
			if !slices.ContainsFunc(chain, func(o *origin.Origin) bool { return o.Name == s.name }) && s.kind != "Each" && s.kind != "Option" {
				n++
			}
		}
		return n
	}
	slices.SortStableFunc(search.found, func(a, b route) int { return detours(a) - detours(b) })
	return search.found
}

// chainsOf returns the ways from the root down to o. There are several if the trace has
// folded maps within maps into one origin, as it does with tool and tool["function"].
func chainsOf(o *origin.Origin, unfolded int) (chains [][]*origin.Origin) {
	const maxUnfolded = 3
	switch {
	case o.Parent == nil:
		return [][]*origin.Origin{{o}}
	case o.Step != origin.Nested:
		for _, chain := range chainsOf(o.Parent, unfolded) {
			chains = append(chains, append(slices.Clip(chain), o))
		}
	case unfolded < maxUnfolded:
		for _, alias := range o.Aliases[:min(len(o.Aliases), maxRoutes)] {
			chains = append(chains, chainsOf(alias, unfolded+1)...)
		}
	}
	slices.SortStableFunc(chains, func(a, b []*origin.Origin) int { return len(a) - len(b) })
	return chains
}

// routeToMap follows the trace's own way to a source that is a map, since no type leads there.
func (p *planner) routeToMap(r route, t types.Type, chain []*origin.Origin, u usage) []route {
	anyType := types.Universe.Lookup("any").Type()
	if isText(t) {
		decoded := anyType
		if len(chain) > 0 && chain[0].Step == origin.Field {
			i := slices.IndexFunc(u.decoded, func(t types.Type) bool { return p.code.canName(t) && len(p.fields(t, []string{chain[0].Name})) > 0 })
			if i < 0 {
				return nil
			}
			decoded = u.decoded[i]
		}
		r, t = r.to("Encoded", "", decoded), decoded
	}
	if len(chain) == 0 {
		r.source = t
		return []route{r}
	}
	element := cmp.Or(sym.Element(sym.Deref(t)), anyType)
	switch o := chain[0]; o.Step {
	case origin.Field:
		if fields := p.fields(t, []string{o.Name}); len(fields) > 0 {
			return p.routeToMap(r.to("Field", o.Name, nil), fields[0].Type(), chain[1:], u)
		}
	case origin.Key:
		return p.routeToMap(r.to("Key", o.Name, nil), element, chain[1:], u)
	case origin.Element:
		return p.routeToMap(r.to("Each", "", nil), element, chain[1:], u)
	}
	return nil
}

// isText reports whether t may hold JSON: a string, bytes or an io.Reader.
func isText(t types.Type) bool { return sym.KindOf(t).IsText() || sym.IDOf(t) == "io:Reader" }

// A search looks through types for the source's.
type search struct {
	*planner
	usage
	want   sym.Name
	found  []route
	visits int
}

func (s *search) from(r route, t types.Type, open []types.Type) {
	base := sym.Deref(t)
	isOpen := slices.ContainsFunc(open, func(other types.Type) bool { return types.Identical(base, other) })
	if s.visits++; isOpen || s.visits > maxVisits || len(r.steps) > maxSteps || sym.IsContext(t) {
		return
	}
	open = append(slices.Clip(open), base)
	if s.isSource(base) {
		r.source = t
		s.found = append(s.found, r)
		return
	}
	if isText(t) {
		for _, decoded := range s.decoded {
			// Within JSON, only a json.RawMessage holds more of it.
			if s.code.canName(decoded) && (sym.KindOf(t) == sym.Bytes || !slices.ContainsFunc(r.steps, func(s step) bool { return s.kind == "Encoded" })) {
				s.from(r.to("Encoded", "", decoded), decoded, open)
			}
		}
		return
	}
	for _, option := range s.optionsOf(t) {
		r := r.to("Option", "", nil)
		r.steps[len(r.steps)-1].fn = option
		s.from(r, option.Signature().Params().At(0).Type(), open)
	}
	if element := sym.Element(base); element != nil {
		s.from(r.to("Each", "", nil), element, open)
		return
	}
	switch u := base.Underlying().(type) {
	case *types.Struct:
		for _, field := range s.fields(base, s.names) {
			s.from(r.to("Field", field.Name(), nil), field.Type(), open)
		}
	case *types.Signature:
		if u.Results().Len() > 0 {
			s.from(r.to("Result", "", nil), u.Results().At(0).Type(), open)
		}
	case *types.Interface:
		s.fromInterface(r, base, u, open)
	}
}

// optionsOf returns the functions like WithTools that make a value of the type.
func (s *search) optionsOf(t types.Type) []*types.Func {
	named := sym.Named(t)
	if named == nil || named.Obj().Pkg() == nil || !strings.HasSuffix(named.Obj().Name(), "Option") || !s.code.canImport(named.Obj().Pkg()) {
		return nil
	}
	return slices.DeleteFunc(sym.Declared[*types.Func](named.Obj().Pkg()), func(fn *types.Func) bool {
		isAboutTools := strings.Contains(fn.Name(), "Tool") || strings.Contains(fn.Name(), "Function")
		return !isAboutTools || fn.Signature().Params().Len() != 1 || !s.makes(fn, t)
	})
}

func (s *search) isSource(t types.Type) bool {
	id := sym.IDOf(t)
	return id.Named() == s.want || id == sym.TypeID(s.want)
}

func (s *search) fromInterface(r route, t types.Type, iface *types.Interface, open []types.Type) {
	if s.code.canName(t) {
		via := r
		via.through = append(slices.Clip(r.through), t)
		for method := range iface.Methods() {
			if results := method.Signature().Results(); slices.Contains(s.names, method.Name()) && results.Len() > 0 {
				s.from(via.to("Method", method.Name(), nil), results.At(0).Type(), open)
			}
		}
	}
	if len(r.steps) > 0 && r.steps[len(r.steps)-1].kind == "As" {
		return
	}
	for _, asserted := range s.asserted {
		switch {
		case !s.code.canName(asserted):
		case types.Implements(asserted, iface):
			s.from(r.to("As", "", asserted), asserted, open)
		case types.IsInterface(asserted) && s.code.canName(t):
			if conflict, _ := types.MissingMethod(asserted, iface, false); conflict != nil {
				continue // each has a method of that name, with another signature
			}
			both := types.NewInterfaceType(nil, []types.Type{t, asserted}).Complete()
			if s.isSource(asserted) {
				r := r.to("As", "", both)
				r.source = both
				s.found = append(s.found, r)
			} else {
				s.from(r.to("As", "", both), both, open)
			}
		}
	}
}
