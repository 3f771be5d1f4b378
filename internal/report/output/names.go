package output

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// relative returns file as seen from the working directory.
func (v *view) relative(file string) string { return project.Relative(v.Dir, file) }

// paths returns the names as seen from the working directory, sorted.
func (v *view) paths(names []string) []string {
	all := each(names, v.relative)
	slices.Sort(all)
	return all
}

func (v *view) shorten(message string) string { return ShortenPaths(message, v.Dir) }

// ShortenPaths makes the paths in a message that lie below dir relative to it,
// as those of findings are.
func ShortenPaths(message, dir string) string {
	dir += string(filepath.Separator)
	return strings.NewReplacer(" "+dir, " ", "\t"+dir, "\t", "\n"+dir, "\n").Replace(strings.TrimPrefix(message, dir))
}

// inModuleCache returns the path of a dependency's file below the module
// cache, which unlike its full path is the same on every machine.
func (v *view) inModuleCache(file string) (string, bool) {
	_, below, _ := strings.Cut(filepath.ToSlash(file), "/pkg/mod/")
	return below, strings.Contains(below, "@v") && !filepath.IsLocal(project.Relative(v.Root, file))
}

// place returns the file and line of pos for a person to read.
func (v *view) place(pos result.Position) string {
	file, ok := v.inModuleCache(pos.File)
	if !ok {
		file = v.relative(pos.File)
	}
	if pos.Line == 0 {
		return file
	}
	return fmt.Sprintf("%s:%d", file, pos.Line)
}

// name returns the short name of an adapter, unless another has it too.
func (v *view) name(adapter string) string {
	if short := result.ShortName(adapter); v.shortUses[short] <= 1 {
		return short
	}
	return adapter
}

// teller returns the adapter that f's message names, or "". Several adapters may lead
// to a finding, but its message and path are those of only one.
func teller(f result.Finding) string {
	for _, adapter := range f.Adapters {
		// In another package than its own, the message names the adapter's package too.
		if label, _, _ := strings.Cut(f.Message, " "); strings.HasSuffix("."+label, "."+result.BareName(adapter)) {
			return adapter
		}
	}
	return ""
}

// alsoFrom names the adapters that f does not tell of.
func (v *view) alsoFrom(f result.Finding) []string {
	told := teller(f)
	return each(slices.DeleteFunc(slices.Clone(f.Adapters), func(name string) bool { return name == told }), v.name)
}

// stepText says what happens at a step.
func stepText(s result.Step) string { return strings.TrimSpace(s.Func + " " + s.Note) }

// steps returns the path of f, or nothing if it would only repeat the message.
func steps(f result.Finding) []result.Step {
	if len(f.Path) == 1 && f.Path[0].File == f.File && f.Path[0].Line == f.Line {
		return nil
	}
	return f.Path
}
