package differential

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file generates adapters that call a function drawn from the table of the
// standard library, on the handle's memory and on the names of what is planted.

// libraries lists the packages that are drawn from. But for os, they only compute.
var libraries = strings.Fields(`bufio bytes container/list crypto/sha256 crypto/subtle encoding/ascii85 encoding/base32
	encoding/base64 encoding/binary encoding/csv encoding/gob encoding/hex encoding/json encoding/pem encoding/xml fmt hash/crc32
	html io maps math/big net/url os path regexp slices sort strconv strings unicode/utf8`)

// isHarmless reports whether the function can be run on the arguments below. Those
// name files only in the working directory, which is the run's own.
func isHarmless(name sym.Name, b stdlib.Behaviour) bool {
	only := func(class known.EffectClass) bool { return slices.Equal(b.Effects, []known.EffectClass{class}) }
	switch {
	case !slices.Contains(libraries, name.Package()) || b.Dynamic:
		return false
	case name.Package() != "os":
		return len(b.Effects) == 0
	}
	return name.Receiver() == "" && name != "os:Chdir" && (only(known.Environment) || only(known.Filesystem) && b.Opens != 0)
}

// A libraryFunc is an entry of the table. The list is the same under every Go, so that
// a seed means the same program.
type libraryFunc struct {
	name sym.Name
	stdlib.Behaviour
	signature *types.Signature // with a receiver as its first parameter; nil if this Go lacks it
}

// An operand is an expression that any adapter can pass.
type operand struct {
	text     string
	typ      types.Type
	ofHandle bool
}

type catalogue struct {
	funcs    []libraryFunc
	operands []operand
}

var loadCatalogue = sync.OnceValue(func() *catalogue {
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, libraries...)
	if err != nil {
		panic(err)
	}
	scopes := map[string]*types.Scope{}
	for _, p := range loaded {
		scopes[p.PkgPath] = p.Types.Scope()
	}
	c := new(catalogue)
	for name, b := range stdlib.All() {
		if isHarmless(name, b) {
			c.funcs = append(c.funcs, libraryFunc{name, b, signatureOf(scopes[name.Package()], name)})
		}
	}
	text, number := types.Typ[types.String], types.Typ[types.UntypedInt]
	texts, data := types.NewSlice(text), types.NewSlice(types.Typ[types.Byte])
	buffer := types.NewPointer(scopes["bytes"].Lookup("Buffer").Type())
	c.operands = []operand{
		{"h.Raw", data, true}, {"h.Raw[:1]", data, true}, {"bytes.Clone(h.Raw)", data, false}, {"[]byte(`\"12\"`)", data, false},
		{"h.Tags", texts, true}, {"slices.Clone(h.Tags)", texts, false}, {"h.Labels", types.NewMap(text, text), true},
		{"&h.Title", types.NewPointer(text), true}, {"new(string)", types.NewPointer(text), false},
		{"sort.StringSlice(h.Tags)", scopes["sort"].Lookup("StringSlice").Type(), true},
		{"url.Values(h.Query)", scopes["net/url"].Lookup("Values").Type(), true},
		{"bytes.NewBuffer(h.Raw[:0])", buffer, true}, {"bytes.NewBufferString(`\"12\"`)", buffer, false},
		{"base64.StdEncoding", scopes["encoding/base64"].Lookup("StdEncoding").Type(), false},
		{"base32.StdEncoding", scopes["encoding/base32"].Lookup("StdEncoding").Type(), false},
		{"binary.BigEndian", scopes["encoding/binary"].Lookup("BigEndian").Type(), false},
		{`"ACME_VALUE"`, text, false}, {`"$ACME_VALUE"`, text, false}, {`"note.txt"`, text, false},
		{"1", number, false}, {"2", number, false}, {"true", types.Typ[types.Bool], false},
	}
	return c
})

func signatureOf(scope *types.Scope, name sym.Name) *types.Signature {
	obj := scope.Lookup(name.Last())
	if name.Receiver() != "" {
		owner := scope.Lookup(name.Receiver().Last())
		if owner == nil {
			return nil
		}
		obj, _, _ = types.LookupFieldOrMethod(owner.Type(), true, nil, name.Last())
	}
	fn, ok := obj.(*types.Func)
	if !ok {
		return nil
	}
	sig := fn.Signature()
	if recv := sig.Recv(); recv != nil {
		all := slices.AppendSeq([]*types.Var{recv}, sig.Params().Variables())
		return types.NewSignatureType(nil, nil, nil, types.NewTuple(all...), sig.Results(), sig.Variadic())
	}
	return instantiate(sig)
}

// instantiate makes a generic function one of strings, or returns nil.
func instantiate(sig *types.Signature) *types.Signature {
	text := types.Typ[types.String]
	var args []types.Type
	for p := range sig.TypeParams().TypeParams() {
		switch sym.KindOf(p) {
		case sym.Slice:
			args = append(args, types.NewSlice(text))
		case sym.Map:
			args = append(args, types.NewMap(text, text))
		default:
			args = append(args, text)
		}
	}
	if args == nil {
		return sig
	}
	instance, _ := types.Instantiate(nil, sig, args, true)
	sig, _ = instance.(*types.Signature)
	return sig
}

// A call is an expression in the making, with what the table says of its functions.
type call struct {
	*generator
	*catalogue
	used     []libraryFunc
	ofHandle bool
}

// of returns a call of f, or false if there is nothing to pass for some parameter.
func (c *call) of(f libraryFunc, depth int) (string, bool) {
	if f.signature == nil {
		return "", false
	}
	var args []string
	for i := range f.signature.Params().Len() {
		t := f.signature.Params().At(i).Type()
		if f.signature.Variadic() && i == f.signature.Params().Len()-1 {
			t = sym.Element(t)
		}
		arg, ok := c.argument(t, depth)
		if !ok {
			return "", false
		}
		args = append(args, arg)
	}
	c.used = append(c.used, f)
	if f.name.Receiver() != "" {
		return fmt.Sprintf("%s.%s(%s)", args[0], f.name.Last(), strings.Join(args[1:], ", ")), c.isExactly(args[0], f.signature.Params().At(0).Type())
	}
	return fmt.Sprintf("%s(%s)", f.name.Short(), strings.Join(args, ", ")), true
}

// isExactly reports whether an argument can be the receiver: an operand that is merely
// assignable to its type has none of its methods.
func (c *call) isExactly(arg string, t types.Type) bool {
	return !slices.ContainsFunc(c.operands, func(o operand) bool { return o.text == arg && !types.Identical(o.typ, t) })
}

// argument returns an operand of type t, a function that returns such, or a call that does.
func (c *call) argument(t types.Type, depth int) (string, bool) {
	fits := slices.DeleteFunc(slices.Clone(c.operands), func(o operand) bool {
		// A decoder would write to the library's variable.
		return !types.AssignableTo(o.typ, t) || sym.IDOf(t) == "any" && strings.HasSuffix(o.text, ".StdEncoding")
	})
	if len(fits) > 0 {
		o := pick(c.generator, fits)
		c.ofHandle = c.ofHandle || o.ofHandle
		return o.text, true
	}
	if sig, ok := t.(*types.Signature); ok && sig.Results().Len() == 1 {
		result, ok := c.argument(sig.Results().At(0).Type(), 0)
		spelled := types.TypeString(sig, (*types.Package).Name)
		return spelled + " { return " + result + " }", ok
	}
	// Only a concrete type is asked for, since some readers never end.
	if depth == 0 || types.IsInterface(t) {
		return "", false
	}
	start := c.IntN(len(c.funcs))
	for _, f := range slices.Concat(c.funcs[start:], c.funcs[:start]) {
		if s := f.signature; s != nil && f.name.Receiver() == "" && s.Results().Len() == 1 && types.Identical(s.Results().At(0).Type(), t) {
			return c.of(f, depth-1)
		}
	}
	return "", false
}

func (g *generator) library() {
	for all := loadCatalogue(); ; {
		// The package is drawn first, so that the big ones do not crowd out the others.
		path := pick(g, append([]string{"os", "os", "slices"}, libraries...))
		funcs := slices.DeleteFunc(slices.Clone(all.funcs), func(f libraryFunc) bool { return f.name.Package() != path })
		c, f := call{generator: g, catalogue: all}, pick(g, funcs)
		if text, ok := c.of(f, 1); ok && (c.ofHandle || path == "os") {
			g.adapter(c.statements(text, f.signature.Results()))
			return
		}
	}
}

// statements runs the call, looks for planted values in its first result, and may
// write to that.
func (c *call) statements(text string, results *types.Tuple) string {
	c.unwatched = true
	for _, f := range c.used {
		// What a function may do, it need not do on these arguments, nor so that it shows.
		c.excuse("nomutate", f.Writes != 0)
		c.excuse("nocreds", slices.Contains(f.Effects, known.Environment))
		c.excuse("purity", len(f.Effects) > 0)
	}
	if results.Len() == 0 {
		return text
	}
	text = "v" + strings.Repeat(", _", results.Len()-1) + " := " + text + "\n/*watch.Saw(v)*/ \n_ = v\n"
	if kind := sym.KindOf(results.At(0).Type()); (kind == sym.Bytes || kind == sym.Slice) && c.IntN(2) == 0 {
		c.excuse("nomutate", slices.ContainsFunc(c.used, func(f libraryFunc) bool { return f.Returns != 0 }))
		text += "if len(v) > 0 { /*watch.Write(v);*/ v[0] = v[len(v)-1] }"
	}
	return text
}

func (c *call) excuse(rule string, may bool) {
	if may {
		c.mayBreak = append(c.mayBreak, rule)
	}
}
