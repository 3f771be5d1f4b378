package load

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/rogpeppe/go-internal/cache"

	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/front/pack"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Cache keeps results from run to run. Several runs may share one. It only
// ever saves time, so whatever goes wrong with it is a miss, and a nil *Cache is
// one that keeps nothing.
type Cache struct {
	store   *cache.Cache
	program string // only the build of adaptlint that wrote an entry can read it
}

// OpenCache returns the cache in dir, or nil if dir is empty or cannot hold one.
func OpenCache(dir string) *Cache {
	if dir == "" || os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	store, err := cache.Open(dir)
	if err != nil {
		return nil
	}
	program, err := toolchain.ProgramID()
	if err != nil {
		return nil
	}
	return &Cache{store, program}
}

// Trim removes, once a day, the entries that have gone unused for five days.
func (c *Cache) Trim() {
	if c != nil {
		_ = c.store.Trim()
	}
}

func (c *Cache) id(n *node, kind string) cache.ActionID {
	return sha256.Sum256(fmt.Appendf(nil, "%s %x %s", c.program, n.key, kind))
}

// An entry is a value in which each file is named by a package and a path from
// there, so that it holds in another checkout, or with another module cache.
type entry[T any] struct {
	Value pack.Packed[T]
	// Dir, unless it is empty, is the only directory of the package for which the
	// value holds, as it has a path that cannot be moved.
	Dir string
}

// fileField is the name of the fields that hold a file's name, in code and in results.
const fileField = "File"

// inPackage separates an import path from a relative file name. No path contains it.
const inPackage = "\x00"

// put stores what has been worked out about a package.
func put[T any](w *walk, n *node, kind string, value *T) {
	if w.Cache == nil || w.edited.Load() || w.needsCgo.Load() {
		return
	}
	var e entry[T]
	e.Value = pack.Rewritten(value, func(field, text string) string {
		if !filepath.IsAbs(text) {
			return text
		}
		if field == fileField {
			for dir := range project.Ancestors(filepath.Dir(text)) {
				if home := w.byDir[dir]; home != nil {
					return home.Path + inPackage + text[len(dir):]
				}
			}
		}
		if field == fileField || strings.HasPrefix(text, n.Dir) {
			e.Dir = n.Dir
		}
		return text
	})
	_ = w.Cache.store.PutBytes(w.Cache.id(n, kind), pack.Of(&e))
}

// get returns what put stored, or nil.
func get[T any](w *walk, n *node, kind string) *T {
	if w.Cache == nil {
		return nil
	}
	data, _, err := w.Cache.store.GetBytes(w.Cache.id(n, kind)) // which checks their digest
	if err != nil {
		return nil
	}
	e, err := pack.Packed[entry[T]](data).Unpack()
	if err != nil || e.Dir != "" && e.Dir != n.Dir {
		return nil
	}
	placed := true
	value, _ := e.Value.UnpackRewritten(func(field, text string) string {
		path, rest, ok := strings.Cut(text, inPackage)
		if field != fileField || !ok {
			return text
		}
		if home := w.graph.ByPath[path]; home != nil {
			return home.Dir + rest
		}
		placed = false
		return text
	})
	if !placed {
		return nil
	}
	return value
}
