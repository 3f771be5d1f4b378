// Package plan works out, from the static analysis of one package, how the probe can
// call its converters: whether that is safe, where the source goes in, and what must
// stand in for the rest. It writes that down as a test file for package invoke.
package plan

import (
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"honnef.co/go/tools/go/types/typeutil"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
)

// A Package is the plan for one package. It is plain data with no path of the file
// system in it, so that it can be cached.
type Package struct {
	Name, Path string
	Converters []Converter
	// Code is the test file. It imports package invoke as [InvokePath].
	Code string
	// Fetches lists the functions to wrap in [FetchFunc].
	Fetches []Span
	// Forms lists those of [invoke.GoForms] that its code makes.
	Forms []string
}

// InvokePath stands in [Package.Code] for the path at which the probe puts package invoke.
const InvokePath = "adaptlint.invalid/invoke"

// TestName names the test that serves the probe's requests.
const TestName = "TestAdaptlintProbe"

// A Converter is an adapter, a bridge, or the schema helper of one.
type Converter struct {
	Name  string // in full, as "example.com/x/openai.toFunction"
	Label string // as messages call it
	// Position is that of its name. The file has no directory.
	result.Position
	// Skipped says why it cannot be called. Otherwise Index is its place in the code's
	// list, and Routes the number of ways to give it a source.
	Skipped       string
	Index, Routes int
	// HelperOf names the converters in whose place it is probed, if they are skipped.
	HelperOf []string
	// Confined is set if its source comes only in those Go forms that the module's code makes.
	Confined bool
	// Delegates names the converters that it calls, and that do not call it in turn.
	Delegates []string
	// OwesAll is set if it must report even what has no place, and OwnsSource if it
	// may change its source.
	OwesAll, OwnsSource bool
	// SendsSchema is set if the analysis shows a way for the source's schema to get into its tool.
	SendsSchema bool
	// Waivers holds its ignore directives, by analyzer.
	Waivers map[string]result.Waiver
}

// A call is what the generated code says of one converter.
type call struct {
	fn        *subject.Function
	signature *types.Signature // with any type parameters filled in
	// expression names the function or method, and name is what follows a receiver.
	expression, name string
	routes           []route
	artifacts, uses  []string
	typed            []types.Type
	fetch            *fetch // if it gets its tools by one

	reply, takesSchema, returnsSchema bool
}

type planner struct {
	*subject.Set
	pkg   *types.Package
	plan  *Package
	calls []*call
	code  *generator
}

// For returns the plan for the set's package.
func For(set *subject.Set) *Package {
	pkg := set.Code.Types()
	p := &planner{Set: set, pkg: pkg, plan: &Package{Name: pkg.Name(), Path: pkg.Path()}, code: &generator{pkg: pkg}}
	for _, s := range set.Subjects {
		p.addSubject(s)
	}
	for _, s := range set.Subjects {
		p.addHelper(s)
	}
	p.addDelegates()
	if len(p.calls) > 0 {
		p.plan.Code = p.generate()
	}
	p.plan.Forms = p.formsMade()
	return p.plan
}

// addDelegates gives each converter that can be called its delegates.
func (p *planner) addDelegates() {
	reaches := map[*call][]*subject.Function{}
	for _, c := range p.calls {
		reaches[c] = p.reach(c.fn)
	}
	for i := range p.plan.Converters {
		converter := &p.plan.Converters[i]
		if converter.Skipped != "" {
			continue
		}
		c := p.calls[converter.Index]
		for _, other := range p.calls {
			if slices.Contains(reaches[c], other.fn) && !slices.Contains(reaches[other], c.fn) {
				converter.Delegates = append(converter.Delegates, other.fn.FullName)
			}
		}
	}
}

func (p *planner) addSubject(s *subject.Subject) {
	c := p.describe(s.Function, s)
	call, reason := p.newCall(s.Function)
	if reason == "" {
		reason = p.findSource(call, s)
		c.Confined = s.Kind == result.KindBridge && len(call.routes) > 0 && isConfined(call.routes[0].source)
	}
	if reason == "" && call.fetch != nil {
		p.addFetches(call.fetch)
	}
	p.add(c, call, reason)
}

func (p *planner) add(c Converter, call *call, skipped string) {
	if c.Skipped = skipped; skipped == "" {
		c.Index, c.Routes = len(p.calls), len(call.routes)
		p.calls = append(p.calls, call)
	}
	p.plan.Converters = append(p.plan.Converters, c)
}

// describe returns the converter for fn, which is s or its helper.
func (p *planner) describe(fn *subject.Function, s *subject.Subject) Converter {
	c := Converter{
		Name: fn.FullName, Label: fn.Label, Position: p.position(fn.Pos), Waivers: map[string]result.Waiver{},
		OwesAll:     s.Kind == result.KindAdapter || p.Config.IsStrict(p.pkg.Path()),
		OwnsSource:  slices.ContainsFunc(sourcesOf(s), func(o *origin.Origin) bool { return o.FromCall }),
		SendsSchema: slices.ContainsFunc(s.Trace.Bridges.Built, func(b bridges.Built) bool { return !b.Placeholder }),
	}
	var onItsLine []directive.Directive
	for _, file := range p.Files {
		for _, d := range directive.In(file.Comments...) {
			if at := p.position(d.Comment.Pos()); at.File == c.File && at.Line == c.Line {
				onItsLine = append(onItsLine, d)
			}
		}
	}
	for _, d := range slices.Concat(onItsLine, fn.Directives, s.Directives) {
		for _, analyzer := range d.Names {
			if d.Verb == directive.Ignore && d.Reason != "" {
				c.Waivers[strings.ToLower(analyzer)] = result.Waiver{Position: p.position(d.Comment.Pos()), Reason: d.Reason}
			}
		}
	}
	return c
}

func (p *planner) position(pos token.Pos) result.Position {
	at := p.Fset.PositionFor(pos, false) // in the package's directory, whatever //line says
	return result.Position{File: filepath.Base(at.Filename), Line: at.Line, Column: at.Column}
}

// sourcesOf returns the sources that a bridge converts or, if its trace was cut short, reads.
func sourcesOf(s *subject.Subject) (sources []*origin.Origin) {
	if s.OnlyEdits {
		return s.Trace.Bridges.Forwarded
	}
	for _, built := range s.Trace.Bridges.Built {
		sources = listset.Add(sources, built.Source)
	}
	if len(sources) == 0 {
		return s.Trace.Bridges.Sources
	}
	return sources
}

// artifactsOf returns the names of the tool types that s makes, as package invoke spells them.
func artifactsOf(s *subject.Subject) (names []string) {
	for _, built := range s.Trace.Bridges.Built {
		names = append(names, built.Type.Name.String())
	}
	if s.Artifact != nil {
		if tool := standard.ToolWithin(s.Artifact); tool != nil {
			names = append(names, sym.NameOf(tool.Obj()).String())
		}
	}
	return sorted(names)
}

func sorted(list []string) []string {
	slices.Sort(list)
	return slices.Compact(list)
}

// newCall names the function as a test in its package can.
func (p *planner) newCall(fn *subject.Function) (*call, string) {
	c := &call{fn: fn, signature: fn.Signature, expression: fn.Name, name: fn.Name}
	recv := fn.Signature.Recv()
	if recv == nil {
		object := p.pkg.Scope().Lookup(fn.Name)
		if object == nil || object.Pos() != fn.Pos {
			return nil, "it is a function literal, or an init function, which a test cannot call"
		}
		if params := fn.Signature.TypeParams(); params.Len() > 0 {
			instance, args := p.instantiate(fn.Signature, params)
			if instance == nil {
				return nil, "no type is evident for its type parameters"
			}
			c.signature, c.name = instance.(*types.Signature), fn.Name+args
			c.expression = c.name
		}
		return c, ""
	}

	var owner types.Type = sym.Named(recv.Type()).Origin()
	if params := sym.Named(owner).TypeParams(); params.Len() > 0 {
		if owner, _ = p.instantiate(owner, params); owner == nil {
			return nil, "no type is evident for its receiver's type parameters"
		}
	}
	if _, isPointer := types.Unalias(recv.Type()).(*types.Pointer); isPointer {
		owner = types.NewPointer(owner)
	}
	selection := types.NewMethodSet(owner).Lookup(p.pkg, fn.Name)
	if selection == nil || fn.Signature.TypeParams().Len() > 0 {
		return nil, "a test cannot name it"
	}
	method := selection.Type().(*types.Signature)
	c.signature = types.NewSignatureType(types.NewParam(token.NoPos, p.pkg, "", owner), nil, nil, method.Params(), method.Results(), method.Variadic())
	c.expression = "(" + p.code.typeName(owner) + ")." + fn.Name
	return c, ""
}

// instantiate gives each type parameter the type that its constraint suggests: the
// interface itself, or the first type of a union.
func (p *planner) instantiate(generic types.Type, params *types.TypeParamList) (instance types.Type, list string) {
	var args []types.Type
	var names []string
	for param := range params.TypeParams() {
		arg := param.Constraint()
		if terms := typeutil.NewTypeSet(arg).Terms; len(terms) > 0 {
			arg = terms[0].Type()
		} else if !arg.Underlying().(*types.Interface).IsMethodSet() {
			arg = types.Typ[types.String] // it need only be comparable
		}
		if !p.code.canName(arg) {
			return nil, ""
		}
		args, names = append(args, arg), append(names, p.code.typeName(arg))
	}
	instance, err := types.Instantiate(nil, generic, args, true)
	if err != nil {
		return nil, ""
	}
	return instance, "[" + strings.Join(names, ", ") + "]"
}
