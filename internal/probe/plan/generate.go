package plan

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A generator names types in a file of the package. Each name that the file declares or
// imports starts with adaptlint, so that it clashes with none of the package's.
type generator struct {
	pkg     *types.Package
	imports []string
}

func (g *generator) qualifier(pkg *types.Package) string {
	if pkg == g.pkg {
		return ""
	}
	if !slices.Contains(g.imports, pkg.Path()) {
		g.imports = append(g.imports, pkg.Path())
	}
	return importName(slices.Index(g.imports, pkg.Path()))
}

func importName(i int) string { return fmt.Sprintf("adaptlint%dpkg", i) }

func (g *generator) typeName(t types.Type) string { return types.TypeString(t, g.qualifier) }

func (g *generator) funcName(fn *types.Func) string {
	return strings.TrimPrefix(g.qualifier(fn.Pkg())+"."+fn.Name(), ".")
}

func (g *generator) typeOf(t types.Type) string {
	return "adaptlintReflect.TypeOf((*" + g.typeName(t) + ")(nil)).Elem()"
}

func (g *generator) canImport(pkg *types.Package) bool {
	path := "/" + pkg.Path() + "/"
	i := strings.LastIndex(path, "/internal/")
	return i < 0 || i > 0 && strings.HasPrefix("/"+g.pkg.Path()+"/", path[:i+1])
}

// canName reports whether a file of the package can spell the type.
func (g *generator) canName(t types.Type) bool {
	all := func(list ...types.Type) bool {
		return !slices.ContainsFunc(list, func(t types.Type) bool { return !g.canName(t) })
	}
	visible := func(object types.Object) bool {
		return object.Pkg() == nil || object.Pkg() == g.pkg || object.Exported()
	}
	switch t := t.(type) {
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}: // a defined type or an alias
		pkg := t.Obj().Pkg()
		isGlobal := pkg == nil || pkg.Scope().Lookup(t.Obj().Name()) == t.Obj() && g.canImport(pkg)
		return isGlobal && visible(t.Obj()) && all(slices.Collect(t.TypeArgs().Types())...)
	case *types.Basic:
		return t.Kind() != types.UnsafePointer && t.Kind() != types.Invalid && t.Info()&types.IsUntyped == 0
	case *types.Map:
		return all(t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		return all(t.Elem())
	case *types.Signature:
		return all(t.Params(), t.Results())
	case *types.Tuple:
		return !slices.ContainsFunc(slices.Collect(t.Variables()), func(v *types.Var) bool { return !all(v.Type()) })
	case *types.Struct:
		return !slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return !visible(f) || !all(f.Type()) })
	case *types.Interface:
		isHidden := func(m *types.Func) bool { return !visible(m) || !all(m.Type()) }
		return all(slices.Collect(t.EmbeddedTypes())...) && !slices.ContainsFunc(slices.Collect(t.ExplicitMethods()), isHidden)
	}
	return false
}

// generate returns the test file.
func (p *planner) generate() string {
	g, s := p.code, p.supplies()
	var body strings.Builder
	printf := func(format string, args ...any) { fmt.Fprintf(&body, format+"\n", args...) }

	printf("func %s(*adaptlintTesting.T) {", TestName)
	printf("program := adaptlintInvoke.Program{")
	printf("Package: %q, Spellings: %#v, Unsafe: %#v, Declared: %#v,", p.pkg.Path(), s.spellings, p.unsafeGetters(), p.lowerCaseNames())
	printf("Converters: []adaptlintInvoke.Converter{")
	for _, c := range p.calls {
		printf("%s,", g.converter(c))
	}
	printf("},\nConstructors: []interface{}{")
	for _, fn := range s.constructors {
		printf("%s,", g.funcName(fn))
	}
	printf("},\nStandIns: map[adaptlintReflect.Type]func(*adaptlintInvoke.StandIn) interface{}{")
	for i, t := range s.interfaces {
		printf("%s: func(s *adaptlintInvoke.StandIn) interface{} { return &adaptlintStandIn%d{adaptlint: s} },", g.typeOf(t), i)
	}
	printf("},\n}\nprogram.Serve()\n}")
	for i, t := range s.interfaces {
		body.WriteString(g.standIn(i, t))
	}

	var file strings.Builder
	// The constraint lets the file use generics in a module for an older Go.
	fmt.Fprintf(&file, "//go:build go1.21\n\npackage %s\n\nimport (\n", p.pkg.Name())
	fmt.Fprintf(&file, "adaptlintReflect \"reflect\"\nadaptlintTesting \"testing\"\nadaptlintInvoke %q\n", InvokePath)
	for i, path := range g.imports {
		if strings.Contains(body.String(), importName(i)+".") { // it may have served a converter that was then skipped
			fmt.Fprintf(&file, "%s %q\n", importName(i), path)
		}
	}
	return file.String() + ")\n\n" + body.String()
}

// lowerCaseNames returns those of the package's names that look like a package's.
func (p *planner) lowerCaseNames() []string {
	return slices.DeleteFunc(p.pkg.Scope().Names(), func(name string) bool { return name != strings.ToLower(name) })
}

func (g *generator) converter(c *call) string {
	var routes, typed []string
	for _, r := range c.routes {
		var steps []string
		for _, s := range r.steps {
			step := fmt.Sprintf("Kind: adaptlintInvoke.%s, Name: %q", s.kind, s.name)
			if s.typ != nil {
				step += ", Type: " + g.typeOf(s.typ)
			}
			if s.fn != nil {
				step += ", Func: " + g.funcName(s.fn)
			}
			steps = append(steps, "{"+step+"}")
		}
		routes = append(routes, fmt.Sprintf("{Param: %d, Steps: []adaptlintInvoke.Step{%s}}", r.param, strings.Join(steps, ", ")))
	}
	for _, t := range c.typed {
		typed = append(typed, g.typeOf(t))
	}
	fetch := ""
	if c.fetch != nil {
		fetch = "Fetch: " + g.typeOf(c.fetch.signature) + ", StandInFetch: &adaptlintStandInFetch,\n"
	}
	return fmt.Sprintf("{\nFunc: %s, Name: %q, Method: %t,\nRoutes: []adaptlintInvoke.Route{%s},\nArtifacts: %#v,\nUses: %#v,\n"+
		"Typed: []adaptlintReflect.Type{%s},\nReply: %t, TakesSchema: %t, ReturnsSchema: %t,\n%s}",
		c.expression, c.name, c.signature.Recv() != nil, strings.Join(routes, ", "), c.artifacts, c.uses,
		strings.Join(typed, ", "), c.reply, c.takesSchema, c.returnsSchema, fetch)
}

// standIn declares a type that implements the interface. It embeds the interface for the
// methods that the package cannot declare, which panic if they are called.
func (g *generator) standIn(index int, t types.Type) string {
	var code strings.Builder
	fmt.Fprintf(&code, "\ntype adaptlintInterface%d = %s\n\n", index, g.typeName(t))
	fmt.Fprintf(&code, "type adaptlintStandIn%d struct {\nadaptlintInterface%[1]d\nadaptlint *adaptlintInvoke.StandIn\n}\n", index)
	for method := range t.Underlying().(*types.Interface).Methods() {
		signature := method.Signature()
		if !method.Exported() && method.Pkg() != g.pkg || !g.canName(signature) {
			continue
		}
		params, args := g.variables("adaptlintArg", signature.Params(), signature.Variadic())
		results, answers := g.variables("adaptlintResult", signature.Results(), false)
		fmt.Fprintf(&code, "\nfunc (adaptlintSelf *adaptlintStandIn%d) %s(%s) (%s) {\n", index, method.Name(), params, results)
		fmt.Fprintf(&code, "adaptlintSelf.adaptlint.Answer(%q, []interface{}{%s}, []interface{}{%s})\nreturn\n}\n", method.Name(), args, answers)
	}
	return code.String()
}

// variables returns a list of declarations, and one of the variables' addresses.
func (g *generator) variables(stem string, tuple *types.Tuple, variadic bool) (declarations, addresses string) {
	for i := range tuple.Len() {
		name, t := stem+strconv.Itoa(i), g.typeName(tuple.At(i).Type())
		if variadic && i == tuple.Len()-1 {
			t = "..." + g.typeName(sym.Element(tuple.At(i).Type()))
		}
		declarations, addresses = declarations+name+" "+t+", ", addresses+"&"+name+", "
	}
	return declarations, addresses
}
