package notices

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/track/forms"
	"github.com/adaptlint/adaptlint/internal/track/handle"
)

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
