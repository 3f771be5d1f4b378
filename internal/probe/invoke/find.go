package invoke

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"reflect"
	"slices"
	"strings"
)

// A finder searches what a call left behind for tools, and for notes beside them.
type finder struct {
	*builder
	tools []*artifact
	notes []Note
	seen  map[identity]bool
	// budget bounds the walk, since an argument may lead to a whole server.
	budget int
}

// A path is the way from a result, an argument or a recorded call to a value.
type path struct {
	parent *path
	hop
}

func (p *path) to(h hop) *path { return &path{p, h} }

func (p *path) hops() (hops []hop) {
	for ; p != nil; p = p.parent {
		hops = append(hops, p.hop)
	}
	slices.Reverse(hops)
	return hops
}

// place names the kind of value that the path leads to, by its root and first field.
func (p *path) place() string {
	hops := p.hops()
	if h, ok := first(hops, func(h hop) bool { return h.field != nil }); ok {
		return hops[0].name + "." + h.field.Name
	}
	return hops[0].name
}

// find looks in the results first, then in what stand-ins were given, and last in the
// arguments, where the converter may have stored its tools.
func (b *builder) find(results []reflect.Value) *finder {
	f := &finder{builder: b, seen: map[identity]bool{}, budget: 200_000}
	if b.converter.ReturnsSchema && len(results) > 0 {
		f.bareSchema(addressable(results[0]))
	}
	for i, result := range results {
		if i > 0 || !b.converter.ReturnsSchema {
			f.walk(addressable(result), &path{hop: resultHop(i)})
		}
	}
	for n, s := range b.standIns {
		for _, call := range s.recorded() {
			if s.supplied[call.method] {
				continue
			}
			before := len(f.notes)
			for i, arg := range call.args {
				f.walk(addressable(arg), &path{hop: sinkHop(sink{n, call.method, i})})
			}
			// One call is one line of a log, even if it has no text.
			line := Note{Place: Printed, Text: cmp.Or(call.method, "callback") + ":"}
			for _, note := range f.notes[before:] {
				line.Text += " " + note.Text
			}
			f.notes = append(f.notes[:before], line)
		}
	}
	for i, arg := range b.args {
		f.walkInside(arg, &path{hop: argumentHop(i)})
	}
	return f
}

// bareSchema takes the result of a schema helper for a tool with the sample's name.
func (f *finder) bareSchema(v reflect.Value) {
	a := readMembers(members{{name: "its result", role: roleInput, value: v}}, reading{})
	a.Name, a.SchemaKey = f.request.Tools[0].Name, ""
	a.value, a.path = v, &path{hop: resultHop(0)}
	if len(f.converter.Artifacts) > 0 {
		a.Type = f.converter.Artifacts[0]
	}
	f.tools = append(f.tools, a)
}

// best returns the tools of the types that the converter is known to make or, if there
// are none, all of them.
func (f *finder) best() []*artifact {
	expected := slices.DeleteFunc(slices.Clone(f.tools), func(a *artifact) bool { return !slices.Contains(f.converter.Artifacts, a.Type) })
	if len(expected) > 0 {
		return expected
	}
	return f.tools
}

// walkInside is walk for an argument, which may itself be what has the converter as
// its getter. It is a tool only if it is of a type that the converter makes.
func (f *finder) walkInside(v reflect.Value, p *path) {
	t := deref(v.Type())
	if inner := concrete(v); inner.IsValid() && t.Kind() == reflect.Struct && !f.isSource(t) && !f.isExpected(t) {
		f.fields(inner, p)
	} else if t.Kind() != reflect.String && !isBytes(t) { // such text can only be the source
		f.walk(v, p)
	}
}

func (f *finder) isExpected(t reflect.Type) bool {
	return nameOf(t) != "" && slices.Contains(f.converter.Artifacts, nameOf(t))
}

// opaque lists the packages whose values never hold a tool.
var opaque = strings.Fields("context crypto/tls log log/slog net os reflect regexp runtime sync sync/atomic testing time")

func (f *finder) walk(v reflect.Value, p *path) {
	if f.budget--; f.budget < 0 || v.IsZero() || slices.Contains(opaque, deref(v.Type()).PkgPath()) {
		return
	}
	if id := identify(v); id.address != nil {
		if made := f.recipes[id]; f.seen[id] || made.standIn != nil || made.isSource {
			return
		}
		f.seen[id] = true
	}
	switch t := v.Type(); {
	case t == errorType:
		userCode(func() { f.note(p, v.Interface().(error).Error()) })
	case t.Kind() == reflect.Interface:
		delete(f.seen, identify(v)) // it is known by what it holds
		f.walk(addressable(v.Elem()), p.to(assertHop(v.Elem().Type())))
	case f.isSource(deref(t)) && (!f.isExpected(deref(t)) || !p.hops()[0].result):
		// It is the source, or a copy that the artifact keeps for its handler.
	case t.Kind() == reflect.Pointer:
		f.walk(v.Elem(), p)
	case f.byGetters(v, p):
	case t.Kind() == reflect.Struct:
		f.walkStruct(v, p)
	case t.Kind() == reflect.String:
		f.text([]byte(v.String()), p, true)
	case isBytes(t):
		f.text(v.Bytes(), p, false)
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		for i := range v.Len() {
			f.walk(v.Index(i), p.to(indexHop(i)))
		}
	case t.Kind() == reflect.Map && isToolMap(v):
		f.add(readMap(v), v, p)
	case t.Kind() == reflect.Map:
		for _, key := range sortedKeys(v) {
			if key.Kind() == reflect.String {
				f.note(p, key.String())
			}
			f.walk(addressable(v.MapIndex(key)), p.to(keyHop(key)))
		}
	case t.Kind() == reflect.Func && p.hops()[0].result && (t.CanSeq() || t.CanSeq2()):
		f.iterate(v, p)
	}
}

// byGetters asks v for its definition, as its user would, and reports whether it has one.
func (f *finder) byGetters(v reflect.Value, p *path) bool {
	t := v.Addr().Type()
	isUnsafe := func(g getter) bool { return slices.Contains(f.program.Unsafe, nameOf(v.Type())+"."+g.name) }
	isPlainArtifact := isToolStruct(v.Type()) && f.isExpected(v.Type()) && !hasToolGetters(t) &&
		slices.ContainsFunc(fieldsOf(v.Type()), func(f field) bool { return f.role == roleInput && f.IsExported() })
	if isPlainArtifact || slices.ContainsFunc(gettersOf(t), isUnsafe) {
		return false
	}
	for _, g := range gettersOf(t) {
		if !g.isDefinition() {
			continue
		}
		before := len(f.tools)
		if definition, err := g.call(v.Addr()); err == nil {
			f.walk(definition, p.to(getterHop(g)))
		}
		if len(f.tools) > before {
			return true
		}
	}
	// An SDK's union has such getters too, but the tool in its fields is what gets encoded.
	showsTool := func(field field) bool {
		return field.IsExported() && (field.role == roleInput || isToolStruct(deref(field.Type)) && !f.isSource(deref(field.Type)))
	}
	if !hasToolGetters(t) || slices.ContainsFunc(fieldsOf(v.Type()), showsTool) {
		return false
	}
	f.add(readGetters(v.Addr()), v, p)
	return true
}

func (f *finder) walkStruct(v reflect.Value, p *path) {
	if isToolStruct(v.Type()) {
		if a := readStruct(v); a.Name != "" && (a.HasDescription || a.InputSchema != nil) {
			f.add(a, v, p)
			return
		}
	}
	if buffer, ok := v.Addr().Interface().(*bytes.Buffer); ok {
		f.text(buffer.Bytes(), p.to(getterHop(getter{name: "Bytes", results: 1})), true)
		return
	}
	f.fields(v, p)
}

func (f *finder) fields(v reflect.Value, p *path) {
	for i := range v.NumField() {
		sf, inner := v.Type().Field(i), fieldAt(v, []int{i}, false)
		// An http.Request holds its body for a second reading.
		if getBody, ok := inner.Interface().(func() (io.ReadCloser, error)); ok && getBody != nil && nameOf(v.Type()) == "net/http.Request" {
			if body, err := getBody(); err == nil {
				text, _ := io.ReadAll(body) // it is in memory
				f.text(text, p.to(hop{unwritable: "a request's body"}), false)
			}
			return
		}
		if v.Type().PkgPath() != "net/http" {
			f.walk(inner, p.to(fieldHop(sf)))
		}
	}
}

func (f *finder) iterate(v reflect.Value, p *path) {
	var elements []reflect.Value
	yield := reflect.MakeFunc(v.Type().In(0), func(args []reflect.Value) []reflect.Value {
		elements = append(elements, args...)
		return []reflect.Value{reflect.ValueOf(len(elements) < 1000)}
	})
	userCode(func() { v.Call([]reflect.Value{yield}) })
	for _, element := range elements {
		f.walk(addressable(element), p.to(hop{unwritable: "an iterator"}))
	}
}

// text looks for tools in JSON. Other text is a note, if it is meant for people.
func (f *finder) text(text []byte, p *path, forPeople bool) {
	if p.hops()[0].argument && slices.Contains(f.encoded, string(text)) {
		return // it is the source
	}
	if trimmed := bytes.TrimSpace(text); bytes.HasPrefix(trimmed, []byte("{")) || bytes.HasPrefix(trimmed, []byte("[")) {
		var decoded any
		decoder := json.NewDecoder(bytes.NewReader(text))
		if decoder.UseNumber(); json.Valid(text) && decoder.Decode(&decoded) == nil {
			f.walk(reflect.ValueOf(&decoded).Elem(), p.to(hop{decode: true}))
			return
		}
	}
	if forPeople || p.hops()[0].sink != nil {
		f.note(p, string(text))
	}
}

func (f *finder) note(p *path, text string) { f.notes = append(f.notes, Note{p.place(), text}) }

func (f *finder) add(a *artifact, v reflect.Value, p *path) {
	a.value, a.path = v, p
	if v.Kind() != reflect.Map {
		a.Type = nameOf(v.Type())
	} else if f.converter.Name == "MarshalJSON" && f.sources[0].typ != nil {
		// A type's own encoding has that type's shape, though omitempty may hide some of it.
		a.Keys = append(a.Keys, keysOf(f.sources[0].typ)...)
	}
	for _, h := range p.hops()[1:] {
		if h.field != nil {
			key, _, _ := strings.Cut(h.field.Tag.Get("json"), ",")
			a.Wrappers = append(a.Wrappers, cmp.Or(key, h.field.Name))
		} else if h.name != "" {
			a.Wrappers = append(a.Wrappers, h.name)
		}
	}
	a.Wrappers = a.Wrappers[max(0, len(a.Wrappers)-2):] // those further out are about something else
	a.Elsewhere = f.holdsArguments(a)
	f.tools = append(f.tools, a)
}

// holdsArguments reports whether the artifact has the names of the sample's arguments
// in an exported field or an entry, but not in what was read as its schema.
func (f *finder) holdsArguments(a *artifact) bool {
	if f.request.Known != nil {
		return false
	}
	properties, _ := decodeObject(f.request.Tools[0].InputSchema)["properties"].(map[string]any)
	for name := range properties {
		if quoted := mustEncode(name); !bytes.Contains(a.InputSchema, quoted) {
			text, _ := marshal(a.value.Addr().Interface()) // if it fails, nothing is known
			return bytes.Contains(text, quoted)
		}
	}
	return false
}
