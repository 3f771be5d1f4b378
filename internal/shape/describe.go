package shape

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/code"
	"github.com/adaptlint/adaptlint/internal/known"
)

// SlugKey is the metadata key and the field name under which the slug is kept.
const SlugKey = "agentprotoSlug"

// Describe returns what the interpreter needs to know of a named type or an
// unnamed struct.
func (m Marks) Describe(t types.Type) *code.Type {
	described := &code.Type{Name: IDOf(t).Named(), Methods: methodsOf(t)}
	for _, capability := range code.Capabilities {
		if m[Allowance(described.Name, capability)] {
			described.Allowed = append(described.Allowed, capability)
		}
	}
	if m.IsDegradation(t) {
		for _, field := range Fields(t) {
			described.Degradation = append(described.Degradation, field.Name())
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		described.Struct = true
		described.Keywords = keywordsOf(s)
		described.CatchAll = len(described.Keywords) > 0 && catchesAll(t)
		described.SlugHome = hasSlugHome(t, 0)
		described.Coders = codersIn(s, map[types.Type]bool{})
	}
	described.Tool = ToolOf(t)
	return described
}

func methodsOf(t types.Type) []code.Method {
	if types.IsInterface(t) {
		return nil
	}
	var methods []code.Method
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := selection.Obj().(*types.Func).Origin()
		recv := fn.Signature().Recv().Type()
		method := code.Method{Name: fn.Name(), Func: NameOf(fn), Pointer: IDOf(recv).IsPointer(), Dynamic: types.IsInterface(recv)}
		owner, path := t, selection.Index()
		for _, i := range path[:len(path)-1] {
			field := Deref(owner).Underlying().(*types.Struct).Field(i)
			method.Via = append(method.Via, code.Embedding{Owner: IDOf(Deref(owner)), Field: field.Name(), Kind: KindOf(field.Type())})
			owner = field.Type()
		}
		methods = append(methods, method)
	}
	slices.SortFunc(methods, func(a, b code.Method) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Func, b.Func)) })
	return methods
}

// codersIn looks only at the types of one package, which bounds the search.
func codersIn(s *types.Struct, seen map[types.Type]bool) []code.Name {
	var found []code.Name
	for field := range s.Fields() {
		t := Deref(field.Type())
		if element := Element(t); element != nil && Named(t) == nil {
			t = Deref(element)
		}
		named := Named(t)
		if !field.Exported() || seen[t] || named != nil && named.Obj().Pkg() != field.Pkg() {
			continue
		}
		seen[t] = true
		if named != nil {
			for method := range named.Methods() {
				if slices.Contains([]string{"MarshalJSON", "MarshalText", "UnmarshalJSON", "UnmarshalText"}, method.Name()) {
					found = append(found, NameOf(method.Origin()))
				}
			}
		}
		if inner, ok := t.Underlying().(*types.Struct); ok && len(seen) < maxCoderSearch {
			found = append(found, codersIn(inner, seen)...)
		}
	}
	return found
}

const maxCoderSearch = 32

// keywordsOf lists the fields of s that hold validation keywords, by their
// JSON key or else their name.
func keywordsOf(s *types.Struct) []code.Keyword {
	var keywords []code.Keyword
	for i := range s.NumFields() {
		field := s.Field(i)
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			keywords = append(keywords, keywordsOf(inner)...)
			continue
		}
		key, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ",")
		if keyword := cmp.Or(known.Keyword(key), known.Keyword(field.Name())); keyword != "" && field.Exported() {
			keywords = append(keywords, code.Keyword{Field: field.Name(), Keyword: keyword})
		}
	}
	return keywords
}

// catchesAll reports whether t decodes itself and has somewhere to keep unknown
// keys. A map that only the encoder reads, as in generated request types that
// embed their plumbing, is no such place.
func catchesAll(t types.Type) bool {
	if decoder, _, _ := types.LookupFieldOrMethod(t, true, nil, "UnmarshalJSON"); decoder == nil {
		return false
	}
	s := t.Underlying().(*types.Struct)
	spare, generated := false, false
	for field := range s.Fields() {
		generated = generated || field.Embedded() && !field.Exported() && field.Name() == "paramObj"
		spare = spare || known.Keyword(field.Name()) == "" && (isOpenMap(field.Type()) || KindOf(field.Type()) == code.Bytes)
	}
	return spare && !generated
}

// isOpenMap reports whether t maps strings to anything at all.
func isOpenMap(t types.Type) bool {
	m, ok := t.Underlying().(*types.Map)
	return ok && KindOf(m.Key()) == code.String && (KindOf(m.Elem()) == code.Interface || KindOf(m.Elem()) == code.Bytes)
}

// IsMetadataField reports whether a string-keyed map in a field of that name
// can hold metadata.
func IsMetadataField(name string, exported bool) bool {
	lower := strings.ToLower(name)
	return (exported || lower == "meta" || lower == "metadata") && !HoldsSchema(name)
}

// HoldsSchema reports whether a field of that name holds a schema or part of one.
func HoldsSchema(name string) bool {
	return known.MemberOf(name).IsSchema() || known.HoldsNamedSchemas(known.Keyword(name))
}

// hasSlugHome reports whether the struct has a better place for the slug than
// its name. It looks no deeper than an artifact's own parts plausibly lie.
func hasSlugHome(t types.Type, depth int) bool {
	s, ok := Deref(t).Underlying().(*types.Struct)
	if !ok || depth > 3 || depth > 0 && isForeignPart(t) {
		return false
	}
	for field := range s.Fields() {
		if strings.EqualFold(field.Name(), SlugKey) {
			return true
		}
		if !IsMetadataField(field.Name(), field.Exported() || field.Embedded()) {
			continue
		}
		if m, ok := field.Type().Underlying().(*types.Map); ok && KindOf(m.Key()) == code.String {
			if kind := KindOf(m.Elem()); kind == code.String || kind == code.Interface || kind == code.Map || kind == code.Bytes {
				return true
			}
		}
		if hasSlugHome(field.Type(), depth+1) {
			return true
		}
	}
	return false
}

// isForeignPart reports whether t is something that an artifact refers to
// rather than consists of.
func isForeignPart(t types.Type) bool {
	named := Named(t)
	if named == nil || named.Obj().Pkg() == nil {
		return false
	}
	name := named.Obj().Name()
	return known.InStandardLibrary(named.Obj().Pkg().Path()) ||
		strings.HasSuffix(name, "Client") || strings.HasSuffix(name, "Handle") || strings.HasSuffix(name, "Resolvers")
}
