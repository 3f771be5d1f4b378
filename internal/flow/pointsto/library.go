package pointsto

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file answers the calls that are not entered. Containers and contexts hand back the
// very values that they were given, and are followed as such. Any other function makes its
// results from all its arguments.

// callLibrary adds a call of a function whose code is not entered.
func (g *Graph) callLibrary(outer *Call, name sym.Name, args []*Cell) {
	c := &Call{Place: outer.Place, Callee: name, Args: args, Textual: outer.Textual, kinds: outer.kinds}
	outer.Inner = append(outer.Inner, c)
	// The call's own cells, since the same instruction may have other targets.
	c.Results = make([]*Cell, len(outer.Results))
	for i, result := range outer.Results {
		if result != nil {
			c.Results[i] = &Cell{Call: c}
			g.copy(c.Results[i], result, Edge{Place: c.Place})
		}
	}
	if !g.container(c) && !g.generic(c) {
		g.derive(c)
	}
}

// Arg returns the ith argument, or nil if there is none.
func (c *Call) Arg(i int) *Cell { return at(c.Args, i) }

func at(cells []*Cell, i int) *Cell {
	if i < len(cells) {
		return cells[i]
	}
	return nil
}

// container handles the functions that keep a value, or hand one back.
func (g *Graph) container(c *Call) bool {
	edge, result, method := Edge{Place: c.Place}, at(c.Results, 0), c.Callee.Last()
	switch receiver := sym.TypeID(c.Callee.Receiver()); {
	case c.Callee == "context:WithValue":
		g.eachContextKey(c.Arg(1), func(values, key *Cell) { g.update(values, key, c.Arg(2), edge) })
	case c.Callee == "context:Context.Value":
		g.eachContextKey(c.Arg(1), func(values, key *Cell) { g.lookup(values, key, result, edge) })
		g.unknown(result, true)
	case c.Callee.Package() == "context":
	case receiver == "sync/atomic:Pointer", receiver == "sync/atomic:Value", receiver == "sync:Pool":
		if len(c.Args) > 1 {
			g.update(c.Arg(0), nil, c.Args[len(c.Args)-1], edge)
		}
		g.elements(c.Arg(0), Element, result, edge)
	case c.Callee == "sync:Map.Range":
		g.elements(c.Arg(0), Element, result, edge)
		g.callLibraryValue(&Call{Place: c.Place, Args: c.Args[1:]}, g.Load(c.Arg(0)))
	case receiver == "sync:Map":
		if len(c.Args) > 2 {
			g.update(c.Arg(0), c.Arg(1), c.Args[len(c.Args)-1], edge)
		}
		g.lookup(c.Arg(0), c.Arg(1), result, edge)
	case c.Callee == ":delete" || known.DeletesHeader(c.Callee):
		g.eachReferent(c.Arg(0), func(m *Cell) {
			g.eachKey(c.Arg(1), func(name string, _ bool) { m.Deleted = append(m.Deleted, name) })
		})
	case !known.IsHeaderType(receiver) && !known.IsQueryType(receiver):
		return false
	case method == "Set" || method == "Add":
		values := new(Cell)
		g.copy(c.Arg(2), g.item(g.allocate(values), "0"), edge)
		g.update(c.Arg(0), c.Arg(1), values, edge)
	case method == "Get" || method == "Values":
		values := new(Cell)
		g.lookup(c.Arg(0), c.Arg(1), values, edge)
		link(values, result, Derives, edge)
		g.unknown(result, false)
	case method == "Clone":
		g.load(c.Arg(0), g.allocate(result), edge)
	default:
		return false
	}
	return true
}

// eachContextKey calls f with each key that an interface may hold, and the map for its type.
func (g *Graph) eachContextKey(boxed *Cell, f func(values, key *Cell)) {
	g.watch(boxed, func(t *Target) {
		if t.Kind != Boxed {
			return
		}
		body := t.made.Frame.Body
		key, ok := t.made.Frame.constant(t.Box.Args[0])
		if !ok {
			key, ok = body.ContextKey(t.Box)
		}
		switch {
		case ok:
			f(g.context(t.Type), g.text(key))
		case body.Kinds[t.Box.Args[0]] == sym.String:
			f(g.context(t.Type), t.Cell)
		default:
			f(g.context(t.Type), nil)
		}
	})
}

// generic handles the builtins and the packages slices, maps and cmp. An iterator is taken
// for the collection that it yields.
func (g *Graph) generic(c *Call) bool {
	edge, result := Edge{Place: c.Place}, at(c.Results, 0)
	switch name := c.Callee; {
	case name == "maps:Copy" || name == "maps:Insert" || name == ":copy":
		g.eachReferent(c.Arg(0), func(dst *Cell) { g.load(c.Arg(1), dst, edge) })
	case name == "maps:Keys":
		g.elements(c.Arg(0), AnyKey, g.part(g.allocate(result), Selector{Step: Element}), edge)
	case name == "slices:Concat":
		lists := new(Cell)
		g.elements(c.Arg(0), Element, lists, edge)
		g.load(lists, g.allocate(result), edge)
	case !known.IsGeneric(name) || name.Package() == "reflect":
		return false
	case result == nil:
	case slices.Contains([]sym.Name{"cmp:Or", "slices:Max", "slices:Min", "slices:MaxFunc", "slices:MinFunc"}, name):
		g.elements(c.Arg(0), Element, result, edge)
	default:
		collection := g.allocate(result)
		for _, arg := range c.Args {
			g.load(arg, collection, edge)
		}
	}
	return true
}

// callLibraryValue calls a function that a library made: an iterator, or what sync.OnceValue returns.
func (g *Graph) callLibraryValue(c *Call, value *Cell) {
	if len(c.Results) > 0 {
		g.callBack(c, g.part(value, Selector{Step: Held}), c.Results)
		link(value, c.Results[0], Derives, Edge{Place: c.Place})
		return
	}
	entries := new(Cell)
	g.copy(g.part(value, Selector{Step: AnyKey}), entries, Edge{unsure: true})
	g.copy(g.part(value, Selector{Step: Element}), entries, Edge{})
	link(g.part(value, Selector{Step: Held}), entries, Derives, Edge{Place: c.Place})
	yield := &Call{Place: c.Place, Args: []*Cell{entries, entries}}
	c.Inner = append(c.Inner, yield)
	g.callValue(yield, c.Arg(0))
}

// derive handles any other function. Its results, and the arguments that it writes, are made
// from its arguments, but for those that the tables rule out.
func (g *Graph) derive(c *Call) {
	api, _ := known.Lookup(c.Callee)
	behaviour, isStandard := stdlib.Lookup(c.Callee)
	// A signature need not give its key away, and a replacer's arguments are half patterns.
	edge := Edge{Place: c.Place, unsure: known.IsKeyedDigest(c.Callee) || c.Callee == "strings:NewReplacer"}
	sources := c.Args
	switch {
	case c.Callee.Package() == "strings" || c.Callee.Package() == "bytes":
		sources = c.withoutPatterns()
	case api.Role == known.Logs, known.IsDigest(c.Callee):
		sources = nil
	case reachesOut(api, behaviour):
		// The answer to a request is not made of the credential that it was sent with. What
		// a file or a process gives is a secret if the file or the command is.
		if sources = nil; api.Effect != known.Network && c.Callee.Receiver() != "" {
			link(c.Arg(0), at(c.Results, 0), Selects, edge)
		}
	case !isStandard && c.Callee.Receiver() != "" && c.returnsData(), c.Callee.Receiver() == "flag:FlagSet":
		sources = sources[min(1, len(sources)):] // likewise of a client's methods, and one flag is not made of the others
	}

	for i, result := range c.Results {
		switch kind := c.kinds[i]; {
		case result == nil:
		case kind == sym.Pointer && (i > 0 || !c.Textual), kind == sym.Function, kind == sym.Interface && api.Role != known.Clones:
			value := g.allocate(result) // of a type of the library's
			value.External = reachesOut(api, behaviour)
			link(result, value, Selects, Edge{})
			g.unknown(value, false)
			g.hold(value, sources, edge)
		default:
			g.unknown(result, false)
			deriveFrom(sources, result, edge)
		}
	}

	writes := behaviour.Writes | api.Writes()
	// A dependency may fill its arguments: viper.Unmarshal(&cfg), flags.StringVar(&key, "api-key", "", "").
	mayFill := !isStandard && api.Role != known.Logs
	if mayFill && (api.Effect == known.Environment || known.LooksLikeFilling(c.Callee)) {
		writes = sym.AllParams
	}
	for i, arg := range c.Args {
		if writes.Has(i) {
			others := slices.DeleteFunc(slices.Clone(sources), func(source *Cell) bool { return source == arg })
			g.fill(c, arg, others, i == 0 && c.Callee.Receiver() != "", edge)
		}
		if api.Role != known.Logs && (!isStandard || (behaviour.Calls | behaviour.Later).Has(i)) {
			g.callBack(c, arg, nil)
		}
	}
}

// withoutPatterns leaves out the arguments that only say what to cut or to replace, so that
// strings.ReplaceAll(reply, key, "***") is not made of the key.
func (c *Call) withoutPatterns() (sources []*Cell) {
	hasPrefix := func(prefix string) bool { return strings.HasPrefix(c.Callee.Last(), prefix) }
	switch {
	case c.Callee.Receiver() != "":
	case hasPrefix("Replace"):
		return []*Cell{c.Arg(0), c.Arg(2)}
	case hasPrefix("Trim"), hasPrefix("Cut"), hasPrefix("Split"):
		return []*Cell{c.Arg(0)}
	}
	return c.Args
}

func reachesOut(api known.API, behaviour stdlib.Behaviour) bool {
	return slices.ContainsFunc(append(slices.Clip(behaviour.Effects), api.Effect), func(class known.EffectClass) bool {
		return class == known.Network || class == known.Process || class == known.Filesystem
	})
}

// returnsData reports whether the call returns something other than its receiver again, as
// a builder's methods do, or a description of it.
func (c *Call) returnsData() bool {
	method := c.Callee.Last()
	return !strings.HasPrefix(method, "With") && !strings.HasPrefix(method, "Set") && !known.Describes(method)
}

// hold makes a library's value keep the cells.
func (g *Graph) hold(value *Cell, kept []*Cell, edge Edge) {
	for _, c := range kept {
		if c != nil {
			held := g.part(value, Selector{Step: Held})
			link(c, held, Derives, edge)
			g.watch(c, func(t *Target) {
				if t.Kind == Function || t.Kind == Boxed {
					g.add(held, t)
				}
				wraps := func(t *Target) { value.External = value.External || t.Kind == Address && t.Cell.External }
				if wraps(t); t.Kind == Boxed {
					g.watch(t.Cell, wraps)
				}
			})
		}
	}
}

func deriveFrom(sources []*Cell, dst *Cell, edge Edge) {
	for _, source := range sources {
		link(source, dst, Derives, edge)
	}
}

// fill lets a call write what a pointer refers to. A receiver only keeps what it is given,
// and any other argument is overwritten with it, at any depth.
func (g *Graph) fill(c *Call, pointer *Cell, sources []*Cell, isReceiver bool, edge Edge) {
	written := new(Cell)
	if !isReceiver {
		written.Call = c
	}
	deriveFrom(sources, written, edge)
	edge.Writes = true
	seen := map[*Cell]bool{}
	var visit func(*Target)
	visit = func(t *Target) {
		switch referent := t.Cell; {
		case t.Kind == Boxed:
			g.watch(referent, visit)
		case t.Kind != Address || seen[referent]:
		case isReceiver:
			link(written, g.part(referent, Selector{Step: Held}), Derives, edge)
		default:
			seen[referent] = true
			link(written, referent, Selects, edge)
			g.unknown(referent, false)
			g.watch(g.part(referent, Selector{Step: Element}), visit) // variadic arguments
		}
	}
	g.watch(pointer, visit)
}
