// Package handle says what the parts of a handle mean: which is a member, a
// constraint or the slug. The other trackers, and the rules, speak in its terms.
package handle

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
)

// IsMember reports whether o is a field or getter of a handle, promoted or not.
func IsMember(o *origin.Origin) bool {
	if o.Handle == nil || o == o.Handle || !isNamed(o) {
		return false
	}
	p := o.Parent
	for p != o.Handle && p.Embedded && !standard.MemberOf(p.Name).Constrains() {
		p = p.Parent
	}
	return p == o.Handle
}

// isNamed reports whether o is a field or getter, or the schema of a tool that is a map.
func isNamed(o *origin.Origin) bool {
	return o.Step == origin.Field || o.Step == origin.Getter || o.Apart
}

// IsInputSchema reports whether o, which may be nil, is named like a tool's input schema.
func IsInputSchema(o *origin.Origin) bool {
	return o != nil && standard.MemberOf(o.Name) == standard.InputSchema
}

// IsWhole reports whether o is all of a schema or of another constraint, and no part of one.
func IsWhole(o *origin.Origin) bool { return o == Constraint(o) }

// Constraint returns the handle's schema, gate or annotations that o is or is
// part of, or nil.
func Constraint(o *origin.Origin) *origin.Origin {
	var outermost *origin.Origin
	for p := o; o.Handle != nil && p != o.Handle; p = p.Parent {
		if isNamed(p) && standard.MemberOf(p.Name).Constrains() {
			outermost = p
		}
	}
	return outermost
}

// IsKeywordEntry reports whether o is in a schema, and is no property that happens
// to be called "format".
func IsKeywordEntry(o *origin.Origin) bool {
	return Constraint(o) != nil && !standard.HoldsNamedSchemas(standard.Keyword(o.Parent.Name))
}

// IsSchema reports whether o, a part of a constraint, may be a schema. It is none if it is the
// value of a keyword such as required or properties.
func IsSchema(o *origin.Origin) bool {
	keyword := standard.Keyword(o.Name)
	return keyword == "" || standard.HoldsSubschema(keyword)
}

// IsRoot reports whether o, a part of a constraint, is the whole schema and not one inside it.
func IsRoot(o *origin.Origin) bool {
	for whole := Constraint(o); o != whole; o = o.Parent {
		if o.Step != origin.Field && o.Step != origin.Getter || standard.Keyword(o.Name) != "" {
			return false
		}
	}
	return true
}

// KeysAt returns the keys that a loop over the map may be at, if the path has found them out.
func KeysAt(st *interp.State, over *origin.Origin) (keys []string) {
	for _, c := range st.Conditions {
		if c.NamesKey() && c.Origin.Parent == over {
			keys = append(keys, c.Const.Text)
		}
	}
	return keys
}

// Slugs maps each parameter that holds handles to the name of the member that
// identifies one.
type Slugs map[*origin.Origin]string

// Is reports whether o is the member that identifies its handle.
func (s Slugs) Is(o *origin.Origin) bool {
	return IsMember(o) && o.Name != "" && strings.EqualFold(o.Name, s[o.Root()])
}

// KeywordOf returns the keyword that a field of the struct t holds, by its key in JSON or
// else its name, or "". For the key of a map, t is nil.
func KeywordOf(t *code.Type, field string) string {
	if t != nil {
		if i := slices.IndexFunc(t.Keywords, func(k standard.KeywordField) bool { return k.Field == field }); i >= 0 {
			return t.Keywords[i].Keyword
		}
	}
	return standard.Keyword(field)
}

// PresetType returns the schema type that a guard returns when its test fails, or "".
func PresetType(guard code.Switch) string {
	if i := slices.IndexFunc(guard.Presets, func(p code.Preset) bool { return strings.EqualFold(p.Name, "type") }); i >= 0 {
		return guard.Presets[i].Value
	}
	return ""
}

// Translates reports whether s can translate a constraint. Any switch can, but a guard only
// if it presets a type.
func Translates(s code.Switch) bool { return len(s.Presets) == 0 || PresetType(s) != "" }
