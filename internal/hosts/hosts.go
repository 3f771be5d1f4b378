// Package hosts says what each host refuses in a tool's definition, and how to
// tell which host a definition is meant for.
//
// All that is particular to a host is in table.go, with the source of each rule.
// Only what a host documents, or what a public bug report shows, is a rule: where
// it is uncertain, the host is taken to accept.
package hosts

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Host is an API that takes tool definitions, in one of its modes.
type Host struct {
	Name    string // as for the flag -host
	Title   string // as messages call it
	Dialect Dialect
	// Lenient is set if it reads null as absent, and does not validate schemas.
	Lenient bool

	// A mode has the rules of the host that it is a mode of, and its own.
	modeOf string
	strict bool
	rules  []rule
	signs  signs
}

// A Dialect is a language of schemas.
type Dialect int

const (
	// JSONSchema is JSON Schema, of any draft.
	JSONSchema Dialect = iota
	// OpenAPI is the schema object of OpenAPI 3.0, and Google's variant of it.
	OpenAPI
)

// Unknown stands for a host that is not evident. It refuses only what all hosts do.
var Unknown = &Host{Title: "every host"}

// Names lists the hosts.
func Names() (names []string) {
	for _, h := range table {
		names = append(names, h.Name)
	}
	return names
}

// Named returns the host of that name.
func Named(name string) (*Host, error) {
	if i := slices.IndexFunc(table, func(h *Host) bool { return h.Name == name }); i >= 0 {
		return table[i], nil
	}
	return nil, fmt.Errorf("unknown host %q; want one of %s", name, strings.Join(Names(), ", "))
}

// Strict returns the host as it treats a tool that is marked strict.
func (h *Host) Strict() *Host {
	if i := slices.IndexFunc(table, func(mode *Host) bool { return mode.strict && mode.modeOf == h.Name }); i >= 0 {
		return table[i]
	}
	return h
}

// IsStrict reports whether h is the strict mode of a host.
func (h *Host) IsStrict() bool { return h.strict }

func (h *Host) allRules() []rule {
	if base, err := Named(h.modeOf); err == nil {
		return slices.Concat(base.rules, h.rules)
	}
	return h.rules
}

// Refuses reports whether the host refuses the keyword whatever its value: at the
// root of a tool's schema, or else in the schemas within that.
func (h *Host) Refuses(keyword string, atRoot bool) bool {
	return slices.ContainsFunc(h.allRules(), func(r rule) bool {
		return r.scope.covers(atRoot) && slices.Contains(r.keywords, keyword)
	})
}

// TakesBare reports whether the host accepts the schema {} or, if typed is set, {"type":"object"}.
func (h *Host) TakesBare(typed bool) bool {
	schema := `{}`
	if typed {
		schema = `{"type":"object"}`
	}
	return len(h.Check(tooljson.Tool{Name: "tool", Description: "A tool.", InputSchema: []byte(schema)})) == 0
}

// NeedsSchema reports whether the host refuses a tool that has no input schema.
func (h *Host) NeedsSchema() bool {
	return slices.ContainsFunc(h.allRules(), func(r rule) bool { return r.what == noSchema.what })
}

// A Violation is one place where a tool breaks one rule.
type Violation struct {
	// Rule names what is refused, as in "an array without items".
	Rule   string
	Remedy string
	Source string
	// Member is the part of the tool that is at fault, by its key in a [tooljson.Tool].
	Member string
	// Path and Keyword give the place in the input schema, if the fault has one.
	Path    tooljson.Path
	Keyword string
	// Rewrite is set if the rule is one that whoever turns strict mode on must
	// meet by rewriting the schema, as hardly any schema meets it as it stands.
	Rewrite bool
	// Dropped is set if the host does not refuse the tool, but ignores the keyword.
	Dropped bool
}

// Check returns all that the host refuses in the tool. It leaves out what makes the
// schema invalid for any host.
func (h *Host) Check(tool tooljson.Tool) (found []Violation) {
	rules := h.allRules()
	add := func(r rule, member string, path tooljson.Path, keyword string) {
		found = append(found, Violation{r.what, r.remedy, r.source, member, path, keyword, r.rewrite, r.drops})
	}
	for _, r := range rules {
		if r.tool != nil && r.tool(tool) {
			add(r, r.member, nil, "")
		}
	}
	root := tooljson.Decode(tool.InputSchema)
	for path, schema := range tooljson.Walk(root) {
		for _, r := range rules {
			if r.schema == nil || !r.scope.covers(len(path) == 0) {
				continue
			}
			for _, keyword := range r.schema(node{schema, path, root}) {
				add(r, inputSchema, path, keyword)
			}
		}
	}
	return found
}
