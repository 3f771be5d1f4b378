// Package naming decides whether a degradation speaks of a keyword that was lost.
package naming

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A Place is a keyword at one place in a schema.
type Place struct {
	Keyword string
	Path    tooljson.Path
	Beside  []string // the other keywords there
}

// steps returns the path as people write it: a property's name, or else the keyword.
func (p Place) steps() (steps []string) {
	for _, step := range p.Path {
		if step.Keyword == "properties" {
			steps = append(steps, step.Name)
		} else {
			steps = append(steps, step.Keyword)
		}
	}
	return steps
}

// Field returns the usual name for the keyword in a degradation, such
// as "input.value.format". The side is "input" or "output".
func (p Place) Field(side string) string {
	return strings.Join(slices.Concat([]string{side}, p.steps(), []string{p.Keyword}), ".")
}

// NamedBy reports whether a degradation speaks of the keyword. Its
// field may be a path in any notation to the keyword, to the property that has
// it, or to something around that. One that names only the schema as a whole
// must give the keyword in its reason, unless the whole schema is gone.
func (p Place) NamedBy(side, field, reason string, gone bool) bool {
	path := p.steps()
	steps := words(field)
	if len(steps) > 0 && sides.MatchString(steps[0]) && !strings.HasPrefix(steps[0], side) {
		return false
	}
	whole := len(steps) > 0
	steps = slices.DeleteFunc(steps, wholeSchema.MatchString)
	keyword := strings.Join(words(p.Keyword), "")
	if len(steps) == 0 {
		return whole && (gone || slices.Contains(words(reason), keyword))
	}
	if slices.Contains(steps, keyword) {
		return true
	}
	last := steps[len(steps)-1]
	if len(path) > 0 {
		return slices.Contains(steps, path[len(path)-1]) || slices.Contains(path, last) ||
			keyword == "ref" && (slices.Contains(steps, "defs") || slices.Contains(steps, "definitions"))
	}
	// At the root, a keyword also falls with one that it depends on.
	return slices.Contains(words(strings.Join(p.Beside, " ")), last)
}

var (
	sides       = regexp.MustCompile(`^(input|output)(schema)?$`)
	wholeSchema = regexp.MustCompile(`^(input|output|(input|output)?schema|parameters)$`)
	word        = regexp.MustCompile(`[\pL\pN]+`)
)

// words splits a path or a sentence into lower-case words.
func words(text string) []string {
	return word.FindAllString(strings.ToLower(text), -1)
}
