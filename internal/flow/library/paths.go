package library

import (
	"path"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file works out which files a call opens.

func (c *Call) opened() sym.ParamSet {
	if c.API.Detail == known.FilePath {
		return c.Behaviour.Opens | sym.ParamAt(c.API.DetailArg)
	}
	return c.Behaviour.Opens
}

// paths returns the paths that the call may open, with holes for what is not known.
// A name that is not the first argument is also taken to lie in the folder that the
// first is or holds, as in fs.ReadFile(os.DirFS(dir), name).
func (c *Call) paths() (paths []string) {
	for i, arg := range c.Args {
		if !c.opened().Has(i) {
			continue
		}
		names := c.spellings(arg)
		paths = append(paths, names...)
		if i == 0 {
			continue
		}
		for _, folder := range c.Mem.Join(c.Args[0], c.Mem.Held(c.State.Heap, c.Args[0])).Filter(memory.Alt.IsText).Texts() {
			for _, name := range names {
				paths = append(paths, folder+"/"+name)
			}
		}
	}
	return paths
}

// spellings returns the strings that v, or an element of it, may be. Of one that
// was computed beyond recognition, it returns the constants that went into it.
func (c *Call) spellings(v *memory.Value) []string {
	if v.Has(memory.Alt.IsRef) {
		v = c.Mem.AnyElement(c.State.Heap, v)
	}
	texts := v.Texts()
	if v.Has(memory.Alt.IsUnknown) || v.Has(memory.Alt.IsInput) {
		pieces := slices.Collect(c.Mem.Literals.In(v.Labels))
		texts = slices.Concat(texts, pieces, []string{path.Join(pieces...)})
	}
	return texts
}

// folder returns the path that a result may be the root of, or nil.
func (c *Call) folder() *memory.Value {
	var folder *memory.Value
	for _, path := range c.Paths {
		folder = c.Mem.Join(folder, c.Mem.Text(path, true))
	}
	return folder
}
