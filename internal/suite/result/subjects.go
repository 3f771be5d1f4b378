package result

import (
	"regexp"
	"slices"

	"github.com/adaptlint/adaptlint/internal/suite/config"
)

// Subjects returns what baselines and reviews count f by: its parts, or else its subject.
func (f Finding) Subjects() []string {
	if len(f.Parts) > 0 {
		return f.Parts
	}
	return []string{f.Subject}
}

// Owners returns the adapters that lead to f, or "" if it belongs to none. Baselines and
// reviews count f once for each, so that a new adapter does not inherit an old one's
// waiver by calling the same helper.
func (f Finding) Owners() []string {
	if len(f.Adapters) == 0 {
		return []string{""}
	}
	return f.Adapters
}

var (
	importDirs = regexp.MustCompile(`([\w.~+-]+/)+`)
	qualifier  = regexp.MustCompile(`^[\w~+-]+\.(v\d+\.)?`)
)

// ShortName turns example.com/x/mcp.Builder.ToMCPTool into mcp.Builder.ToMCPTool.
func ShortName(name string) string { return importDirs.ReplaceAllString(name, "") }

// BareName turns example.com/x/mcp.Builder.ToMCPTool into Builder.ToMCPTool.
func BareName(name string) string { return qualifier.ReplaceAllString(ShortName(name), "") }

// NoPlace follows the name of a lost keyword for which the target has no field.
// That is another fault than to leave a field empty, and has another remedy.
const NoPlace = " (no place)"

// The subjects of these analyzers are paths into the handle, such as "h.Tags".
var aboutHandle = []string{config.NoMutate, config.SlugMeta, config.Degradation}

var handleName = regexp.MustCompile(`^[\pL_][\pL\pN_]*([.\[])`)

// Canonical returns the form in which to compare subjects. It leaves out what an
// adapter calls its handle, so that "h.Tags" and "tool.Tags" are the same.
func Canonical(analyzer, subject string) string {
	if !slices.Contains(aboutHandle, analyzer) {
		return subject
	}
	return handleName.ReplaceAllString(subject, "$1")
}

var step = regexp.MustCompile(`[^.\[]+|\["(?:\\.|[^"\\])*"\]|\[[^\]]*\]`)

// DifferInDepth reports whether two subjects are one thing at two depths of a tree,
// as h.Schema.Title and h.Schema.Items.Title are, or the second is inside the first.
// A statement in a recursive walk reaches many of those, and is one fault.
func DifferInDepth(analyzer, outer, inner string) bool {
	a, b := step.FindAllString(Canonical(analyzer, outer), -1), step.FindAllString(Canonical(analyzer, inner), -1)
	if !slices.Contains(aboutHandle, analyzer) || len(a) == 0 || len(b) == 0 {
		return false
	}
	isInside := len(a) < len(b) && slices.Equal(a, b[:len(a)])
	return isInside || a[0] == b[0] && a[len(a)-1] == b[len(b)-1]
}

// SameFault reports whether f and g are about the same things at the same place.
func (f Finding) SameFault(g Finding) bool {
	return f.Position == g.Position && f.Analyzer == g.Analyzer &&
		slices.EqualFunc(f.Subjects(), g.Subjects(), func(a, b string) bool { return Canonical(f.Analyzer, a) == Canonical(f.Analyzer, b) })
}
