package subject

import (
	"fmt"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func (s *Set) isSecretSource(fn sym.Name) bool { return Lists(s.Config.SecretSources, fn) }

// Lists reports whether a setting names the function, its type or its package.
func Lists(setting []string, fn sym.Name) bool {
	return slices.ContainsFunc(setting, func(listed string) bool {
		return slices.ContainsFunc([]sym.Name{fn, known.Canonical(fn)}, func(fn sym.Name) bool {
			path, _ := fn.Split()
			return listed == path || listed == fn.String() || strings.HasPrefix(fn.String(), listed+".") && len(listed) > len(path)
		})
	})
}

// readMarks adds the types that the settings list to those that directives mark.
func (s *Set) readMarks(pkg *types.Package) error {
	s.marks = maps.Clone(s.Code.Marks)
	for _, list := range []struct {
		key, verb string
		names     []string
	}{{"handles", directive.Handle, s.Config.Handles}, {"resolvers", directive.Resolvers, s.Config.Resolvers}} {
		for _, listed := range list.names {
			dot := strings.LastIndexByte(listed, '.')
			if dot < 0 {
				return fmt.Errorf("settings: %s: %q is not of the form import/path.Name", list.key, listed)
			}
			path, name := listed[:dot], listed[dot+1:]
			for _, home := range append([]*types.Package{pkg}, pkg.Imports()...) {
				if home.Path() != path || home != pkg && !token.IsExported(name) {
					continue
				}
				typ, ok := home.Scope().Lookup(name).(*types.TypeName)
				if !ok {
					return fmt.Errorf("settings: %s: package %s has no type %s", list.key, path, name)
				}
				if named := sym.Named(typ.Type()); named != nil {
					s.marks[standard.Mark{Type: sym.NameOf(named.Obj()), Verb: list.verb}] = true // through an alias
				}
			}
			s.marks[standard.Mark{Type: sym.Name(path + ":" + name), Verb: list.verb}] = true
		}
	}
	return nil
}

// checkListed fails if a setting names a function or method that pkg, or one of
// its imports, ought to have and lacks. A misspelt name would match nothing.
func checkListed(pkg *types.Package, key string, setting []string) error {
	visible := append([]*types.Package{pkg}, pkg.Imports()...)
	for _, listed := range setting {
		// The last element of a path may have a dot too, so the longest path wins.
		var home *types.Package
		for _, p := range visible {
			if strings.HasPrefix(listed+".", p.Path()+".") && (home == nil || len(p.Path()) > len(home.Path())) {
				home = p
			}
		}
		if home == nil || listed == home.Path() {
			continue
		}
		member := listed[len(home.Path())+1:]
		name, method, isMethod := strings.Cut(member, ".")
		if strings.Contains(member, "/") || home != pkg && !token.IsExported(name) {
			continue // another package's, or hidden from importers
		}
		obj := home.Scope().Lookup(name)
		if obj != nil && isMethod {
			obj, _, _ = types.LookupFieldOrMethod(obj.Type(), true, home, method)
		}
		if obj == nil {
			return fmt.Errorf("settings: %s: package %s has no %s", key, home.Path(), member)
		}
	}
	return nil
}
