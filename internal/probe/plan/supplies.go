package plan

import (
	"go/constant"
	"go/types"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// supplies are what reflection cannot make for itself, for all the calls of a package.
type supplies struct {
	*planner
	interfaces   []types.Type
	constructors []*types.Func
	spellings    map[string]map[string]string
}

func (p *planner) supplies() *supplies {
	s := &supplies{planner: p, spellings: map[string]map[string]string{}}
	for _, c := range p.calls {
		for _, r := range c.routes {
			for _, t := range append(slices.Clip(r.through), r.source) {
				s.addInterface(t)
			}
			s.forSource(r.source, map[types.Type]bool{})
			for _, step := range r.steps {
				if step.typ != nil {
					s.forArgument(step.typ, c.uses, 0)
				}
			}
		}
		for _, param := range sym.Params(c.signature) {
			s.forArgument(param.Type(), c.uses, 0)
		}
		for _, typed := range c.typed {
			s.forSource(typed, map[types.Type]bool{})
		}
	}
	return s
}

func (s *supplies) addInterface(t types.Type) bool {
	iface, ok := t.Underlying().(*types.Interface)
	if !ok || iface.NumMethods() == 0 || sym.IsContext(t) || sym.IsError(t) || !s.code.canName(t) {
		return false
	}
	s.interfaces = appendType(s.interfaces, t)
	return true
}

// forArgument adds what it takes to give the used parts of a value of the type a value.
func (s *supplies) forArgument(t types.Type, uses []string, depth int) {
	const maxDepth = 5
	if depth > maxDepth {
		return
	}
	if element := sym.Element(sym.Deref(t)); element != nil {
		s.forArgument(element, uses, depth+1)
		return
	}
	switch u := sym.Deref(t).Underlying().(type) {
	case *types.Struct:
		s.addConstructor(t)
		for _, field := range s.fields(t, uses) {
			s.forArgument(field.Type(), uses, depth+1)
		}
		for _, field := range sym.Fields(t) {
			s.addSpellings(field)
		}
	case *types.Signature:
		for result := range u.Results().Variables() {
			s.forArgument(result.Type(), uses, depth+2)
		}
	case *types.Interface:
		if !s.addInterface(sym.Deref(t)) {
			return
		}
		for method := range u.Methods() {
			if slices.Contains(uses, method.Name()) {
				s.forArgument(method.Type(), uses, depth)
			}
		}
	}
}

// addConstructor adds the function that makes a *T, if T has fields that only its package can set.
func (s *supplies) addConstructor(t types.Type) {
	named := sym.Named(t)
	if named == nil || !s.isSealed(named) {
		return
	}
	// The first is zap's, whose New wants a core.
	for _, name := range []string{"NewExample", "New" + named.Obj().Name(), "New"} {
		if fn, ok := named.Obj().Pkg().Scope().Lookup(name).(*types.Func); ok && s.addIfMakes(fn, t) {
			return
		}
	}
}

func (s *supplies) isSealed(t *types.Named) bool {
	pkg := t.Obj().Pkg()
	if pkg == nil || pkg == s.pkg || known.InStandardLibrary(pkg.Path()) {
		return false
	}
	return types.IsInterface(t) || slices.ContainsFunc(sym.Fields(t), func(f *types.Var) bool { return !f.Exported() })
}

// makes reports whether fn returns just a t, and the probe can safely call it.
func (p *planner) makes(fn *types.Func, t types.Type) bool {
	results := fn.Signature().Results()
	canCall := fn.Exported() && fn.Signature().TypeParams().Len() == 0 && p.code.canImport(fn.Pkg())
	return canCall && results.Len() == 1 && types.Identical(results.At(0).Type(), t) && p.isSafe(fn)
}

func (s *supplies) addIfMakes(fn *types.Func, t types.Type) bool {
	if !s.makes(fn, t) {
		return false
	}
	s.constructors = listset.Add(s.constructors, fn)
	return true
}

// forSource adds what it takes to put a schema in a value of the type.
func (s *supplies) forSource(t types.Type, seen map[types.Type]bool) {
	if t = sym.Deref(t); seen[t] {
		return
	}
	seen[t] = true
	if element := sym.Element(t); element != nil {
		s.forSource(element, seen)
	}
	if iface, ok := t.Underlying().(*types.Interface); ok {
		for method := range iface.Methods() {
			if results := method.Signature().Results(); results.Len() > 0 && standard.MemberOf(method.Name()).IsSchema() {
				s.addHolder(results.At(0).Type())
				s.forSource(results.At(0).Type(), seen)
			}
		}
	}
	for _, field := range sym.Fields(t) {
		s.addSpellings(field)
		if standard.MemberOf(field.Name()).IsSchema() {
			s.addHolder(field.Type())
		}
		if named := sym.Named(field.Type()); named == nil || named.Obj().Pkg() != nil && !known.InStandardLibrary(named.Obj().Pkg().Path()) {
			s.forSource(field.Type(), seen)
		}
	}
}

// addHolder adds the constructors of a type that hides the schema that it holds, such as
// Eino's NewParamsOneOfByJSONSchema.
func (s *supplies) addHolder(t types.Type) {
	named := sym.Named(t)
	if named == nil || !s.isSealed(named) || slices.ContainsFunc(sym.Fields(t), (*types.Var).Exported) {
		return
	}
	for _, fn := range sym.Declared[*types.Func](named.Obj().Pkg()) {
		if fn.Signature().Params().Len() == 1 && !fn.Signature().Variadic() {
			s.addIfMakes(fn, t)
		}
	}
}

// spelt lists the words whose constants package invoke needs.
var spelt = []string{"string", "number", "integer", "boolean", "array", "object", "null", "function"}

// addSpellings adds the constants of the field's type, if it is a Type field of a named string type.
func (s *supplies) addSpellings(field *types.Var) {
	named := sym.Named(field.Type())
	if field.Name() != "Type" || named == nil || named.Obj().Pkg() == nil || sym.KindOf(named) != sym.String {
		return
	}
	spellings := map[string]string{}
	for _, c := range sym.Declared[*types.Const](named.Obj().Pkg()) {
		if !types.Identical(c.Type(), named) {
			continue
		}
		value := constant.StringVal(c.Val())
		if word := strings.ToLower(value); slices.Contains(spelt, word) && value != word {
			spellings[word] = value
		}
	}
	if len(spellings) > 0 {
		s.spellings[sym.NameOf(named.Obj()).String()] = spellings
	}
}
