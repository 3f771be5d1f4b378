package invoke

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"log"
	"log/slog"
	"os"
	"reflect"
	"slices"
	"strings"
)

// A Route leads from a parameter to the place where the converter finds its source.
// It passes through pointers without a step.
type Route struct {
	Param int // counting the receiver
	Steps []Step
}

// A Step is one part of a route.
type Step struct {
	Kind StepKind
	Name string
	Type reflect.Type
	Func any
}

// A StepKind says where a step leads.
type StepKind int

// The kinds of step.
const (
	Field   StepKind = iota // to the field Name
	Key                     // to a map's entry Name
	Each                    // to the elements of a slice, a map or an iterator
	Method                  // to the result of the method Name, of a stand-in
	Result                  // to the result of a function
	As                      // to a value of the Type, in an interface
	Encoded                 // to a value of the Type, as JSON text
	Option                  // to the argument of Func, which makes a value as WithTools does
)

// RouteTo returns the steps from a type to the tools that it is, lists or wraps.
func RouteTo(t reflect.Type) (steps []Step, source reflect.Type) {
	for range 8 { // a type may wrap itself
		switch t = deref(t); {
		case isToolStruct(t):
			return steps, t
		case t.Kind() == reflect.Slice, t.Kind() == reflect.Map && !isOpenMap(t):
			steps, t = append(steps, Step{Kind: Each}), t.Elem()
		default:
			f, ok := first(fieldsOf(t), func(f field) bool { return slices.Contains(wrappers, f.Name) })
			if !ok {
				return steps, t
			}
			steps, t = append(steps, Step{Kind: Field, Name: f.Name}), f.Type
		}
	}
	return steps, t
}

var wrappers = []string{"Tool", "Tools", "Function", "OfTool", "OfFunction", "FunctionDeclarations"}

// A builder makes the arguments of one call, and sees what is done with them.
type builder struct {
	program   *Program
	converter *Converter
	request   Request

	args       []reflect.Value
	sources    []*source
	sourceType SourceType
	formNames  []string
	many       bool
	encoded    []string // the JSON texts that hold the sources
	// unfilled is set if the converter reads a part of the source that may be a second copy
	// of its schema, and that was left empty.
	unfilled bool

	standIns []*StandIn
	onRoute  int // how many of them were made for the sources, before the other arguments got theirs
	// recipes says how to write as Go code the values that no literal can express.
	recipes map[identity]recipe
}

func (p *Program) build(req Request) *builder {
	b := &builder{program: p, converter: &p.Converters[req.Converter], request: req, recipes: map[identity]recipe{}}
	route := b.converter.Routes[req.Route]
	b.many = slices.ContainsFunc(route.Steps, isEach)
	for t := range reflect.TypeOf(b.converter.Func).Ins() {
		b.args = append(b.args, zero(t))
	}
	if b.converter.Fetch != nil {
		b.args = append(b.args, zero(b.converter.Fetch))
	}
	b.place(b.args[route.Param], route.Steps, req.Tools)
	b.onRoute = len(b.standIns)
	for i, arg := range b.args {
		if i == 0 && b.converter.Method {
			pointee(arg)
		}
		if i == route.Param && len(route.Steps) == 0 {
			continue // the source has all that it should
		}
		b.furnish(arg, 0)
	}
	return b
}

func isEach(s Step) bool { return s.Kind == Each }

func (b *builder) call() (results []reflect.Value) {
	fn := reflect.ValueOf(b.converter.Func)
	args := b.args[:fn.Type().NumIn()]
	if b.converter.Fetch != nil {
		*b.converter.StandInFetch = b.args[len(args)].Interface()
	}
	userCode(func() {
		if fn.Type().IsVariadic() {
			results = fn.CallSlice(args)
		} else {
			results = fn.Call(args)
		}
	})
	return results
}

// place puts the tools at the end of the steps from v.
func (b *builder) place(v reflect.Value, steps []Step, tools []Tool) {
	if len(steps) == 0 {
		b.putSource(v, tools[0])
		return
	}
	step, rest := steps[0], steps[1:]
	made := func(t reflect.Type) reflect.Value {
		inner := zero(t)
		b.place(inner, rest, tools)
		return inner
	}
	if step.Kind == Option {
		fn := reflect.ValueOf(step.Func)
		v.Set(b.construct(fn, made(fn.Type().In(0))))
		return
	}
	switch v = pointee(v); step.Kind {
	case Field:
		f, ok := v.Type().FieldByName(step.Name)
		if !ok {
			fail("%s has no field %s", v.Type(), step.Name)
		}
		b.place(fieldAt(v, f.Index, true), rest, tools)
		if step.Name == "Function" {
			b.markAsFunction(v)
		}
	case Key:
		m := makeMap(v)
		setEntry(m, step.Name, made(m.Type().Elem()))
		if step.Name == "function" && isOpenMap(m.Type()) {
			setEntry(m, "type", reflect.ValueOf("function"))
		}
	case Each:
		b.placeEach(v, rest, tools)
	case Method:
		s := b.standInFor(v, 0)
		s.introduce(tools[0])
		b.place(s.supply(step.Name), rest, tools)
	case Result:
		b.place(b.standInFor(v, 0).supply(""), rest, tools)
	case As:
		v.Set(made(step.Type))
	case Encoded:
		text, err := json.Marshal(made(step.Type).Addr().Interface())
		if err != nil {
			fail("its source cannot be encoded: %v", err)
		}
		b.putText(v, text)
		b.encoded = append(b.encoded, string(text))
	}
}

// makeMap gives v, which is a map or an any, an empty map, and returns that.
func makeMap(v reflect.Value) reflect.Value {
	t := v.Type()
	if t.Kind() == reflect.Interface {
		t = objectType
	}
	m := reflect.MakeMap(t)
	v.Set(m)
	return m
}

// setEntry sets an entry of a map whose keys are of any string type.
func setEntry(m reflect.Value, key string, value reflect.Value) {
	m.SetMapIndex(reflect.ValueOf(key).Convert(m.Type().Key()), value)
}

// placeEach gives the innermost collection an element for each tool, and any around it just one.
func (b *builder) placeEach(v reflect.Value, rest []Step, tools []Tool) {
	groups := [][]Tool{tools}
	if !slices.ContainsFunc(rest, isEach) {
		groups = slices.Collect(slices.Chunk(tools, 1))
	}
	t := v.Type()
	switch t.Kind() {
	case reflect.Map:
		m := makeMap(v)
		for _, group := range groups {
			key, element := zero(t.Key()), zero(t.Elem())
			if key.Kind() == reflect.String {
				key.SetString(group[0].Name)
			} else if key.CanInt() {
				key.SetInt(int64(m.Len()))
			}
			b.place(element, rest, group)
			m.SetMapIndex(key, element)
		}
		return
	case reflect.Interface:
		t = reflect.SliceOf(anyType)
	case reflect.Func:
		t = reflect.SliceOf(t.In(0).In(0))
	}
	list := reflect.MakeSlice(t, len(groups), len(groups))
	for i, group := range groups {
		b.place(list.Index(i), rest, group)
	}
	if v.Kind() == reflect.Func {
		b.putIterator(v, list)
	} else {
		v.Set(list)
	}
}

// putIterator makes v yield the list's elements, each with a zero if it yields pairs.
func (b *builder) putIterator(v, list reflect.Value) {
	v.Set(reflect.MakeFunc(v.Type(), func(args []reflect.Value) []reflect.Value {
		yield := args[0]
		for _, element := range list.Seq2() {
			values := []reflect.Value{element}
			if yield.Type().NumIn() == 2 {
				values = append(values, zero(yield.Type().In(1)))
			}
			if !yield.Call(values)[0].Bool() {
				break
			}
		}
		return nil
	}))
	b.recipes[identify(v)] = recipe{elements: list}
}

// putText makes v, which is a string, bytes or a reader, hold the text.
func (b *builder) putText(v reflect.Value, text []byte) {
	switch v.Kind() {
	case reflect.String:
		v.SetString(string(text))
	case reflect.Slice:
		v.SetBytes(slices.Clone(text))
	default:
		v.Set(b.construct(reflect.ValueOf(bytes.NewReader), reflect.ValueOf(text)))
	}
}

// markAsFunction sets the field Type, by which OpenAI's shapes tell a function from
// the other kinds of tool.
func (b *builder) markAsFunction(v reflect.Value) {
	if f, ok := v.Type().FieldByName("Type"); ok && deref(f.Type).Kind() == reflect.String {
		pointee(fieldAt(v, f.Index, true)).SetString(b.program.spell(deref(f.Type), "function"))
	}
}

// maxFurnishDepth bounds the levels of values that are made up around the source.
const maxFurnishDepth = 5

// furnish gives v a value, as far as the request's fill goes, if it has none.
func (b *builder) furnish(v reflect.Value, depth int) {
	t, fill := v.Type(), b.request.Fill
	switch {
	case t == contextType:
		v.Set(b.construct(reflect.ValueOf(context.Background)))
	case fill == FillNothing, depth > maxFurnishDepth, b.isSource(t):
	case t.Kind() == reflect.Struct:
		for _, f := range fieldsOf(t) {
			if slices.Contains(b.converter.Uses, f.Name) && !b.program.isHidden(f.StructField) {
				if inner := fieldAt(v, f.Index, fill >= FillObjects); inner.IsValid() {
					b.furnish(inner, depth+1)
				}
			}
		}
	case t.Kind() == reflect.Pointer:
		b.furnishPointer(v, depth)
	case !v.IsZero():
	case t.Kind() == reflect.Func, b.program.StandIns[t] != nil:
		if fill >= FillObjects || isSink(t) {
			b.standInFor(v, depth)
		}
	case fill == FillValues && isListOfNames(t):
		b.listTools(v)
	case t.Kind() == reflect.Map && (fill >= FillObjects || depth == 0):
		makeMap(v)
	case t.Kind() == reflect.Chan && fill >= FillObjects:
		v.Set(reflect.MakeChan(reflect.ChanOf(reflect.BothDir, t.Elem()), 1024))
	case fill < FillValues:
	case t.Kind() == reflect.String:
		v.SetString("user") // which will do for a name, and is valid as a message's role too
	case t.Kind() == reflect.Slice && deref(t.Elem()).Kind() == reflect.Struct && !b.isSource(deref(t.Elem())):
		v.Set(reflect.MakeSlice(t, 1, 1))
		b.furnish(v.Index(0), depth+1)
	}
}

// isHidden reports whether code in the program's package cannot name the field.
func (p *Program) isHidden(f reflect.StructField) bool {
	return !f.IsExported() && f.PkgPath != p.Package
}

// isListOfNames reports whether t may say which tools are enabled.
func isListOfNames(t reflect.Type) bool {
	if t.Kind() == reflect.Map {
		return t.Key().Kind() == reflect.String && (t.Elem().Kind() == reflect.Bool || t.Elem().Size() == 0)
	}
	return t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.String
}

func (b *builder) listTools(v reflect.Value) {
	var names []string
	set := map[string]any{}
	for _, tool := range b.request.Tools {
		names, set[tool.Name] = append(names, tool.Name), struct{}{}
		if v.Type().Elem().Kind() == reflect.Bool {
			set[tool.Name] = true
		}
	}
	if v.Kind() == reflect.Map {
		putScalar(v, set)
	} else {
		putScalar(v, names)
	}
}

func (b *builder) furnishPointer(v reflect.Value, depth int) {
	t := v.Type()
	switch kind := t.Elem().Kind(); {
	case !v.IsNil():
		b.furnish(v.Elem(), depth)
	case b.isSource(t.Elem()) || kind != reflect.Struct && kind != reflect.Slice && kind != reflect.Map:
	case t == reflect.TypeFor[*slog.Logger]():
		v.Set(b.construct(reflect.ValueOf(slog.Default)))
	case t == reflect.TypeFor[*log.Logger]():
		v.Set(b.construct(reflect.ValueOf(log.Default)))
	case b.request.Fill < FillObjects && depth > 0 && !isSink(t):
	case b.putConstructed(v, depth):
	default:
		b.furnish(pointee(v), depth)
	}
}

// putConstructed has one of the program's constructors make v.
func (b *builder) putConstructed(v reflect.Value, depth int) bool {
	for _, constructor := range b.program.Constructors {
		fn := reflect.ValueOf(constructor)
		if fn.Type().Out(0) != v.Type() {
			continue
		}
		var args []reflect.Value
		for t := range fn.Type().Ins() {
			arg := zero(t)
			if t == reflect.TypeFor[io.Writer]() {
				arg.Set(reflect.ValueOf(os.Stderr))
			} else if t == contextType || t.Kind() == reflect.Pointer && depth < maxFurnishDepth {
				b.furnish(arg, depth+1)
			}
			args = append(args, arg)
		}
		v.Set(b.construct(fn, args...))
		return true
	}
	return false
}

// construct calls a function that makes a value, and remembers how.
func (b *builder) construct(fn reflect.Value, args ...reflect.Value) reflect.Value {
	if last := len(args) - 1; fn.Type().IsVariadic() {
		for _, element := range args[last].Seq2() {
			args = append(args, element)
		}
		args = slices.Delete(args, last, last+1)
	}
	v := addressable(fn.Call(args)[0])
	b.recipes[identify(v)] = recipe{constructor: fn, args: args}
	return v
}

// isSink reports whether a value of the type can only be told things, as a logger is.
// Making one up cannot change what a converter makes.
func isSink(t reflect.Type) bool {
	name := strings.ToLower(deref(t).Name())
	if slices.ContainsFunc([]string{"log", "warn", "report", "diagnos", "degrad", "writer"}, func(word string) bool { return strings.Contains(name, word) }) {
		return true
	}
	switch t.Kind() {
	case reflect.Func:
		return t.NumOut() == 0
	case reflect.Pointer:
		return t.Elem().Kind() == reflect.Slice
	case reflect.Interface:
		return !slices.ContainsFunc(slices.Collect(t.Methods()), func(m reflect.Method) bool { return m.Type.NumOut() > 0 })
	}
	return false
}

func (b *builder) isSource(t reflect.Type) bool {
	return len(b.sources) > 0 && b.sources[0].typ == t && t.Kind() == reflect.Struct
}
