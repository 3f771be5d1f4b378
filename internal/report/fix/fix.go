// Package fix applies suggested fixes to source files.
package fix

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"slices"
	"sort"

	"github.com/adaptlint/adaptlint/internal/report/rewrite"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A Change is a file before and after its fixes.
type Change struct {
	File     string
	Old, New []byte
}

// Write makes the changes. Each file gets all of its own, or none.
func Write(changes []Change) error {
	var files []rewrite.File
	for _, c := range changes {
		files = append(files, rewrite.File{Name: c.File, Data: c.New})
	}
	return rewrite.Files(files...)
}

// A source is a file and the edits accepted for it.
type source struct {
	content   []byte
	generated bool
	edits     []result.Edit // sorted; none overlaps another, so their ends are sorted too
}

// touching returns the accepted edits that overlap or adjoin e.
func (s *source) touching(e result.Edit) []result.Edit {
	from := sort.Search(len(s.edits), func(i int) bool { return s.edits[i].End >= e.Start })
	to := sort.Search(len(s.edits), func(i int) bool { return s.edits[i].Start > e.End })
	return s.edits[from:to]
}

// accept puts e after any other insertion at the same place.
func (s *source) accept(e result.Edit) {
	i := sort.Search(len(s.edits), func(i int) bool { return cmp.Or(s.edits[i].Start-e.Start, s.edits[i].End-e.End) > 0 })
	s.edits = slices.Insert(s.edits, i, e)
}

// Plan returns the changes that the fixes make, sorted by file, and how many
// fixes they hold. As go vet does, it leaves out a fix that overlaps an earlier
// one or edits a generated file.
func Plan(fixes []result.Fix) (changes []Change, applied int, err error) {
	p := make(planner)
	for _, fix := range fixes {
		ok, err := p.add(fix)
		if err != nil {
			return nil, 0, err
		}
		if ok {
			applied++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p)) {
		src := p[name]
		if len(src.edits) == 0 {
			continue
		}
		fixed, err := src.apply()
		if err != nil {
			return nil, 0, fmt.Errorf("internal error: the fixes would break %s: %w", name, err)
		}
		changes = append(changes, Change{name, src.content, fixed})
	}
	return changes, applied, nil
}

// A planner holds the sources by file name.
type planner map[string]*source

// add accepts all of the fix's edits, or none.
func (p planner) add(fix result.Fix) (ok bool, err error) {
	pending := make(map[*source][]result.Edit)
	for _, e := range fix.Edits {
		src, err := p.read(e.File, e.FileSize)
		if err != nil {
			return false, err
		}
		conflicts := func(other result.Edit) bool { return e != other && e.Start < other.End && other.Start < e.End }
		if src.generated || slices.ContainsFunc(src.touching(e), conflicts) {
			return false, nil
		}
		if !slices.Contains(src.touching(e), e) { // two fixes may add the same import
			pending[src] = append(pending[src], e)
		}
	}
	for src, edits := range pending {
		for _, e := range edits {
			src.accept(e)
		}
	}
	return true, nil
}

func (p planner) read(name string, size int) (*source, error) {
	if src := p[name]; src != nil {
		return src, nil
	}
	content, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	header, err := parser.ParseFile(token.NewFileSet(), "", content, parser.PackageClauseOnly|parser.ParseComments)
	if err != nil || len(content) != size {
		return nil, fmt.Errorf("%s changed while it was being checked; nothing was fixed", name)
	}
	src := &source{content: content, generated: ast.IsGenerated(header)}
	p[name] = src
	return src, nil
}

// apply returns the edited content, formatted, with its old line endings.
func (s *source) apply() ([]byte, error) {
	var edited []byte
	last := 0
	for _, e := range s.edits {
		edited = append(append(edited, s.content[last:e.Start]...), e.NewText...)
		last = e.End
	}
	formatted, err := format.Source(append(edited, s.content[last:]...))
	if first, _, _ := bytes.Cut(s.content, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		formatted = bytes.ReplaceAll(formatted, []byte("\n"), []byte("\r\n"))
	}
	return formatted, err
}
