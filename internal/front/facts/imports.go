package facts

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/pack"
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

// An Index is what importers must know of a package and of all that it imports, and
// cannot look up by name. It is never changed once made.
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
func Merge(indexes ...Index) (all Index) {
	for _, index := range indexes {
		all.Marks, all.Fillers = append(all.Marks, index.Marks...), append(all.Fillers, index.Fillers...)
	}
	slices.SortFunc(all.Marks, func(a, b standard.Mark) int { return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Verb, b.Verb)) })
	slices.Sort(all.Fillers)
	return Index{slices.Compact(all.Marks), slices.Compact(all.Fillers)}
}

func (index Index) marks() standard.Marks {
	marks := standard.Marks{}
	for _, mark := range index.Marks {
		marks[mark] = true
	}
	return marks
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

func (all tables) Func(name sym.Name) *code.Func { return all.funcEntry(name).unpack() }

// withoutBody is Func without the cost of unpacking the body.
func (all tables) withoutBody(name sym.Name) *code.Func {
	entry := all.funcEntry(name)
	entry.Body = nil
	return entry.unpack()
}

func (all tables) IsFirstParty(name sym.Name) bool {
	f := all.withoutBody(name)
	return f != nil && f.FirstParty
}

func (all tables) Summary(name sym.Name) *code.Summary {
	if f := all.withoutBody(name); f != nil {
		return &f.Summary
	}
	return nil
}

func (all tables) Type(name sym.Name) *code.Type {
	packed := all.packedType(name)
	if packed == nil {
		return nil
	}
	t, _ := packed.Unpack() // a damaged type is unknown, and so unproven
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
func (all tables) funcEntry(name sym.Name) (best FuncEntry) {
	for _, table := range all {
		if i, ok := slices.BinarySearchFunc(table.Funcs, name, FuncEntry.compare); ok {
			if entry := table.Funcs[i]; best.Name == "" || entry.Body != nil && (best.Body == nil || entry.Hops < best.Hops) {
				best = entry
			}
		}
	}
	return best
}

// packedType returns the first copy of a type, or nil.
func (all tables) packedType(name sym.Name) pack.Packed[code.Type] {
	for _, table := range all {
		if i, ok := slices.BinarySearchFunc(table.Types, name, TypeEntry.compare); ok {
			return table.Types[i].Type
		}
	}
	return nil
}
