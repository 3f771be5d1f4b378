package facts

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// Imports is what a package can learn of all that it imports, directly or not.
// A driver may supply its own, which works the answers out when asked. Each
// method returns nil for what it does not know.
type Imports interface {
	code.Program
	// Summary returns a function's summary, and spares the work on its body.
	Summary(sym.Name) *code.Summary
	// IsFirstParty spares the work on a function's summary too.
	IsFirstParty(sym.Name) bool
	// Index returns the imports' indexes, merged.
	Index() Index
}

// An Index is the little that each package tells of itself and of all that it
// imports, unasked. It is never changed once made.
//
// The command makes one only for first-party packages and for those that have
// directives, as it reads no others until a trace enters them. So what depends on
// the bodies of dependencies belongs in an answer of [Imports], and not here.
type Index struct {
	Marks []standard.Mark // sorted
	// Fillers names the listings of the first-party packages that run code at load.
	Fillers []sym.Name // sorted
}

// Merge returns all that the indexes say.
func Merge(indexes ...Index) Index {
	marks := standard.Marks{}
	var fillers []sym.Name
	for _, index := range indexes {
		maps.Copy(marks, index.marks())
		fillers = append(fillers, index.Fillers...)
	}
	slices.Sort(fillers)
	return Index{Marks: sortedMarks(marks), Fillers: slices.Compact(fillers)}
}

func (index Index) marks() standard.Marks {
	marks := standard.Marks{}
	for _, mark := range index.Marks {
		marks[mark] = true
	}
	return marks
}

func sortedMarks(marks standard.Marks) []standard.Mark {
	return slices.SortedFunc(maps.Keys(marks), func(a, b standard.Mark) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Verb, b.Verb))
	})
}

// tables is the [Imports] that the facts of a package's direct imports give.
type tables []*Table

// tablesOf returns the tables of what the files import, by import path. A test's
// imports must not change the result.
func tablesOf(pass *analysis.Pass, files []*ast.File) (all tables) {
	for _, imported := range importsOf(pass.TypesInfo, files) {
		if table := new(Table); pass.ImportPackageFact(imported, table) {
			all = append(all, table)
		}
	}
	return all
}

// importsOf returns what the files import, by import path.
func importsOf(info *types.Info, files []*ast.File) []*types.Package {
	var imports []*types.Package
	for _, file := range files {
		for _, spec := range file.Imports {
			if name := info.PkgNameOf(spec); name != nil {
				imports = append(imports, name.Imported())
			}
		}
	}
	slices.SortFunc(imports, func(a, b *types.Package) int { return strings.Compare(a.Path(), b.Path()) })
	return slices.Compact(imports)
}

func (all tables) IsFirstParty(name sym.Name) bool {
	entry := all.funcEntry(name)
	entry.Body = nil
	f := entry.unpack()
	return f != nil && f.FirstParty
}

func (all tables) Func(name sym.Name) *code.Func { return all.funcEntry(name).unpack() }

func (all tables) Summary(name sym.Name) *code.Summary {
	entry := all.funcEntry(name)
	entry.Body = nil
	if f := entry.unpack(); f != nil {
		return &f.Summary
	}
	return nil
}

func (all tables) Type(name sym.Name) *code.Type {
	entry, ok := all.typeEntry(name)
	if !ok {
		return nil
	}
	t, _ := entry.Type.Unpack() // a damaged type is unknown, and so unproven
	return t
}

func (all tables) Index() Index {
	indexes := make([]Index, len(all))
	for i, table := range all {
		indexes[i] = table.Index
	}
	return Merge(indexes...)
}

// funcEntry returns the fullest, and then the nearest, copy of a function.
func (all tables) funcEntry(name sym.Name) FuncEntry {
	var best FuncEntry
	for _, table := range all {
		entry, ok := find(table.Funcs, name)
		if ok && (best.Name == "" || entry.Body != nil && (best.Body == nil || entry.Hops < best.Hops)) {
			best = entry
		}
	}
	return best
}

func (all tables) typeEntry(name sym.Name) (TypeEntry, bool) {
	for _, table := range all {
		if entry, ok := find(table.Types, name); ok {
			return entry, true
		}
	}
	return TypeEntry{}, false
}
