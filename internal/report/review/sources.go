package review

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A source is a file of either tree. One that cannot be read is empty.
type source struct {
	lines []string
	decls func() []declaration
}

// A declaration is one at the top level of a file.
type declaration struct {
	function    string // as in "Builder.Build", if it is one
	first, last int    // lines
}

// sources caches files by name.
type sources map[string]*source

func (all sources) get(file string) *source {
	if all[file] == nil {
		data, _ := os.ReadFile(file)
		all[file] = &source{strings.Split(string(data), "\n"), sync.OnceValue(func() []declaration { return declarations(data) })}
	}
	return all[file]
}

func declarations(src []byte) (all []declaration) {
	fset := token.NewFileSet()
	file, _ := parser.ParseFile(fset, "", string(src), parser.SkipObjectResolution) // what does parse is enough
	for _, decl := range file.Decls {
		d := declaration{first: fset.PositionFor(decl.Pos(), false).Line, last: fset.PositionFor(decl.End(), false).Line}
		if fn, ok := decl.(*ast.FuncDecl); ok {
			if d.function = fn.Name.Name; fn.Recv.NumFields() > 0 {
				receiver, _, _ := strings.Cut(strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*"), "[")
				d.function = receiver + "." + d.function
			}
		}
		all = append(all, d)
	}
	return all
}

// text returns the lines from first to last, without regard to their spacing.
func (s *source) text(first, last int) string {
	if first < 1 || first > last || last > len(s.lines) {
		return ""
	}
	return strings.Join(strings.Fields(strings.Join(s.lines[first-1:last], " ")), " ")
}

func (all sources) line(pos result.Position) string {
	return all.get(pos.File).text(pos.Line, pos.Line)
}

// declaration returns the text of the one around pos, or "".
func (all sources) declaration(pos result.Position) string {
	s := all.get(pos.File)
	decls := s.decls()
	if i := sort.Search(len(decls), func(i int) bool { return decls[i].last >= pos.Line }); i < len(decls) {
		return s.text(decls[i].first, decls[i].last)
	}
	return ""
}

// howDeclared says how the function at now differs from that at old, which is
// the zero value if there was none. It returns "" if they are the same.
func (all sources) howDeclared(old, now result.Position) string {
	if old.File == "" {
		return isNew
	} else if all.declaration(old) != all.declaration(now) {
		return isEdited
	}
	return ""
}

// declares reports whether the file has a function or method of that name.
func (all sources) declares(file, name string) bool {
	return slices.ContainsFunc(all.get(file).decls(), func(d declaration) bool { return d.function == name })
}
