// Package directive parses //adaptlint: comments.
package directive

import (
	"go/ast"
	"slices"
	"strings"
	"unicode"
)

// The verbs.
const (
	Ignore      = "ignore"
	Adapter     = "adapter"
	Helper      = "helper"
	Allow       = "allow"
	Pure        = "pure"
	Handle      = "handle"
	Resolvers   = "resolvers"
	Degradation = "degradation"
)

const prefix = "adaptlint:"

// A Directive is one comment of the form //adaptlint:verb [name,name] [reason].
type Directive struct {
	Comment *ast.Comment
	Verb    string
	Names   []string // the analyzers of ignore, or the capabilities of allow
	Reason  string
	// Spaced is set for "// adaptlint:", which is prose to the Go tools and
	// therefore has no effect.
	Spaced bool
}

// Parse reads c, and reports whether it is meant as a directive.
func Parse(c *ast.Comment) (Directive, bool) {
	body, isLine := strings.CutPrefix(c.Text, "//")
	trimmed := strings.TrimLeftFunc(body, unicode.IsSpace)
	rest, ok := strings.CutPrefix(trimmed, prefix)
	if !isLine || !ok {
		return Directive{}, false
	}
	d := Directive{Comment: c, Spaced: trimmed != body}
	d.Verb, rest = cutWord(rest)
	if d.Spaced && (d.Verb == "" || strings.HasPrefix(body, "\t")) {
		return Directive{}, false // a sentence about adaptlint, or a code block in a doc comment
	}
	rest, _, _ = strings.Cut(" "+rest, " //") // another comment is no reason
	rest = strings.TrimSpace(rest)
	if d.Verb == Ignore || d.Verb == Allow {
		d.Names, rest = cutList(rest)
	}
	d.Reason = rest
	return d, true
}

// cutWord splits text at its first run of white space.
func cutWord(text string) (word, rest string) {
	i := strings.IndexFunc(text, unicode.IsSpace)
	if i < 0 {
		return text, ""
	}
	return text[:i], strings.TrimSpace(text[i:])
}

// cutList takes a comma-separated list off the front of text. A space may
// follow a comma.
func cutList(text string) (names []string, rest string) {
	for more := true; more && text != ""; {
		var word string
		word, text = cutWord(text)
		more = strings.HasSuffix(word, ",")
		names = append(names, strings.FieldsFunc(word, func(r rune) bool { return r == ',' })...)
	}
	return names, text
}

// In returns the effective directives in the groups, any of which may be nil.
func In(groups ...*ast.CommentGroup) []Directive {
	var found []Directive
	for _, group := range groups {
		if group == nil {
			continue
		}
		for _, c := range group.List {
			if d, ok := Parse(c); ok && !d.Spaced {
				found = append(found, d)
			}
		}
	}
	return found
}

// OnSpec returns the directives on the spec of decl that has that doc comment.
func OnSpec(decl *ast.GenDecl, doc *ast.CommentGroup) []Directive {
	if len(decl.Specs) == 1 {
		return In(decl.Doc, doc)
	}
	return In(doc)
}

// Has reports whether one of the directives has the verb.
func Has(directives []Directive, verb string) bool {
	return slices.ContainsFunc(directives, func(d Directive) bool { return d.Verb == verb })
}

// HelperReason returns why a function of an adapter's shape is none, or "" if no directive says so.
func HelperReason(directives []Directive) string {
	for _, d := range directives {
		if d.Verb == Helper {
			return d.Reason
		}
	}
	return ""
}

// Allowed returns the capabilities that the directives declare.
func Allowed(directives []Directive) []string {
	var names []string
	for _, d := range directives {
		if d.Verb == Allow {
			names = append(names, d.Names...)
		}
	}
	return names
}
