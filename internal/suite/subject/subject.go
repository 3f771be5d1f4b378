// Package subject finds the functions that the rules judge (adapters, bridges
// and pure transforms) and traces each of them once.
package subject

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/facts"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/standard/directive"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track"
)

// NewAnalyzer returns the analyzer whose result is a package's [*Set].
func NewAnalyzer(cfg config.Config) *analysis.Analyzer { return NewAnalyzerWithin(cfg, 0) }

// NewAnalyzerWithin is [NewAnalyzer] with a budget of steps for each trace, or with
// the usual ones if that is 0.
func NewAnalyzerWithin(cfg config.Config, steps int) *analysis.Analyzer {
	// Importers need what an adapter reads, and so adapters are found in every first-party
	// package. Bridges are only looked for in those that are checked.
	first := &analysis.Analyzer{
		Name:       "adaptinputs",
		Doc:        "find adapters, and the secrets that set-up code gives them",
		Requires:   []*analysis.Analyzer{facts.Analyzer},
		FactTypes:  []analysis.Fact{new(Readers), new(Supplies)},
		ResultType: reflect.TypeFor[*search](),
		Run:        func(pass *analysis.Pass) (any, error) { return begin(pass, cfg, steps), nil },
	}
	return &analysis.Analyzer{
		Name:       "adapters",
		Doc:        "find adapters and bridges, and follow them for the rules",
		Requires:   []*analysis.Analyzer{first},
		ResultType: reflect.TypeFor[*Set](),
		Run:        func(pass *analysis.Pass) (any, error) { return pass.ResultOf[first].(*search).finish(pass) },
	}
}

// A Set is the subjects of one package. Looking into a trace extends it, so
// rules hold the lock while they work.
type Set struct {
	sync.Mutex
	Config config.Config
	// Files lists the files in which findings may be reported. It is empty
	// outside first-party code.
	Files      []*ast.File
	Subjects   []*Subject       // adapters and bridges, in source order
	Transforms []*Subject       // functions marked //adaptlint:pure
	Functions  []*Function      // all of them, literals too
	Adapters   []result.Adapter // describes the Subjects
	NearMisses []result.NearMiss
	Excluded   []string // the import path or the files that the settings exclude
	// Fed lists the adapters of other packages whose inputs this package sets. They
	// have inputs, and no trace.
	Fed  []*Subject
	Code *facts.Package
	Fset *token.FileSet
	Info *types.Info

	engine   *interp.Engine
	steps    int
	marks    standard.Marks
	supplies Supplies
	names    known.Namer
	strict   bool // its bridges get nocreds
}

// A Subject is a function with its trace.
type Subject struct {
	*Function
	Kind    result.Kind
	Trace   *track.Trace
	Handles []Handle
	// Artifact is the type of an adapter's first result, or of its elements if
	// Many is set.
	Artifact types.Type
	Many     bool
	// Parts lists the unexported functions of adapter shape that only serve it.
	Parts []*Function
	// OnlyEdits is set for a bridge that edits its source, and leaves the conversion to
	// another. Only nomutate, and the probe, apply to it.
	OnlyEdits bool
	// Inputs lists what it reads from outside, with what code in sight puts there.
	Inputs []Input
}

// A Handle is a parameter that holds one handle or, if Many is set, any number.
type Handle struct {
	standard.Handle
	Many  bool
	Param int // counting the receiver
}

// Origins returns the handles that the parameter holds, as the trace knows them.
func (s *Subject) Origins(h Handle) []*origin.Origin {
	var found []*origin.Origin
	if h.Param < len(s.Trace.Roots) {
		for o := range s.Trace.Roots[h.Param].All() {
			if o.Handle == o {
				found = append(found, o)
			}
		}
	}
	return found
}

// Covers reports whether some helper on the path declares the capability.
func (s *Set) Covers(path site.Path, capability string) bool {
	return slices.ContainsFunc(path, func(hop site.Hop) bool { return s.marks[standard.Allowance(hop.Func.Name.Home(), capability)] })
}

// Watch follows a function, and lists the calls that picks selects in place of following them.
func (s *Set) Watch(fn *code.Func, picks func(sym.Name) bool) *track.Trace {
	return s.Trace(track.Request{Request: interp.Request{Func: fn}, Watch: picks})
}

// TraceAsBridge follows a function that is no subject, into the bridges that it calls too.
func (s *Set) TraceAsBridge(fn *Function) *track.Trace {
	return s.Trace(track.Request{Request: interp.Request{Func: fn.Code(), Steps: callerSteps}, Bridge: true})
}

// The budgets of traces, in steps.
const (
	adapterSteps = 8_000_000
	bridgeSteps  = 4_000_000
	callerSteps  = 1_000_000 // for a function that calls a bridge
	trialSteps   = 250_000   // for one whose code gives no sign of being a bridge
)

// Trace follows a function with the team's settings.
func (s *Set) Trace(req track.Request) *track.Trace {
	req.IsResolvers, req.Steps = s.marks.IsResolvers, cmp.Or(s.steps, req.Steps, adapterSteps)
	req.Names, req.SkipsCredentials = s.names, req.Bridge && !s.strict
	if len(s.Config.SecretSources) > 0 {
		req.IsSecretSource = s.isSecretSource
	}
	return track.Run(s.engine, req)
}

// A search is a set that is partly found, or else why it cannot be.
type search struct {
	*Set
	err error
}

// begin finds the subjects that nocreds judges, and follows secrets to them.
func begin(pass *analysis.Pass, cfg config.Config, steps int) *search {
	set := &Set{Config: cfg, steps: steps, Fset: pass.Fset, Info: pass.TypesInfo, Code: pass.ResultOf[facts.Analyzer].(*facts.Package)}
	if set.Code == nil || len(set.Code.Files) == 0 {
		return &search{Set: set}
	}
	err := cmp.Or(
		set.readMarks(pass.Pkg),
		checkListed(pass.Pkg, "secret-sources", cfg.SecretSources),
		checkListed(pass.Pkg, "registry.functions", cfg.Registry.Functions),
	)
	if err != nil {
		return &search{err: err}
	}
	set.names, set.strict = known.NewNamer(cfg.SecretNames), cfg.IsStrict(pass.Pkg.Path())
	set.pickFiles(pass)
	set.findSupplies(pass)
	set.engine = interp.NewEngine(set.Code, set.Code.Fillers)
	set.Functions = functionsIn(pass, set)
	set.findAdapters(pass, set.Functions)
	if set.strict && cfg.ChecksBridges() {
		set.findBridges(pass, set.Functions)
	}
	if cfg.Enabled(config.NoCreds) {
		set.followSecrets(pass)
	}
	return &search{Set: set}
}

func (s *Set) pickFiles(pass *analysis.Pass) {
	cfg := s.Config
	if pass.Module != nil { // unless the driver knows better, the settings are at its root
		cfg = config.Anchor(cfg, "/", project.Module{Dir: "/", Path: pass.Module.Path})
	}
	if cfg.Excludes(pass.Pkg.Path(), "") {
		s.Excluded = []string{pass.Pkg.Path()}
		return
	}
	for _, file := range s.Code.Files {
		if name := pass.Fset.Position(file.Package).Filename; cfg.Excludes(pass.Pkg.Path(), name) {
			s.Excluded = append(s.Excluded, name)
		} else {
			s.Files = append(s.Files, file)
		}
	}
}

// finish finds the other subjects.
func (s *search) finish(pass *analysis.Pass) (*Set, error) {
	if s.err != nil || len(s.Files) == 0 {
		return s.Set, s.err
	}
	if !s.strict && s.Config.ChecksBridges() {
		s.findBridges(pass, s.Functions)
	}
	s.findNearMisses(pass, s.Functions)
	for _, fn := range s.Functions {
		if directive.Has(fn.Directives, directive.Pure) {
			s.Transforms = append(s.Transforms, &Subject{Function: fn, Trace: s.Trace(track.Request{Request: interp.Request{Func: fn.Code()}})})
		}
	}
	slices.SortFunc(s.Subjects, func(a, b *Subject) int { return Position(pass.Fset, a.Pos).Compare(Position(pass.Fset, b.Pos)) })
	for _, subject := range s.Subjects {
		s.Adapters = append(s.Adapters, subject.describe(pass, s.Code, s.marks))
	}
	return s.Set, nil
}

func (s *Subject) describe(pass *analysis.Pass, prog code.Program, marks standard.Marks) result.Adapter {
	d := result.Adapter{Position: Position(pass.Fset, s.Pos), Name: s.FullName, Kind: s.Kind, Inputs: s.DescribeInputs()}
	d.Capabilities = slices.DeleteFunc(directive.Allowed(s.Directives), func(name string) bool {
		return strings.EqualFold(name, known.Environment.Capability()) // refused to an adapter
	})
	qualify := func(p *types.Package) string { return p.Name() }
	for _, h := range s.Handles {
		d.Handles = append(d.Handles, types.TypeString(s.params()[h.Param].Type(), qualify))
	}
	if s.Kind == result.KindAdapter && s.Signature.Results().Len() > 0 {
		d.Artifact = types.TypeString(s.Signature.Results().At(0).Type(), qualify)
	}
	var artifacts []string
	for _, built := range s.Trace.Bridges.Built {
		d.Handles = append(d.Handles, s.Trace.Bridges.TypeOf(built.Source).Name.Short())
		artifacts = append(artifacts, built.Type.Name.Short())
	}
	if s.Kind == result.KindBridge {
		d.Handles, d.Artifact = listset.Sorted(d.Handles), strings.Join(listset.Sorted(artifacts), ", ")
	}
	for _, resolver := range s.Trace.Calls.Resolvers {
		d.Resolvers = append(d.Resolvers, resolver.String())
	}
	d.Packages = []string{pass.Pkg.Path()}
	var helpers []string // with their capabilities
	for name := range s.Trace.Calls.Entered {
		if fn := prog.Func(name); fn != nil && fn.FirstParty {
			path, _ := name.Split()
			d.Packages = append(d.Packages, path)
			for _, capability := range known.Capabilities {
				if marks[standard.Allowance(name, capability)] && capability != known.Environment.Capability() {
					helpers = append(helpers, capability+" (in "+name.Short()+")")
				}
			}
		}
	}
	if s.Kind == result.KindAdapter {
		d.Capabilities = append(d.Capabilities, listset.Sorted(helpers)...)
	}
	d.Resolvers, d.Packages = listset.Sorted(d.Resolvers), listset.Sorted(d.Packages)
	return d
}

// Position converts pos.
func Position(fset *token.FileSet, pos token.Pos) result.Position {
	at := fset.Position(pos)
	return result.Position{File: at.Filename, Line: at.Line, Column: at.Column}
}
