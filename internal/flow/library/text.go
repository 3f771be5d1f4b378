package library

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// text returns the result of a function that builds or tests a string, or nil if
// the call is of none, or nothing can be worked out.
func (c *Call) text() *memory.Value {
	m, x, y := c.Mem, c.Arg(0), c.Arg(1)
	switch c.Name {
	case "strings:Join":
		return c.joined(c.elements(x), y)
	case "path:Join", "path/filepath:Join":
		return c.joined(c.elements(x), m.Text("/", false))
	case "fmt:Sprintf":
		labels := c.callHooks()
		return c.formatted(x, c.elements(y)).Labelled(labels)
	case "fmt:Sprint":
		labels := c.callHooks()
		items := c.elements(x)
		for i, it := range items {
			items[i].Value = c.printed(it.Value, "%v")
		}
		return c.joined(items, nil).Labelled(labels)
	}
	if folded := c.fold(); folded != nil {
		return folded
	}
	if known.Alters(c.Name) && x != nil {
		c.callHooks() // as of TrimFunc
		return c.alter(x, y)
	}
	return nil
}

// joined is strings.Join.
func (c *Call) joined(items []memory.Item, separator *memory.Value) *memory.Value {
	var parts []*memory.Value
	for i, it := range items {
		if i > 0 {
			parts = append(parts, separator)
		}
		if it.Many {
			it.Value = c.Mem.Unknown.Labelled(c.Mem.Taint(it.Value, memory.Verbatim))
		}
		parts = append(parts, it.Value)
	}
	return c.Mem.Concat(parts...)
}

var verb = regexp.MustCompile(`%[-+# 0-9.*\[\]]*.`)

// formatted is fmt.Sprintf.
func (c *Call) formatted(format *memory.Value, args []memory.Item) *memory.Value {
	m := c.Mem
	var values []*memory.Value
	for _, it := range args {
		values = append(values, it.Value)
	}
	formats, other := format.Constants()
	if other || len(formats) != 1 || slices.ContainsFunc(args, func(it memory.Item) bool { return it.Many }) {
		return m.Unknown.Labelled(c.taint(memory.Verbatim, append(values, format)...))
	}
	var parts []*memory.Value
	last := 0
	for _, span := range verb.FindAllStringIndex(formats[0], -1) {
		parts = append(parts, m.Text(formats[0][last:span[0]], false))
		spec := formats[0][span[0]:span[1]]
		last = span[1]
		switch {
		case spec == "%%":
			parts = append(parts, m.Text("%", false))
		case len(values) > 0:
			parts, values = append(parts, c.printed(values[0], spec)), values[1:]
		}
	}
	return m.Concat(append(parts, m.Text(formats[0][last:], false))...).Labelled(c.taint(memory.Derived, values...))
}

// printed returns v as the verb prints it.
func (c *Call) printed(v *memory.Value, spec string) *memory.Value {
	isString := func(a memory.Alt) bool {
		boxed := a.InInterface() && a.Dynamic.ID == "string"
		return boxed || a.IsText() || a.IsInput() && a.Origin.Kind == sym.String
	}
	switch {
	case spec == "%T":
		return c.Mem.Unknown.Labelled(c.Mem.Taint(v, memory.Mentioned))
	case spec != "%s" && spec != "%v":
		return c.Mem.Unknown.Labelled(c.taint(memory.Derived, v))
	case !v.All(isString):
		return c.Mem.Unknown.Labelled(c.taint(memory.Verbatim, v))
	}
	return v.MapAlts(func(a memory.Alt) (memory.Alt, bool) {
		a.Dynamic = nil
		return a, true
	})
}

// fold returns the result of a string function on constants, or nil.
func (c *Call) fold() *memory.Value {
	m, x, y := c.Mem, c.Arg(0), c.Arg(1)
	test, cut := known.PartTests[c.Name], stringCuts[c.Name]
	if c.Name == "strings:EqualFold" {
		test = strings.EqualFold
	}
	folds := test != nil || cut != nil || c.Name == "strings:Replace" || c.Name == "strings:ReplaceAll"
	if !folds || x.Constant() == nil || y.Constant() == nil {
		return nil
	}
	s, part := x.Constant().Text, y.Constant().Text
	labels := m.Taint(x, memory.Derived).Union(m.Taint(y, memory.Derived))
	switch {
	case test != nil:
		return m.Bool(test(s, part)).Labelled(m.Literals.Without(labels))
	case cut != nil:
		return m.Text(cut(s, part), true).Labelled(labels)
	case part == "" || strings.Count(s, part) != 1:
		return nil
	}
	before, after, _ := strings.Cut(s, part)
	return m.Concat(m.Text(before, true), c.Arg(2), m.Text(after, true)).Labelled(labels)
}

var (
	stringCuts = map[sym.Name]func(s, part string) string{
		"strings:TrimPrefix": strings.TrimPrefix,
		"strings:TrimSuffix": strings.TrimSuffix,
	}
	caseMappings = map[sym.Name]func(string) string{
		"strings:ToLower":   strings.ToLower,
		"strings:ToUpper":   strings.ToUpper,
		"strings:TrimSpace": strings.TrimSpace,
	}
)

// alter returns v in another case, or trimmed of cut.
func (c *Call) alter(v, cut *memory.Value) *memory.Value {
	m := c.Mem
	var result *memory.Value
	for _, a := range v.Alts {
		switch f := caseMappings[c.Name]; {
		case a.IsInput():
			a.Flags = a.Flags&^memory.NonZero | memory.Altered
		case a.IsText() && f != nil:
			a = m.Text(f(a.Text), a.Built).Alts[0]
		case !a.IsZeroAtom():
			a = m.Unknown.Alts[0]
		}
		result = m.Join(result, memory.Just(a))
	}
	if result == nil {
		return m.Unknown
	}
	how := memory.Derived
	if k := cut.Constant(); k != nil && strings.Trim(k.Text, ",;| ") == "" {
		how = memory.Verbatim // a list without its last separator still has every item
	}
	return result.Relabelled(m.Weaken(v.Labels, how))
}
