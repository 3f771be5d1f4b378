package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Fault is a breach of a rule. Its message is "<subject> <What> via <the
// functions on Path, then Beyond><Aside>; <Remedy>".
type Fault struct {
	// Path leads to it. Without one, it is an omission and sits on Pos or else
	// on the subject's name.
	Path   site.Path
	Pos    token.Pos
	Beyond []sym.Name // the calls past the end of Path
	// About identifies it among the subject's faults, without a position.
	About string
	// Parts lists what it loses, if those things can be mended one by one.
	Parts        []string
	What, Remedy string
	Aside        string // it follows the functions
	Fixes        []analysis.SuggestedFix
	// Source lists the steps before Path, and Notes those after it. Only the detail and
	// the JSON show them.
	Source, Notes []Note

	whole  string // What before [Judge.Fit] cut its lists short
	maxVia int
}

// A Note says something of the place that a path ends at.
type Note struct {
	Path site.Path
	Text string
}

// The limits of a message.
const (
	maxListed = 6   // words of one list
	maxVia    = 6   // functions on the way
	maxLine   = 199 // characters, with the rule's name
)

// Fit returns the fault that describe words, with its lists cut to as many words as
// keep the message on one line. The last step has the lists whole; that of an omission
// is at the end of built, if that is known.
func (j *Judge) Fit(built site.Path, describe func(listed int) Fault) Fault {
	f, whole := describe(maxListed), describe(math.MaxInt16)
	tooLong := func() bool { return utf8.RuneCountInString(j.message(f)+" ("+j.Analyzer.Name+")") > maxLine }
	for listed := maxListed - 1; listed >= 0 && tooLong(); listed-- {
		f = describe(listed)
		f.maxVia = max(listed, 2)
	}
	if f.whole = whole.What; len(f.Path) == 0 {
		if len(built) == 0 {
			built = site.Path{{Func: j.Code(), Pos: j.Code().Body.Pos}}
		}
		f.Notes = slices.Insert(f.Notes, 0, Note{built, whole.What})
	} else if len(built) > 0 {
		f.Notes = append(f.Notes, Note{built, "builds the tool"})
	}
	return f
}

// Anchor returns the last position on the path that is in this package, or NoPos.
func (p *Pass) Anchor(path site.Path) token.Pos {
	for _, hop := range slices.Backward(path) {
		if p.IsLocal(hop) {
			return hop.Pos.Local()
		}
	}
	return token.NoPos
}

// IsLocal reports whether the hop is in this package.
func (p *Pass) IsLocal(hop site.Hop) bool {
	path, _ := hop.Func.Name.Split()
	return path == p.Pkg.Path() && hop.Pos.Local().IsValid()
}

// Enclosing returns the syntax around the end of the path, from the inside out. It returns
// nil unless that is in one of this package's files.
func (p *Pass) Enclosing(path site.Path) (nodes []ast.Node) {
	if len(path) == 0 || !p.IsLocal(path.Last()) {
		return nil
	}
	pos := path.Last().Pos.Local()
	if file := p.FileAt(pos); file != nil {
		nodes, _ = astutil.PathEnclosingInterval(file, pos, pos+1)
	}
	return nodes
}

// NodeAt returns the innermost node of type N that starts where the path ends,
// if that is in this package.
func NodeAt[N ast.Node](p *Pass, path site.Path) (none N, ok bool) {
	for _, n := range p.Enclosing(path) {
		if node, ok := n.(N); ok && n.Pos() == path.Last().Pos.Local() {
			return node, true
		}
	}
	return none, false
}

// name returns a function's name as a reader of this package would write it.
func (p *Pass) name(fn sym.Name) string {
	path, member := fn.Split()
	if path != p.Pkg.Path() {
		member = fn.Short()
	}
	home, suffix, _ := strings.Cut(member, "$")
	if suffix == "" || suffix == "init" {
		return home
	}
	return "a function literal in " + home
}

func (j *Judge) message(f Fault) string {
	return j.Label + " " + f.What + j.via(f) + f.Aside + "; " + f.Remedy
}

func (j *Judge) via(f Fault) string {
	var functions []sym.Name
	for _, hop := range f.Path[min(1, len(f.Path)):] {
		functions = append(functions, hop.Func.Name)
	}
	var names []string
	previous := j.ID()
	for _, fn := range append(functions, f.Beyond...) {
		// A literal is part of the function around it.
		home, _, _ := strings.Cut(string(fn), "$")
		if outer, _, _ := strings.Cut(string(previous), "$"); fn != "" && home != outer {
			names = append(names, j.name(sym.Name(home)))
		}
		previous = fn
	}
	if len(names) == 0 {
		return ""
	}
	if limit := cmp.Or(f.maxVia, maxVia); len(names) > limit {
		names = slices.Replace(names, limit/2, len(names)-limit/2, "…")
	}
	return " via " + strings.Join(names, " → ")
}

func (j *Judge) steps(f Fault) []result.Step {
	steps := j.noted(f.Source)
	for i, hop := range f.Path {
		step := result.Step{Position: subject.HopPosition(hop), Func: j.name(hop.Func.Name), Note: cmp.Or(f.whole, f.What)}
		if hop.Func.Name.IsInitialiser() && !strings.HasPrefix(step.Func, "init") {
			step.Func = "the initialiser of " + step.Func
		}
		switch {
		case i == len(f.Path)-1:
			step.Note += j.via(Fault{Beyond: f.Beyond})
		case hop.How == site.ReadsVar:
			step.Note = "reads the variable " + j.name(hop.Next)
		case known.IsModel(hop.Next):
			step.Note = "calls " + j.name(f.Path[i+1].Func.Name) + " through the standard library"
		case hop.How == site.Provides:
			step.Note = "provides " + j.name(hop.Next) + ", which runs later"
		default:
			step.Note = "calls " + j.name(hop.Next)
		}
		steps = append(steps, step)
	}
	return append(steps, j.noted(f.Notes)...)
}

func (j *Judge) noted(notes []Note) (steps []result.Step) {
	for _, note := range notes {
		hop := note.Path.Last()
		steps = append(steps, result.Step{Position: subject.HopPosition(hop), Func: j.name(hop.Func.Name), Note: note.Text})
	}
	return steps
}

// List joins words as prose, leaving out those past the first limit. It names at least one.
func List(words []string, limit int) string {
	if limit = max(limit, 1); len(words) > limit+1 {
		return strings.Join(words[:limit], ", ") + " and " + strconv.Itoa(len(words)-limit) + " more"
	}
	if n := len(words); n > 1 {
		return strings.Join(words[:n-1], ", ") + " and " + words[n-1]
	}
	return strings.Join(words, "")
}

// Pattern shows a string that has unknown parts.
func Pattern(text string) string { return strings.ReplaceAll(text, sym.Hole, "*") }
