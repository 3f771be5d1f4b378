package constraints

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("constraints", doc, func(p *rule.Pass) { p.Judge(true, check) })

// An audit collects what one adapter or bridge drops.
type audit struct {
	*rule.Judge
	// The omissions, which make one finding.
	unread   []unread
	groups   []group
	dangling bool // properties are passed on without $defs
	// lost names them all, for baselines and reviews.
	lost []string

	removals []*removal
	// audited lists the schemas that are read, with what a bridge builds from each.
	audited []audited
	doubted bool
}

// An unread is a field or getter of the handle whose value never reaches the artifact.
type unread struct {
	handle *origin.Origin
	name   string
	built  *bridges.Built
	// isChecked is set if it goes to a validator, a template or a log, and nowhere else.
	isChecked bool
}

// An audited is a schema that is read, with the tool that a bridge builds from it.
type audited struct {
	schema *origin.Origin
	built  *bridges.Built
}

func check(j *rule.Judge) {
	j.DoubtGaps(gaps.OfData)
	if j.Trace.Incomplete {
		return
	}
	a := &audit{Judge: j}
	for _, h := range j.Handles {
		var members []string
		for _, member := range h.Members {
			if member.Meaning.Constrains() && member.Meaning != standard.Annotations {
				members = append(members, member.Name)
			}
		}
		origins := j.Origins(h)
		if len(origins) == 0 {
			origins = j.Trace.Roots[h.Param : h.Param+1]
		}
		a.members(origins[0], members, nil)
	}
	for _, source := range j.Trace.Bridges.Sources {
		a.bridge(source)
	}
	a.reportRemovals()
	a.reportFallbacks()
	a.reportOmissions()
	for _, s := range a.audited {
		for o := range s.schema.All() {
			a.checkForms(o, s)
		}
		if a.IsBridge() && !a.HasFindings() {
			a.prove(s)
		}
	}
}

// bridge audits those members of a source for which a tool that is made from it has a place.
func (a *audit) bridge(source *origin.Origin) {
	for _, built := range a.Trace.Bridges.Built {
		if built.Source != source {
			continue
		}
		from, to := a.Trace.Bridges.TypeOf(source).Tool, built.Type.Tool
		members := slices.Clone(from.Inputs)
		if len(to.Outputs) > 0 || a.IsStrict() {
			members = append(members, from.Outputs...)
		}
		if from.Required && (to.Root.Has("required") || a.IsStrict()) {
			members = append(members, "Required")
		}
		if from.Strict != "" && (to.Strict != "" || a.IsStrict()) {
			members = append(members, from.Strict)
		}
		for _, hint := range from.Hints {
			if slices.Contains(to.Hints, hint) || a.IsStrict() {
				members = append(members, hint)
			}
		}
		a.members(source, members, &built)
	}
}

// members audits the members of h. built is nil for an adapter, which owes
// everything whether its artifact has a place for it or not.
func (a *audit) members(h *origin.Origin, members []string, built *bridges.Built) {
	isName := func(o *origin.Origin) bool { return o.Handle == h && standard.MemberOf(o.Name) == standard.Name }
	for _, name := range members {
		holder, member := h, (*origin.Origin)(nil)
		for o := range h.All() {
			if o.Name == name && (handle.IsMember(o) || strings.HasSuffix(name, "Hint")) {
				member = o
			} else if mayHold(o, name) && a.passed(o) {
				holder = o
			}
		}
		isSchema := standard.MemberOf(name).IsSchema()
		switch {
		case member != nil && a.isTakenUp(member, built):
			if isSchema {
				a.schema(member, built)
			}
		case a.passed(holder) || a.reportsMember(h, name):
		case built != nil && a.isNeverFilled(h, name):
		case built != nil && built.Placeholder && a.anyNotice(func(n *notices.Notice) bool { return n.Kind != notices.Error && slices.ContainsFunc(n.About, isName) }):
			a.doubt(built.Made, "it is not evident that what it logs of the tool is about its missing schema")
		default:
			if !slices.ContainsFunc(a.unread, func(u unread) bool { return u.handle == h && u.name == name }) {
				a.unread = append(a.unread, unread{h, name, built, built == nil && a.Trace.Usage.Is(member, usage.Mentioned)})
			}
			a.lost = append(a.lost, name)
		}
	}
}

// mayHold reports whether the member o is a struct that the named member may be in: an embedded
// one or, for DestructiveHint and its like, the tool's annotations.
func mayHold(o *origin.Origin, name string) bool {
	holdsHint := strings.HasSuffix(name, "Hint") && standard.MemberOf(o.Name) == standard.Annotations
	return handle.IsMember(o) && (o.Embedded || holdsHint)
}

// isTakenUp reports whether the member is read to some purpose, or goes on whole.
func (a *audit) isTakenUp(member *origin.Origin, built *bridges.Built) bool {
	return a.isRead(member) && !a.onlyLookedFor(member, built) || a.passed(member)
}

// isNeverFilled reports whether the member is a second field for a schema that a
// decoder leaves out, in a source that was decoded.
func (a *audit) isNeverFilled(source *origin.Origin, name string) bool {
	field, _ := a.Trace.Bridges.TypeOf(source).Field(name)
	return field.JSON == "-" && standard.MemberOf(name).IsSchema() && a.Trace.Forms.IsReply(source)
}

// onlyLookedFor reports whether the subject reads the schema o without giving it to the model.
// It may only test it, or validate calls against it:
//
//	if h.InputSchema == nil { return nil, errNoSchema }
//	return &Tool{Name: h.Name}, nil
func (a *audit) onlyLookedFor(o *origin.Origin, built *bridges.Built) bool {
	if built != nil {
		isUntouched := !a.Trace.Usage.Is(o, usage.Passed) && len(o.Children) == 0
		return built.Placeholder && handle.IsInputSchema(o) && isUntouched
	}
	isUnused := !a.Trace.Usage.Is(o, usage.Passed|usage.PassedNarrowed) && len(o.Children) == 0
	isReported := a.Trace.Defaults.Answered(o) || a.isDegradedWhole(o)
	if !standard.MemberOf(o.Name).IsSchema() || !isUnused || isReported {
		return false
	}
	return slices.ContainsFunc(a.Trace.Returns, func(ret trace.Return) bool {
		return ret.Succeeds() && len(ret.Results[0].Alternatives()) > 0 && !ret.Without(o)
	})
}

// passed reports whether o, or something that holds it, goes on whole. For a bridge, a whole
// source or schema must be in the new tool: it is often also passed to the code that runs the
// tool, which keeps no keyword.
func (a *audit) passed(o *origin.Origin) bool {
	for ; o != nil; o = o.Parent {
		isWhole := o.Handle == nil || o == o.Handle || handle.IsWhole(o)
		mayMissTool := a.IsBridge() && isWhole && !a.Trace.Bridges.Holds(o)
		if a.Trace.Usage.Is(o, usage.Passed) && !mayMissTool {
			return true
		}
	}
	return false
}

// isRead reports whether o, or a part of it, is tested, stored or passed on.
func (a *audit) isRead(o *origin.Origin) bool {
	return anyPart(o, func(part *origin.Origin) bool {
		isNested := part.Folded != nil && part.Folded != o
		return a.Trace.Usage.Of(part) != 0 || isNested && a.isReadDirectly(part.Folded)
	})
}

func (a *audit) isReadDirectly(o *origin.Origin) bool {
	return anyPart(o, func(part *origin.Origin) bool { return a.Trace.Usage.Of(part) != 0 })
}
