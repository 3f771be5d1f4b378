package flow

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Limits on the strings that are worked out.
const (
	maxTexts      = 8
	maxTextLength = 400
)

func (m *machine) text(s string, built bool) *value {
	switch {
	case s == "":
		return m.zero
	case s == sym.Hole || len(s) > maxTextLength:
		return m.unknown
	}
	return m.single(atomKey{kind: text, text: strings.ReplaceAll(s, sym.Hole+sym.Hole, sym.Hole), built: built})
}

// concat joins strings. An operand that is one of several built strings counts
// as unknown, which is what stops a path from growing in a loop.
func (m *machine) concat(parts ...*value) *value {
	parts = slices.DeleteFunc(slices.Clone(parts), func(v *value) bool { return v == nil || v == m.zero })
	if len(parts) == 1 {
		return parts[0]
	}
	wholes := []string{""}
	var marks markSet
	for _, part := range parts {
		marks = marks.union(m.taint(part, quotes))
		texts := part.texts()
		if len(texts)*len(wholes) > maxTexts || len(texts) > 1 && part.has(func(a alt) bool { return a.built }) || len(texts) == 0 {
			texts = []string{sym.Hole}
		}
		var longer []string
		for _, whole := range wholes {
			for _, text := range texts {
				longer = append(longer, whole+text)
			}
		}
		wholes = longer
	}
	var result *value
	for _, whole := range wholes {
		result = m.join(result, m.text(whole, true))
	}
	return result.marked(marks)
}

// joined is strings.Join.
func (m *machine) joined(items []item, separator *value) *value {
	var parts []*value
	for i, it := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		if it.many {
			it.val = m.unknown.marked(m.taint(it.val, quotes))
		}
		parts = append(parts, it.val)
	}
	return m.concat(parts...)
}

var verb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*.`)

// formatted is fmt.Sprintf.
func (m *machine) formatted(st *state, format *value, args []item) *value {
	var values []*value
	for _, it := range args {
		values = append(values, it.val)
	}
	formats, other := constantKeys(format)
	if other || len(formats) != 1 || slices.ContainsFunc(args, func(it item) bool { return it.many }) {
		return m.unknown.marked(m.deepTaint(st, quotes, append(values, format)...))
	}
	var parts []*value
	last := 0
	for _, span := range verb.FindAllStringIndex(formats[0], -1) {
		parts = append(parts, m.text(formats[0][last:span[0]], false))
		spec := formats[0][span[0]:span[1]]
		last = span[1]
		switch {
		case spec == "%%":
			parts = append(parts, m.text("%", false))
		case len(values) > 0:
			parts, values = append(parts, m.printed(st, values[0], spec)), values[1:]
		}
	}
	return m.concat(append(parts, m.text(formats[0][last:], false))...).marked(m.deepTaint(st, derives, values...))
}

// printed returns v as the verb prints it.
func (m *machine) printed(st *state, v *value, spec string) *value {
	isString := func(a alt) bool {
		return a.kind == text || a.dyn != nil && a.dyn.id == "string" || a.kind == input && a.origin.Kind == sym.String
	}
	switch {
	case spec == "%T":
		return m.unknown.marked(m.taint(v, probes))
	case spec != "%s" && spec != "%v":
		return m.unknown.marked(m.deepTaint(st, derives, v))
	case v.has(func(a alt) bool { return !isString(a) }):
		return m.unknown.marked(m.deepTaint(st, quotes, v))
	}
	return v.mapAlts(func(a alt) (alt, bool) {
		a.dyn = nil
		return a, true
	})
}

// fold returns the result of a string function on constants, or nil.
func (m *machine) fold(name sym.Name, args []*value) *value {
	test, cut := stringTests[name], stringCuts[name]
	replaces := name == "strings:Replace" || name == "strings:ReplaceAll"
	if test == nil && cut == nil && !replaces || args[0].constant() == nil || args[1].constant() == nil {
		return nil
	}
	s, part := args[0].constant().text, args[1].constant().text
	marks := m.taint(args[0], derives).union(m.taint(args[1], derives))
	switch {
	case test != nil:
		return m.truth(test(s, part)).marked(m.only(marks, ^worded))
	case cut != nil:
		return m.text(cut(s, part), true).marked(marks)
	case part == "" || strings.Count(s, part) != 1:
		return nil
	}
	before, after, _ := strings.Cut(s, part)
	return m.concat(m.text(before, true), args[2], m.text(after, true)).marked(marks)
}

var (
	stringTests = map[sym.Name]func(s, part string) bool{
		"strings:Contains":  strings.Contains,
		"strings:EqualFold": strings.EqualFold,
		"strings:HasPrefix": strings.HasPrefix,
		"strings:HasSuffix": strings.HasSuffix,
	}
	stringCuts = map[sym.Name]func(s, part string) string{
		"strings:TrimPrefix": strings.TrimPrefix,
		"strings:TrimSuffix": strings.TrimSuffix,
	}
)

// alter returns v in another case, or trimmed of cut.
func (m *machine) alter(name sym.Name, v, cut *value) *value {
	var result *value
	for _, a := range v.alts {
		switch f := caseMappings[name]; {
		case a.kind == input:
			a.flags = a.flags&^nonzero | altered
			result = m.join(result, v.with(a))
		case a.kind == zero || a.kind == text && f != nil:
			if a.kind == text {
				a = m.text(f(a.text), a.built).alts[0]
			}
			result = m.join(result, &value{alts: []alt{a}})
		default:
			result = m.join(result, m.unknown)
		}
	}
	if result == nil {
		return m.unknown
	}
	how := derives
	if c := cut.constant(); c != nil && strings.Trim(c.text, ",;| ") == "" {
		how = quotes // a list without its last separator still has every item
	}
	return &value{alts: result.alts, marks: m.taint(&value{marks: v.marks}, how)}
}

var caseMappings = map[sym.Name]func(string) string{
	"strings:ToLower":   strings.ToLower,
	"strings:ToUpper":   strings.ToUpper,
	"strings:TrimSpace": strings.TrimSpace,
}

// recode converts between a string and bytes, which copies them.
func (m *machine) recode(st *state, at *site, v *value) *value {
	if v.has(func(a alt) bool { return a.kind == ref }) {
		return m.unknown.marked(m.deepTaint(st, quotes, v))
	}
	return v.mapAlts(func(a alt) (alt, bool) {
		if a.kind == input {
			a.atom = m.atom(atomKey{kind: input, origin: a.origin, mirror: at})
		}
		return a, true
	})
}

// redacts reports whether v is only ever a stand-in for a hidden value.
func (m *machine) redacts(st *state, v *value) bool {
	redacts := true
	m.walk(st.heap, []*value{v}, func(v *value) {
		redacts = redacts && !v.has(func(a alt) bool {
			return a.kind != ref && a.kind != zero && (a.kind != text || !known.IsRedaction(a.text))
		})
	})
	return redacts
}
