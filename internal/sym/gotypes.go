package sym

import (
	"fmt"
	"go/types"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"honnef.co/go/tools/go/types/typeutil"
)

// NameOf returns the name of a package-level object or of a method.
func NameOf(obj types.Object) Name {
	path, member := "", obj.Name()
	if obj.Pkg() != nil {
		path = obj.Pkg().Path()
	}
	switch obj := obj.(type) {
	case *types.Func:
		if recv := obj.Signature().Recv(); recv != nil {
			owner := "interface"
			if named := Named(recv.Type()); named != nil {
				owner = named.Obj().Name()
			}
			member = owner + "." + member
		}
	case *types.TypeName:
		// Local types may share a name, but not a name and a scope as well.
		if obj.Pkg() != nil && obj.Parent() != obj.Pkg().Scope() {
			member = "local" + scopePath(obj.Parent()) + "." + member
		}
	}
	return Name(path + ":" + member)
}

// scopePath spells where a scope is in its package, by its index at each level.
func scopePath(s *types.Scope) string {
	if s == nil || s.Parent() == nil || s.Parent() == types.Universe {
		return ""
	}
	return scopePath(s.Parent()) + "·" + strconv.Itoa(slices.Index(slices.Collect(s.Parent().Children()), s))
}

// Declared returns the package-level objects of one kind, such as *types.Func, in order of name.
func Declared[T types.Object](pkg *types.Package) (objects []T) {
	for _, name := range pkg.Scope().Names() {
		if obj, ok := pkg.Scope().Lookup(name).(T); ok {
			objects = append(objects, obj)
		}
	}
	return objects
}

// IsPackageLevel reports whether obj is declared at the top level of a package.
func IsPackageLevel(obj types.Object) bool {
	return obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope()
}

// Params returns the receiver, if there is one, and the parameters.
func Params(sig *types.Signature) []*types.Var {
	params := slices.Collect(sig.Params().Variables())
	if recv := sig.Recv(); recv != nil {
		return slices.Insert(params, 0, recv)
	}
	return params
}

// Named returns the named type that t is or points to, or nil.
func Named(t types.Type) *types.Named {
	named, _ := Deref(t).(*types.Named)
	return named
}

// Deref returns t without aliases and unnamed pointers.
func Deref(t types.Type) types.Type {
	for {
		t = types.Unalias(t)
		pointer, ok := t.(*types.Pointer)
		if !ok {
			return t
		}
		t = pointer.Elem()
	}
}

// Core returns the underlying type of t, or the one that all types in a type
// parameter's set share, or else its interface.
func Core(t types.Type) types.Type {
	if _, generic := types.Unalias(t).(*types.TypeParam); generic {
		if core := typeutil.CoreType(t); core != nil {
			return core
		}
	}
	return t.Underlying()
}

// IDOf spells t.
func IDOf(t types.Type) TypeID {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if t.TypeParams().Len() > 0 {
			return TypeID(NameOf(t.Obj())) + "[?]"
		}
		return TypeID(NameOf(t.Obj()))
	case *types.TypeParam:
		return TypeID("$" + t.Obj().Name())
	case *types.Basic:
		return TypeID(types.Typ[t.Kind()].Name())
	case *types.Pointer:
		return "*" + IDOf(t.Elem())
	case *types.Slice:
		return "[]" + IDOf(t.Elem())
	case *types.Array:
		return "?[]" + IDOf(t.Elem())
	case *types.Map:
		return "map[" + IDOf(t.Key()) + "]" + IDOf(t.Elem())
	case *types.Interface:
		if t.Empty() {
			return "any"
		}
	case *types.Struct:
		return structID(t)
	}
	return "?"
}

// structID spells an unnamed struct. The checksum keeps apart the descriptions of
// two whose fields differ only in their types or tags.
func structID(t *types.Struct) TypeID {
	var names []string
	for field := range t.Fields() {
		names = append(names, field.Name())
	}
	return TypeID(fmt.Sprintf("?struct{%s}·%x", strings.Join(names, ";"), crc32.ChecksumIEEE([]byte(t.String()))))
}

var errorType = types.Universe.Lookup("error").Type()

// IsError reports whether t is error, or a type that implements it.
func IsError(t types.Type) bool {
	return types.Implements(t, errorType.Underlying().(*types.Interface))
}

// KindOf returns the kind of t.
func KindOf(t types.Type) Kind {
	if types.Unalias(t) == errorType {
		return Error
	}
	switch u := Core(t).(type) {
	case *types.Basic:
		switch {
		case u.Info()&types.IsBoolean != 0:
			return Bool
		case u.Info()&types.IsString != 0:
			return String
		case u.Kind() == types.UnsafePointer:
			return Pointer
		}
		return Number
	case *types.Signature:
		return Function
	case *types.Slice:
		if elem, ok := u.Elem().Underlying().(*types.Basic); ok && elem.Kind() == types.Byte {
			return Bytes
		}
		return Slice
	case *types.Map:
		return Map
	case *types.Chan:
		return Chan
	case *types.Pointer:
		return Pointer
	case *types.Array:
		if KindOf(u.Elem()) <= Flat {
			return Flat
		}
		return Struct
	case *types.Struct:
		for field := range u.Fields() {
			if KindOf(field.Type()) > Flat {
				return Struct
			}
		}
		return Flat
	}
	return Interface
}

// IsTextual reports whether t holds text or bytes, alone or in a collection.
func IsTextual(t types.Type) bool {
	for range 3 {
		switch u := Core(t).(type) {
		case *types.Pointer:
			t = u.Elem()
		case *types.Map:
			t = u.Elem()
		case *types.Array:
			t = types.NewSlice(u.Elem())
		case *types.Slice:
			if KindOf(u) == Bytes {
				return true
			}
			t = u.Elem()
		default:
			return KindOf(t) == String
		}
	}
	return false
}

// IsContext reports whether t is context.Context.
func IsContext(t types.Type) bool { return IDOf(t) == "context:Context" }

// Element returns the element type of a slice, array, map, channel or iterator,
// or nil if t is none of these.
func Element(t types.Type) types.Type {
	switch u := Core(t).(type) {
	case *types.Pointer:
		return nil
	case interface{ Elem() types.Type }:
		return u.Elem()
	case *types.Signature:
		if u.Params().Len() != 1 || u.Results().Len() != 0 {
			return nil
		}
		yield, ok := Core(u.Params().At(0).Type()).(*types.Signature)
		if !ok || yield.Params().Len() == 0 {
			return nil
		}
		last := yield.Params().At(yield.Params().Len() - 1).Type()
		if KindOf(last) == Error {
			return yield.Params().At(0).Type()
		}
		return last
	}
	return nil
}

// Fields returns the fields of the struct that t is or points to, and after
// each embedded struct the fields that it promotes.
func Fields(t types.Type) []*types.Var {
	var fields []*types.Var
	seen := map[*types.Struct]bool{}
	var visit func(types.Type)
	visit = func(t types.Type) {
		s, ok := Core(Deref(t)).(*types.Struct)
		if !ok || seen[s] {
			return
		}
		seen[s] = true
		for field := range s.Fields() {
			fields = append(fields, field)
			if field.Embedded() {
				visit(field.Type())
			}
		}
	}
	visit(t)
	return fields
}
