package invoke

import (
	"encoding/json"
	"fmt"
	"go/token"
	"maps"
	"os"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// An identity tells a pointer, a map or a function from all others. For an interface
// it is that of the value within.
type identity struct {
	address unsafe.Pointer
	typ     reflect.Type
}

func identify(v reflect.Value) identity {
	switch v.Kind() {
	case reflect.Interface:
		if !v.IsNil() {
			return identify(addressable(v.Elem()))
		}
	case reflect.Pointer, reflect.Map:
		return identity{v.UnsafePointer(), v.Type()}
	case reflect.Func:
		// All that reflect.MakeFunc makes share their code, but each has its own closure.
		return identity{*(*unsafe.Pointer)(v.Addr().UnsafePointer()), v.Type()}
	}
	return identity{typ: v.Type()}
}

// A recipe says how a value was made: by a constructor, as a stand-in, as an iterator
// over some elements, or as a map that is the source.
type recipe struct {
	constructor reflect.Value
	args        []reflect.Value
	standIn     *StandIn
	elements    reflect.Value
	isSource    bool
}

// A printer writes values as Go code, in any version of the language that has modules.
type printer struct {
	*builder           // with the arguments to print, which no call has touched
	rehearsal *builder // of the call that was made to see where the artifact comes out
	sink      *sink    // where the artifact comes out, if at a stand-in

	imports   map[string]string
	declared  map[reflect.Type]string
	types     strings.Builder
	lines     strings.Builder
	variables int
}

func (p *printer) linef(format string, args ...any) { fmt.Fprintf(&p.lines, format+"\n", args...) }

func (p *printer) flush() string {
	defer p.lines.Reset()
	return p.lines.String()
}

func (p *printer) newVariable(stem string) string {
	p.variables++
	return stem + strconv.Itoa(p.variables)
}

// typedValue is value for a place that does not give the expression its type.
func (p *printer) typedValue(v reflect.Value) string {
	if v.Kind() == reflect.Interface && !v.IsNil() {
		return p.typedValue(addressable(v.Elem()))
	}
	text, t := p.value(v), v.Type()
	isUntyped := t.Kind() <= reflect.Complex128 || t.Kind() == reflect.String || text == "nil"
	if isUntyped && !slices.Contains([]string{"string", "bool", "int"}, t.String()) {
		return "(" + p.typeName(t) + ")(" + text + ")"
	}
	return text
}

// value returns an expression that can be assigned to a variable of v's type. It may
// first write statements that the expression needs.
func (p *printer) value(v reflect.Value) string {
	t := v.Type()
	if made, ok := p.recipes[identify(v)]; ok && !made.isSource {
		return p.recipe(made, t)
	}
	switch t.Kind() {
	case reflect.String:
		return Quote(v.String())
	case reflect.Struct:
		return p.structValue(v)
	case reflect.Interface, reflect.Pointer, reflect.Map, reflect.Slice, reflect.Func, reflect.Chan:
		if v.IsNil() {
			return "nil"
		}
		return p.reference(v)
	}
	if v.CanInt() {
		return strconv.FormatInt(v.Int(), 10) // and not what its String method says
	}
	return fmt.Sprintf("%#v", v.Interface())
}

func (p *printer) reference(v reflect.Value) string {
	var parts []string
	switch t := v.Type(); {
	case t.Kind() == reflect.Interface:
		return p.typedValue(v)
	case identify(v) == identify(reflect.ValueOf(os.Stderr)):
		return p.qualifier("os") + ".Stderr"
	case t.Kind() == reflect.Pointer:
		inner := p.typedValue(v.Elem())
		if !strings.HasSuffix(inner, "}") && !token.IsIdentifier(inner) || v.Elem().Kind() == reflect.Interface {
			name := p.newVariable("v")
			p.linef("%s := %s", name, inner)
			inner = name
		}
		return "&" + inner
	case isBytes(t):
		return p.typeName(t) + "(" + Quote(string(v.Bytes())) + ")"
	case t.Kind() == reflect.Chan:
		return fmt.Sprintf("make(chan %s, %d)", p.typeName(t.Elem()), v.Cap())
	case t.Kind() == reflect.Slice:
		for _, element := range v.Seq2() {
			parts = append(parts, p.element(element))
		}
	case t.Kind() == reflect.Map:
		for _, key := range sortedKeys(v) {
			parts = append(parts, p.value(addressable(key))+": "+p.element(addressable(v.MapIndex(key))))
		}
	default:
		fail("a test cannot make its %s", t)
	}
	return p.typeName(v.Type()) + composite(parts)
}

// element is value for a member of a slice or a map, whose literal needs no type.
func (p *printer) element(v reflect.Value) string {
	text := p.value(v)
	if t := deref(v.Type()); t.Kind() != reflect.Interface && strings.HasSuffix(text, "}") {
		if rest, ok := strings.CutPrefix(strings.TrimPrefix(text, "&"), p.typeName(t)+"{"); ok {
			return "{" + rest
		}
	}
	return text
}

func (p *printer) structValue(v reflect.Value) string {
	set := slices.DeleteFunc(slices.Collect(v.Type().Fields()), func(f reflect.StructField) bool { return v.FieldByIndex(f.Index).IsZero() })
	if slices.ContainsFunc(set, p.program.isHidden) {
		return p.decodedValue(v)
	}
	var parts []string
	for _, f := range set {
		parts = append(parts, f.Name+": "+p.value(fieldAt(v, f.Index, false)))
	}
	return p.typeName(v.Type()) + composite(parts)
}

// decodedValue writes a struct whose fields only its own package can set, such as an
// ordered map, as the JSON that it decodes from.
func (p *printer) decodedValue(v reflect.Value) string {
	text, err := marshal(v.Addr().Interface())
	if err != nil || !implements(v.Type(), unmarshalerType) {
		fail("a test cannot set the unexported fields of %s", v.Type())
	}
	name := p.newVariable("v")
	p.linef("var %s %s", name, p.typeName(v.Type()))
	p.unmarshal("[]byte("+Quote(string(text))+")", name)
	return name
}

func (p *printer) recipe(made recipe, t reflect.Type) string {
	switch {
	case made.standIn != nil:
		return p.standIn(made.standIn)
	case made.elements.IsValid():
		second := ""
		if t.In(0).NumIn() == 2 {
			second = ", " + p.value(zero(t.In(0).In(1)))
		}
		return fmt.Sprintf("func(yield %s) {\nfor _, tool := range (%s) {\nif !yield(tool%s) {\nreturn\n}\n}\n}", p.typeName(t.In(0)), p.value(made.elements), second)
	}
	args := p.values(made.args)
	name := strings.ReplaceAll(runtime.FuncForPC(made.constructor.Pointer()).Name(), "%2e", ".")
	return p.qualify(name) + "(" + strings.Join(args, ", ") + ")"
}

func (p *printer) values(list []reflect.Value) (texts []string) {
	for _, v := range list {
		texts = append(texts, p.value(addressable(v)))
	}
	return texts
}

// composite returns the braces of a literal: on one line if that is short.
func composite(parts []string) string {
	if line := strings.Join(parts, ", "); len(line) < 70 && !strings.Contains(line, "\n") {
		return "{" + line + "}"
	}
	return "{\n" + strings.Join(parts, ",\n") + ",\n}"
}

// qualifiedName matches a name with its package's path, as in the type arguments that reflect prints.
var qualifiedName = regexp.MustCompile(`[\w./~-]+\.\w+`)

func (p *printer) typeName(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[json.RawMessage]():
		return p.qualifier("encoding/json") + ".RawMessage" // which may be an alias
	case t.PkgPath() != "":
		return qualifiedName.ReplaceAllStringFunc(t.PkgPath()+"."+t.Name(), p.qualify)
	case t.Name() != "":
		return strings.Replace(t.Name(), "uint8", "byte", 1)
	}
	var parts []string
	switch t.Kind() {
	case reflect.Pointer:
		return "*" + p.typeName(t.Elem())
	case reflect.Slice:
		return "[]" + p.typeName(t.Elem())
	case reflect.Map:
		return "map[" + p.typeName(t.Key()) + "]" + p.typeName(t.Elem())
	case reflect.Chan:
		return t.ChanDir().String() + " " + p.typeName(t.Elem())
	case reflect.Func:
		return "func" + p.signature(t, false)
	case reflect.Interface:
		for method := range t.Methods() {
			parts = append(parts, method.Name+p.signature(method.Type, false))
		}
		return "interface{" + strings.Join(parts, "; ") + "}"
	case reflect.Struct:
		for f := range t.Fields() {
			part := p.typeName(f.Type)
			if !f.Anonymous {
				part = f.Name + " " + part
			}
			if f.Tag != "" {
				part += " `" + string(f.Tag) + "`"
			}
			parts = append(parts, part)
		}
		return "struct{" + strings.Join(parts, "; ") + "}"
	}
	return fmt.Sprintf("[%d]%s", t.Len(), p.typeName(t.Elem()))
}

// signature writes a function's parameters, which are a0, a1 and so on if named is set, and its results.
func (p *printer) signature(t reflect.Type, named bool) string {
	var params, results []string
	for i := range t.NumIn() {
		param := p.typeName(t.In(i))
		if t.IsVariadic() && i == t.NumIn()-1 {
			param = "..." + strings.TrimPrefix(param, "[]")
		}
		if named {
			param = fmt.Sprintf("a%d %s", i, param)
		}
		params = append(params, param)
	}
	for result := range t.Outs() {
		results = append(results, p.typeName(result))
	}
	return "(" + strings.Join(params, ", ") + ") (" + strings.Join(results, ", ") + ")"
}

// qualify turns "example.com/x/mcp.Tool" into "mcp.Tool", as the test's package must write it.
func (p *printer) qualify(name string) string {
	dot := strings.LastIndexByte(name, '.')
	path, member := name[:dot], name[dot+1:]
	if path == p.program.Package || path == "main" {
		return member
	}
	if parent, _, isInternal := strings.Cut(path+"/", "/internal/"); !token.IsExported(member) || isInternal && !strings.HasPrefix(p.program.Package+"/", parent+"/") {
		fail("a test cannot name %s", name)
	}
	return p.qualifier(path) + "." + member
}

var packageStem = regexp.MustCompile(`([a-zA-Z]\w*)[^/]*(/v\d+)?$`)

// qualifier imports the package, under a name that nothing else in the test has.
func (p *printer) qualifier(path string) string {
	if p.imports[path] == "" {
		name := packageStem.FindStringSubmatch(strings.ReplaceAll(path, "/go-", "/"))[1]
		for slices.Contains(slices.Collect(maps.Values(p.imports)), name) || slices.Contains(p.program.Declared, name) || token.IsKeyword(name) || isReserved(name, path) {
			name += "pkg"
		}
		p.imports[path] = name
	}
	return p.imports[path]
}

// isReserved reports whether a test uses the name for a variable, or for another package than path.
func isReserved(name, path string) bool {
	standard := map[string]string{"json": "encoding/json", "reflect": "reflect", "testing": "testing", "time": "time", "strconv": "strconv"}
	return slices.Contains(strings.Fields("t f recv given made sent text err got want at artifact"), name) || standard[name] != "" && standard[name] != path
}
