// Package earned has bridges in which no loss is found. Only those pass in which each
// keyword is shown to arrive.
package earned

import (
	"log"
	"maps"
	"strings"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
	StrictSchema      bool
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func ByPrefix(t Source) Function {
	s := map[string]any{}
	for k, v := range t.InputSchema {
		if !strings.HasPrefix(k, "$") { // want `leaves \$defs, \$ref and \$dynamicRef out`
			s[k] = v
		}
	}
	return Function{t.Name, t.Description, s}
}

func ByHarmlessPrefix(t Source) Function {
	s := map[string]any{}
	for k, v := range t.InputSchema {
		if !strings.HasPrefix(k, "x-") && k != "title" {
			s[k] = v
		}
	}
	return Function{t.Name, t.Description, s}
}

// unproven: ByComputedKey
func ByComputedKey(t Source) Function {
	s := map[string]any{}
	for k, v := range t.InputSchema {
		if len(k) < 9 {
			s[k] = v
		}
	}
	return Function{t.Name, t.Description, s}
}

func ByComputedKeyLogged(t Source) Function {
	s := map[string]any{}
	for k, v := range t.InputSchema {
		if len(k) < 9 {
			s[k] = v
		} else {
			log.Print(k)
		}
	}
	return Function{t.Name, t.Description, s}
}

// unproven: DeletesComputedKeys
func DeletesComputedKeys(t Source) Function {
	s := maps.Clone(t.InputSchema)
	maps.DeleteFunc(s, func(k string, _ any) bool { return len(k) > 8 })
	return Function{t.Name, t.Description, s}
}

func rewrite(m map[string]any, without string) map[string]any {
	out := map[string]any{}
	for k, v := range m {
		if without != "" && k == without {
			continue
		}
		if child, ok := v.(map[string]any); ok {
			v = rewrite(child, without)
		}
		out[k] = v
	}
	return out
}

func DeepCopy(t Source) Function { return Function{t.Name, t.Description, rewrite(t.InputSchema, "")} }

// It also takes out an argument that is called title.
//
// unproven: StripsAtAnyDepth
func StripsAtAnyDepth(t Source) Function {
	return Function{t.Name, t.Description, rewrite(t.InputSchema, "title")}
}

type Schema struct {
	Enum             []string
	Minimum, Maximum *float64
	Items            *Schema
	Properties       map[string]*Schema
}

type Typed struct {
	Name, Description string
	InputSchema       *Schema
}

type Wire struct {
	Name, Description string
	Parameters        *Schema
}

func convert(s *Schema, finish func(from, to *Schema)) *Schema {
	if s == nil {
		return nil
	}
	out := &Schema{Items: convert(s.Items, finish), Properties: map[string]*Schema{}}
	for name, p := range s.Properties {
		if p != nil {
			out.Properties[name] = convert(p, finish)
		}
	}
	finish(s, out)
	return out
}

func Whole(t Typed) Wire {
	return Wire{t.Name, t.Description, convert(t.InputSchema, func(from, to *Schema) {
		to.Enum, to.Minimum, to.Maximum = from.Enum, from.Minimum, from.Maximum
	})}
}

// unproven: Swapped
func Swapped(t Typed) Wire {
	return Wire{t.Name, t.Description, convert(t.InputSchema, func(from, to *Schema) {
		to.Enum, to.Minimum, to.Maximum = from.Enum, from.Maximum, from.Minimum
	})}
}

// unproven: Cut
func Cut(t Typed) Wire {
	return Wire{t.Name, t.Description, convert(t.InputSchema, func(from, to *Schema) {
		to.Enum, to.Minimum, to.Maximum = from.Enum[:min(len(from.Enum), 3)], from.Minimum, from.Maximum
	})}
}

// unproven: CutByBreak
func CutByBreak(t Typed) Wire {
	return Wire{t.Name, t.Description, convert(t.InputSchema, func(from, to *Schema) {
		to.Minimum, to.Maximum = from.Minimum, from.Maximum
		for i, value := range from.Enum {
			if i == 3 {
				break
			}
			to.Enum = append(to.Enum, value)
		}
	})}
}
