package facts

import (
	"cmp"
	"go/constant"
	"go/types"
	"reflect"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// describeType returns what importers need to know of a named type or an unnamed struct.
func describeType(t types.Type, firstParty bool, marks standard.Marks, constants constantIndex) *code.Type {
	described := &code.Type{Name: sym.IDOf(t).Named(), FirstParty: firstParty, Methods: methodsOf(t), Traits: marks.TraitsOf(t)}
	if s, ok := t.Underlying().(*types.Struct); ok {
		described.Struct = true
		described.Fields, described.Unexported = fieldsOf(s, firstParty || sym.IDOf(t).IsUnnamedStruct())
	} else if sym.Element(t) != nil {
		described.Underlying = sym.IDOf(t.Underlying())
	}
	if named, ok := t.(*types.Named); ok && sym.KindOf(t) == sym.String {
		described.Constants = constants.of(named)
	}
	return described
}

// fieldsOf returns the fields that an encoder can see and, if whole is set, the others
// and all the tags. Those of an SDK's thousands of structs would only swell the facts.
func fieldsOf(s *types.Struct, whole bool) (visible, unexported []code.Field) {
	for i := range s.NumFields() {
		v := s.Field(i)
		f := code.Field{
			Name: v.Name(), Type: sym.IDOf(v.Type()), Kind: sym.KindOf(v.Type()), Embedded: v.Embedded(),
			JSON: reflect.StructTag(s.Tag(i)).Get("json"), Textual: sym.IsTextual(v.Type()),
		}
		if whole {
			f.Tag = s.Tag(i)
		}
		if v.Exported() || v.Embedded() {
			visible = append(visible, f)
		} else if whole {
			unexported = append(unexported, f)
		}
	}
	return visible, unexported
}

// A constantIndex holds the string constants of packages by their types, so that a
// generated SDK with thousands of each is read once, not once for each type.
type constantIndex map[*types.Package]map[types.Type][]string

// of returns the values of the constants that t's package declares of that type.
func (index constantIndex) of(t *types.Named) []string {
	home := t.Obj().Pkg()
	if index[home] == nil {
		byType := map[types.Type][]string{}
		for _, c := range sym.Declared[*types.Const](home) {
			if c.Val().Kind() == constant.String {
				typ := types.Unalias(c.Type())
				byType[typ] = append(byType[typ], constant.StringVal(c.Val()))
			}
		}
		index[home] = byType
	}
	return index[home][t]
}

func methodsOf(t types.Type) []code.Method {
	if types.IsInterface(t) {
		return nil
	}
	var methods []code.Method
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		fn := selection.Obj().(*types.Func).Origin()
		recv := fn.Signature().Recv().Type()
		method := code.Method{Name: fn.Name(), Func: sym.NameOf(fn), Pointer: sym.IDOf(recv).IsPointer(), Dynamic: types.IsInterface(recv)}
		owner, path := t, selection.Index()
		for _, i := range path[:len(path)-1] {
			field := sym.Deref(owner).Underlying().(*types.Struct).Field(i)
			method.Via = append(method.Via, code.Embedding{Owner: sym.IDOf(sym.Deref(owner)), Field: field.Name(), Kind: sym.KindOf(field.Type())})
			owner = field.Type()
		}
		methods = append(methods, method)
	}
	slices.SortFunc(methods, func(a, b code.Method) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Func, b.Func)) })
	return methods
}
