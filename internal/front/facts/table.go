package facts

import (
	"cmp"
	"fmt"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/pack"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Table is the package fact: all that the package's API reaches, sorted by
// name. Each entry is packed by itself, so an importer pays for those it reads.
type Table struct {
	Funcs []FuncEntry
	Types []TypeEntry
	Index Index
}

// A FuncEntry is a function, and how many imports away it was declared.
type FuncEntry struct {
	Name sym.Name
	Hops int
	Func pack.Packed[code.Func] // without its name and body
	Body pack.Packed[code.Body] // nil if only the summary travels
}

// A TypeEntry is a type.
type TypeEntry struct {
	Name sym.Name
	Type pack.Packed[code.Type]
}

// AFact implements [analysis.Fact].
func (*Table) AFact() {}

func (t *Table) String() string {
	return fmt.Sprintf("%d functions, %d types", len(t.Funcs), len(t.Types))
}

func entryOf(f code.Func) FuncEntry {
	entry := FuncEntry{Name: f.Name}
	if f.Body != nil {
		entry.Body = pack.Of(f.Body)
	}
	f.Name, f.Body = "", nil
	entry.Func = pack.Of(&f)
	return entry
}

// unpack returns nil for an empty or damaged entry. A call of it is unproven.
func (e FuncEntry) unpack() *code.Func {
	if e.Name == "" {
		return nil
	}
	f, err := e.Func.Unpack()
	if err == nil && e.Body != nil {
		f.Body, err = e.Body.Unpack()
	}
	if err != nil {
		return nil
	}
	f.Name = e.Name
	return f
}

func (e FuncEntry) compare(name sym.Name) int { return cmp.Compare(e.Name, name) }
func (e TypeEntry) compare(name sym.Name) int { return cmp.Compare(e.Name, name) }
