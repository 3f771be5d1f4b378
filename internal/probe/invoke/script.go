package invoke

import (
	"encoding/json"
	"fmt"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A hop is one step from a value to a part of it, as Go code would take it. The first
// of a path starts from a result, an argument or a sink.
type hop struct {
	name string // of a root, or of a map's key

	result, argument bool
	index            int
	sink             *sink

	suffix     string // such as [0]
	field      *reflect.StructField
	getter     *getter
	assert     reflect.Type
	decode     bool
	unwritable string // what it goes through, if a test cannot
}

// A sink is a parameter of a stand-in's method.
type sink struct {
	standIn int
	method  string
	param   int
}

func resultHop(i int) hop   { return hop{name: fmt.Sprint("result ", i), result: true, index: i} }
func argumentHop(i int) hop { return hop{name: fmt.Sprint("argument ", i), argument: true, index: i} }
func sinkHop(s sink) hop    { return hop{name: fmt.Sprint("sink ", s), sink: &s} }
func indexHop(i int) hop    { return hop{suffix: "[" + strconv.Itoa(i) + "]"} }

func fieldHop(f reflect.StructField) hop { return hop{field: &f} }
func getterHop(g getter) hop             { return hop{getter: &g} }
func assertHop(t reflect.Type) hop       { return hop{assert: t} }

func keyHop(key reflect.Value) hop {
	if key.Kind() != reflect.String {
		return hop{unwritable: "a map"}
	}
	return hop{name: key.String(), suffix: "[" + strconv.Quote(key.String()) + "]"}
}

// script writes the call that b has made, but with the tools of the request for it.
func (b *builder) script(found *finder) *Script {
	req := b.request
	req.Tools, req.Form = req.Script.Tools, req.Script.Form
	fresh := b.program.build(req)
	p := &printer{builder: fresh, rehearsal: b, imports: map[string]string{}, declared: map[reflect.Type]string{}}
	s := &Script{Imports: p.imports}
	var a *artifact
	if best := found.best(); req.Script.Made < len(best) {
		a = best[req.Script.Made]
		if p.sink = a.path.hops()[0].sink; p.sink != nil && p.sink.standIn >= b.onRoute {
			// Each tool may be a stand-in too, and the script may have more tools than the rehearsal.
			p.sink = &sink{p.sink.standIn - b.onRoute + fresh.onRoute, p.sink.method, p.sink.param}
		}
	}

	var call string
	s.NoSetup = attempt(func() {
		call = p.arguments()
		s.Setup, s.Types, s.Source = p.flush(), p.types.String(), p.sourceExpression()
		if s.Call = p.discarding(call) + "\n"; p.sink != nil {
			s.Call += "_ = sent\n"
		}
	})
	s.NoConvert = attempt(func() {
		if a == nil {
			fail("no tool came out")
		}
		if req.Script.List {
			p.convertAll(call, found.best())
		} else {
			p.convert(call, a, s)
		}
		s.Convert = p.flush()
	})
	return s
}

// attempt runs write, and returns why it failed, if it did.
func attempt(write func()) (reason string) {
	defer func() {
		if cause := recover(); cause != nil {
			reason = fmt.Sprint(cause)
		}
	}()
	write()
	return ""
}

// arguments declares a variable for each argument, and returns the call.
func (p *printer) arguments() string {
	if p.converter.Fetch != nil {
		fail("a test cannot stand in for the call that it gets its tools from")
	}
	if p.sink != nil {
		p.linef("var sent %s", p.typeName(p.sinkType()))
	}
	var names []string
	for i, arg := range p.args {
		name := p.argumentName(i)
		if arg.IsZero() && arg.Kind() != reflect.Struct {
			p.linef("var %s %s", name, p.typeName(arg.Type()))
		} else {
			p.linef("%s := %s", name, p.typedValue(arg))
		}
		names = append(names, name)
	}
	callee := p.converter.Name
	if p.converter.Method {
		callee, names = names[0]+"."+callee, names[1:]
	}
	if reflect.TypeOf(p.converter.Func).IsVariadic() {
		names[len(names)-1] += "..."
	}
	return callee + "(" + strings.Join(names, ", ") + ")"
}

func (p *printer) argumentName(i int) string {
	switch {
	case i == 0 && p.converter.Method:
		return "recv"
	case i == p.converter.Routes[p.request.Route].Param:
		return "given"
	}
	return "arg" + strconv.Itoa(i)
}

func (p *printer) sinkType() reflect.Type {
	method, _ := first(p.standIns[p.sink.standIn].methods, func(m reflect.Method) bool { return m.Name == p.sink.method })
	return method.Type.In(p.sink.param)
}

// sourceExpression leaves out the other fields of a receiver, which may rightly change.
func (p *printer) sourceExpression() string {
	route := p.converter.Routes[p.request.Route]
	expression := p.argumentName(route.Param)
	for _, step := range route.Steps {
		if step.Kind != Field {
			break
		}
		expression += "." + step.Name
	}
	return expression
}

// convert writes the call, and the code that gets the artifact's JSON.
func (p *printer) convert(call string, a *artifact, s *Script) {
	hops := a.path.hops()
	expression := p.callFor(call, hops[0])
	hops = hops[1:]

	value, isText := a.value, false
	whole, _ := marshal(a.value.Addr().Interface()) // it stays empty if that fails
	switch encoded := decodeObject(whole); {
	case p.showsSchema(encoded, a):
		s.Text, s.Root, s.Direct = whole, []string{a.SchemaKey}, a.direct
	case len(encoded) > 0 && !p.request.Script.AboutSchema:
		s.Text = whole
	default:
		value, hops, s.Direct = a.schemaValue, append(hops, a.schema...), a.direct
		isText = value.Kind() == reflect.String || isBytes(value.Type())
		if s.Text = a.InputSchema; !isText {
			s.Text, _ = marshal(value.Addr().Interface()) // the test then fails, as it should
		}
	}
	if expression = p.follow(expression, hops); isText {
		p.linef("text := []byte(%s)", expression)
		return
	}
	if value.Kind() == reflect.Struct && !value.Type().Implements(marshalerType) && implements(value.Type(), marshalerType) {
		p.linef("artifact := %s", expression)
		expression = "&artifact"
	}
	p.marshal(expression)
}

// showsSchema reports whether the encoding of a whole tool has its schema as the host
// sees it. That is the better thing to test, since it tells null from absent.
func (p *printer) showsSchema(encoded map[string]any, a *artifact) bool {
	_, hasSchema := encoded[a.SchemaKey]
	hasSchema = hasSchema && len(a.schema) == 1 // and is in no holder
	return !p.converter.ReturnsSchema && encoded["name"] != nil && (hasSchema || a.InputSchema == nil)
}

// convertAll writes the call, and code that gets the names of the artifacts in their order.
func (p *printer) convertAll(call string, all []*artifact) {
	root := p.callFor(call, all[0].path.hops()[0])
	var names []string
	for _, a := range all {
		names = append(names, p.follow(root, append(a.path.hops()[1:], a.name)))
	}
	p.marshal("[]interface{}" + composite(names))
}

func (p *printer) follow(expression string, hops []hop) string {
	for i, h := range hops {
		expression = p.take(expression, h, hops[i+1:])
	}
	return expression
}

func (p *printer) marshal(expression string) {
	p.linef("text, err := %s.Marshal(%s)", p.qualifier("encoding/json"), expression)
	p.linef("if err != nil {\nt.Fatal(err)\n}")
}

// discarding returns the call as a statement that drops its results.
func (p *printer) discarding(call string) string {
	if n := reflect.TypeOf(p.converter.Func).NumOut(); n > 0 {
		return strings.Repeat("_, ", n-1) + "_ = " + call
	}
	return call
}

// callFor writes the call, and returns an expression for the root of the artifact's path.
func (p *printer) callFor(call string, root hop) string {
	signature := reflect.TypeOf(p.converter.Func)
	results := slices.Repeat([]string{"_"}, signature.NumOut())
	if !root.result {
		p.linef("%s", p.discarding(call))
		if root.argument {
			return p.argumentName(root.index)
		}
		return "sent"
	}
	results[root.index] = "made"
	fallible := signature.Out(len(results)-1) == errorType
	if fallible {
		results[len(results)-1] = "err"
	}
	p.linef("%s := %s", strings.Join(results, ", "), call)
	if fallible {
		p.linef("if err != nil {\nt.Fatal(err)\n}")
	}
	return "made"
}

// take returns the expression one hop further.
func (p *printer) take(expression string, h hop, rest []hop) string {
	switch {
	case h.unwritable != "":
		fail("its tool comes out through %s", h.unwritable)
	case h.field != nil:
		if p.program.isHidden(*h.field) {
			fail("its tool ends up in the unexported field %s of %s", h.field.Name, h.field.PkgPath)
		}
		return expression + "." + h.field.Name
	case h.assert != nil && (len(rest) > 0 || isBytes(h.assert)):
		if len(rest) > 0 && rest[0].getter != nil {
			// The method is all that matters, and the type may have no name that a test can use.
			if method := reflect.Zero(h.assert).MethodByName(rest[0].getter.name); method.IsValid() {
				return fmt.Sprintf("%s.(interface{ %s%s })", expression, rest[0].getter.name, p.signature(method.Type(), false))
			}
		}
		return expression + ".(" + p.typeName(h.assert) + ")"
	case h.getter != nil:
		context := ""
		if h.getter.takesContext {
			context = p.qualifier("context") + ".Background()"
		}
		if expression = fmt.Sprintf("%s.%s(%s)", expression, h.getter.name, context); h.getter.results > 1 {
			name := p.newVariable("part")
			p.linef("%s%s := %s", name, strings.Repeat(", _", h.getter.results-1), expression)
			return name
		}
	case h.decode:
		name := p.newVariable("decoded")
		p.linef("var %s interface{}", name)
		p.unmarshal("[]byte("+expression+")", name)
		return name
	}
	return expression + h.suffix
}

func (p *printer) unmarshal(text, variable string) {
	p.linef("if err := %s.Unmarshal(%s, &%s); err != nil {\nt.Fatal(err)\n}", p.qualifier("encoding/json"), text, variable)
}

// standIn returns an expression for a stand-in, and declares its type if it needs one.
func (p *printer) standIn(s *StandIn) string {
	index := slices.Index(p.standIns, s)
	if s.typ.Kind() == reflect.Func {
		answers := p.values(s.answers[""])
		return "func" + p.signature(s.typ, true) + p.body(p.record(index, "", "sent"), answers)
	}

	name := ScriptPrefix + "Fake" + strconv.Itoa(len(p.declared)+1)
	if earlier, ok := p.declared[s.typ]; ok && !p.isSink(index) {
		name = earlier
	}
	var fields, methods, values []string
	isNamed := s.typ.Name() != "" && (token.IsExported(s.typ.Name()) || s.typ.PkgPath() == p.program.Package)
	if isNamed {
		fields = append(fields, p.typeName(s.typ)+" // for the methods that are not called")
	}
	for _, m := range s.methods {
		method := m.Name
		if isNamed && !s.supplied[method] && !p.wasCalled(s.typ, method) && !isSink(s.typ) {
			continue
		}
		var answers []string
		for i, answer := range s.answers[method] {
			field := fmt.Sprintf("%s%sResult%d", strings.ToLower(method[:1]), method[1:], i)
			fields, answers = append(fields, field+" "+p.typeName(answer.Type())), append(answers, "f."+field)
			if !answer.IsZero() {
				values = append(values, field+": "+p.value(answer))
			}
		}
		record := p.record(index, method, "*f.sent")
		if record != "" {
			fields, values = append(fields, "sent *"+p.typeName(p.sinkType())), append(values, "sent: &sent")
		}
		methods = append(methods, fmt.Sprintf("func (f *%s) %s%s%s\n", name, method, p.signature(m.Type, true), p.body(record, answers)))
	}
	if p.declared[s.typ] != name {
		p.declared[s.typ] = name
		fmt.Fprintf(&p.types, "type %s struct {\n%s\n}\n\n%s\n", name, strings.Join(fields, "\n"), strings.Join(methods, "\n"))
	}
	return "&" + name + composite(values)
}

func (p *printer) isSink(standIn int) bool { return p.sink != nil && p.sink.standIn == standIn }

// wasCalled reports whether the converter called the method on any stand-in of the type.
func (p *printer) wasCalled(t reflect.Type, method string) bool {
	return slices.ContainsFunc(p.rehearsal.standIns, func(s *StandIn) bool {
		return s.typ == t && slices.ContainsFunc(s.recorded(), func(c recordedCall) bool { return c.method == method })
	})
}

// record returns the statement by which the method keeps the artifact, if it is given that.
func (p *printer) record(standIn int, method, target string) string {
	if !p.isSink(standIn) || p.sink.method != method {
		return ""
	}
	return fmt.Sprintf("%s = a%d\n", target, p.sink.param)
}

func (p *printer) body(statement string, answers []string) string {
	if len(answers) > 0 {
		statement += "return " + strings.Join(answers, ", ") + "\n"
	}
	return " {\n" + statement + "}"
}

// Quote returns a string literal, which is raw if the text is JSON.
func Quote(text string) string {
	if strings.Contains(text, `"`) && json.Valid([]byte(text)) && strconv.CanBackquote(text) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
