// Package notices tracks what a function tells others, and about what: its log lines, its
// calls of resolvers, its errors, and the remarks that it collects for its caller.
//
// What a notice is about follows from the code and not from its text. Both of these are
// about the keyword format:
//
//	log.Print("using", s.Format)                // it is given the value
//	if s.Format != "" { log.Print("bye-bye") }  // it runs only if there is one
package notices

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/event"
	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

// A Kind is a way to tell something.
type Kind uint8

// The kinds.
const (
	Message Kind = iota // to a log or a resolver
	Error
	// A Remark is added to a list that the caller gets beside the artifact, or is given to a
	// callback, as in onSkip(t.Name).
	Remark
)

// A Notice is one statement that logs, calls a resolver, makes an error or collects a remark.
type Notice struct {
	Path  site.Path
	Kind  Kind
	Words []string // the constant text that it carries
	// About lists the inputs that it is given, or that were tested on some way to it.
	About []*origin.Origin
	// Unheard is set on a remark that never gets out, or turns out to be part of the artifact.
	Unheard bool

	at         *site.Site
	guards     []interp.Guard // those of every path to it
	visited    bool
	inArtifact bool
	// isOfFailure is set if it is, or is given, an error. A schema beside that is one that could not be read.
	isOfFailure bool
	mentions    []mention
	notAssumed  memory.Premises // those that fail to hold on some path to it
}

func (n *Notice) String() string { return n.Path.Last().String() }

// Requires reports whether the premise holds on every path to the notice.
func (n *Notice) Requires(premise memory.Premises) bool { return n.notAssumed&premise == 0 }

// Follows reports whether the notice runs because of one of the branches: every path to it takes
// the same side.
func (n *Notice) Follows(branches ...*site.Site) bool {
	return slices.ContainsFunc(n.guards, func(g interp.Guard) bool { return slices.Contains(branches, g.At) })
}

// DependsOnSchema reports whether the notice runs only for some schemas or constraints.
func (n *Notice) DependsOnSchema() bool { return slices.ContainsFunc(n.guards, testsConstraint) }

// A Telling is a notice being given on one path.
type Telling struct {
	*Notice
	State *interp.State
	// Labels holds the labels and the taints of all that it is given.
	Labels memory.Labels
}

// A Result is what the tracker saw.
type Result struct {
	All []*Notice
	// Told announces each message and remark. A later path may yet show that it follows
	// no branch, so listeners ask that once the trace has ended.
	Told event.Of[Telling]

	mem    *memory.Space
	forms  *forms.Result
	bySite map[*site.Site]*Notice
	// listed is on a remark in its list.
	listed *memory.Family[*Notice]
}

// Track returns the result, which the run fills in.
func Track(t *interp.Observer, asserted *forms.Result) *Result {
	k := &Result{mem: t.Mem, forms: asserted, bySite: map[*site.Site]*Notice{}, listed: memory.NewFamily[*Notice](t.Mem.Labeler, "remark", 0)}
	t.Escape.Listen(k.escape)
	t.Store.Listen(func(s *interp.Store) {
		// A list that becomes the value of a keyword, as in s["required"] = names, tells nobody anything.
		key := s.Key.Constant()
		isInSchema := s.Pointer.Has(func(a memory.Alt) bool {
			return a.IsRef() && a.Object.Origin != nil && handle.Constraint(a.Object.Origin) != nil
		})
		if isInSchema || key != nil && standard.Keyword(key.Text) != "" {
			k.conceal(s.State, s.Value)
		}
	})
	t.Call.Listen(func(c *interp.Invocation) {
		isStatement := c.At.Instr != nil && c.At.Instr.Results == 0
		if c.IsOpaque() && isStatement && isFlat(c.Args...) {
			k.tell(c.Moment, Remark, c.Args...)
		}
	})
	t.Library.Listen(func(c *interp.LibraryCall) {
		if c.API.Role == known.Fails && c.At.FirstParty() {
			k.tell(c.Moment, Error, c.Args...)
		}
	})
	t.Transfer.Listen(func(e *interp.Transfer) {
		k.remark(e)
		k.remember(e)
	})
	return k
}

func (k *Result) escape(e *interp.Escape) {
	if e.IsMessage {
		k.tell(e.Moment, Message, e.Values...)
	}
	for _, v := range e.Reached {
		k.hear(v.Value, true)
	}
	k.conceal(e.State, e.Artifact)
}

// conceal notes that the remarks which v reaches are part of a tool.
func (k *Result) conceal(st *interp.State, v *memory.Value) {
	k.mem.Walk(st.Heap, []*memory.Value{v}, func(v *memory.Value) { k.hear(v, false) })
}

func (k *Result) tell(p interp.Moment, kind Kind, values ...*memory.Value) *Notice {
	n := k.bySite[p.At]
	if n == nil {
		n = &Notice{Path: p.At.Path(), Kind: kind, at: p.At}
		k.bySite[p.At], k.All = n, append(k.All, n)
	}
	var labels memory.Labels
	k.mem.Walk(p.State.Heap, values, func(v *memory.Value) { labels = labels.Union(v.Labels).Union(k.mem.Taint(v, memory.Verbatim)) })
	if k.Add(n, p.State, labels); kind != Error {
		k.Told.Emit(Telling{n, p.State, labels})
	}
	return n
}

// Add adds to n what is told on one path. labels holds the taints of what it is given.
func (k *Result) Add(n *Notice, st *interp.State, labels memory.Labels) {
	if !n.visited {
		n.guards, n.visited = slices.Clone(st.Guards), true
	}
	n.guards = slices.DeleteFunc(n.guards, func(g interp.Guard) bool { return !slices.Contains(st.Guards, g) })
	n.notAssumed |= ^st.Premises
	n.isOfFailure = n.Kind == Error || labels.Contains(k.mem.Failure)
	for text := range k.mem.Literals.In(labels) {
		n.Words = listset.Add(n.Words, text)
	}
	for t := range k.mem.Taints.In(labels) {
		k.mention(n, st, t, nil)
	}
	for _, g := range st.Guards {
		k.mention(n, st, memory.Taint{Origin: g.Origin, How: memory.Mentioned}, g.At)
	}
}

// remark takes a text, or a struct of texts, for a notice if what the schema says leads to
// its being appended, as in
//
//	if s.Not != nil { warnings = append(warnings, "no negation") }
func (k *Result) remark(e *interp.Transfer) {
	isSchema := func(a memory.Alt) bool {
		return a.IsInput() && slices.Contains(forms.Of(a.Origin), standard.JSONObject)
	}
	isAppended := e.To == interp.Appended && e.At.FirstParty()
	if !isAppended || !isFlat(e.Value) || e.Value.Has(isSchema) {
		return
	}
	if slices.ContainsFunc(e.State.Guards, testsConstraint) || slices.ContainsFunc(e.State.Conditions, memory.Condition.NamesKey) {
		isNew := k.bySite[e.At] == nil
		n := k.tell(e.Moment, Remark, e.Value)
		n.Unheard = n.Unheard || isNew
		e.Label(k.listed.Label(n))
	}
}

// hear notes that the remarks in v get out, or that they are in the artifact.
func (k *Result) hear(v *memory.Value, isHeard bool) {
	for n := range k.listed.In(v.Labels) {
		n.inArtifact = n.inArtifact || !isHeard
		n.Unheard = n.inArtifact
	}
}

// remember labels a flag that is set, and a text that is appended, with the inputs that were
// tested on the way. A notice that they lead to is then about those inputs too:
//
//	if s.Format != "" { lossy = true }
//	if lossy { log.Print("simplified") }
func (k *Result) remember(e *interp.Transfer) {
	isText, isFlag := e.To == interp.Appended && e.Value.Has(memory.Alt.IsText), e.Value == k.mem.True
	for _, g := range e.State.Guards {
		if isText || isFlag && testsConstraint(g) {
			if !k.forms.IsVoid(e.State, g.Origin) {
				e.Label(k.mem.Taints.Label(memory.Taint{Origin: g.Origin, How: memory.Mentioned}))
			}
		}
	}
}

func testsConstraint(g interp.Guard) bool { return handle.Constraint(g.Origin) != nil }

// isFlat reports whether the values are only texts, numbers and inputs, or structs of those. What
// holds a map or an encoding is more likely a tool than a remark.
func isFlat(values ...*memory.Value) bool {
	isBuilt := func(a memory.Alt) bool { return a.IsRef() || a.IsFunction() || a.Copied != nil }
	return !slices.ContainsFunc(values, func(v *memory.Value) bool {
		r := v.RecordOrNil()
		return v.Has(isBuilt) || r != nil && slices.ContainsFunc(r.Cells, func(c memory.Cell) bool { return c.Value.RecordOrNil() != nil || c.Value.Has(isBuilt) })
	})
}

// These stand for the keywords of a schema that the code does not name.
const (
	Rest  = "rest"  // in a notice that is given any key of a loop over the schema
	Whole = "whole" // in one that is given the schema
)

// A mention ties a notice to a keyword of a schema, or to a member of a handle.
type mention struct {
	holder *origin.Origin
	name   string
	branch *site.Site // that tests it, or nil if the notice is given it
	// isOneForm is set if the path to the notice has asserted the value's form.
	isOneForm bool
}

// Concerns reports whether the notice is about the keyword or member with that name, in a
// schema or handle that holder accepts.
func (n *Notice) Concerns(name string, holder func(*origin.Origin) bool) bool {
	return n.hasMention(func(m mention) bool { return m.name == name && holder(m.holder) })
}

// ConcernsOtherForms is like [Notice.Concerns], but is false of a notice that runs for only one
// form of the value. This one tells nothing of a list of types:
//
//	if name, ok := s["type"].(string); ok { log.Print(name) }
func (n *Notice) ConcernsOtherForms(name string, holder func(*origin.Origin) bool) bool {
	return n.hasMention(func(m mention) bool { return m.name == name && holder(m.holder) && !m.isOneForm })
}

func (n *Notice) hasMention(ok func(mention) bool) bool {
	return !n.Unheard && slices.ContainsFunc(n.mentions, func(m mention) bool {
		isCertain := m.branch == nil || n.Follows(m.branch)
		return isCertain && ok(m)
	})
}

// IsGiven reports whether the notice is given the key that a step at the site deletes, as in
//
//	for _, key := range unsupported { delete(s, key); log.Print(key) }
func (n *Notice) IsGiven(key string, at *site.Site) bool {
	isInRound := at.Parent.Parent != nil && n.at != nil && n.at.Within(at.Parent)
	return !n.Unheard && isInRound && slices.Contains(n.Words, key)
}

// mention ties n to the keyword or member that an input is. branch is the test of the input that
// n follows, or nil if n is given the input.
func (k *Result) mention(n *Notice, st *interp.State, t memory.Taint, branch *site.Site) {
	o := t.Origin
	n.About = listset.Add(n.About, o)
	if o.Handle == nil || o == o.Handle || k.forms.IsVoid(st, o) {
		return
	}
	add := func(holder *origin.Origin, name string) {
		n.mentions = listset.Add(n.mentions, mention{holder, name, branch, k.forms.IsOneForm(st, o)})
	}
	isItem := o.Step == origin.AnyKey || o.Step == origin.Element
	switch {
	case isItem && !handle.IsSchema(o.Parent):
		add(o.Parent.Parent, standard.Keyword(o.Parent.Name))
	case isItem:
		keys := handle.KeysAt(st, o.Parent)
		if len(keys) == 0 && o.Step == origin.AnyKey {
			add(o.Parent, Rest)
		}
		for _, key := range keys {
			add(o.Parent, standard.Keyword(key))
		}
	case standard.Keyword(o.Name) != "" && handle.IsKeywordEntry(o):
		add(o.Parent, standard.Keyword(o.Name))
	default:
		add(o.Parent, o.Name)
	}
	isObject := slices.Contains(forms.Of(o), standard.JSONObject) && !standard.HoldsNamedSchemas(standard.Keyword(o.Name))
	isSchema := handle.IsWhole(o) || o.Step == origin.Nested || isObject
	isQuoted := t.How.Carries() && !n.isOfFailure
	if isSchema && isQuoted && !k.forms.IsNot(st, o, standard.JSONObject) {
		add(o, Whole)
	}
}
