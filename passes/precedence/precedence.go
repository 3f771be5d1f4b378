package precedence

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/handle"
	"github.com/adaptlint/adaptlint/internal/track/notices"
	"github.com/adaptlint/adaptlint/internal/track/overrides"
	"github.com/adaptlint/adaptlint/internal/track/usage"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("precedence", doc, func(p *rule.Pass) { p.Judge(false, check) })

// An offer is a host's value for something that the handle declares.
type offer struct {
	host   *origin.Origin
	member standard.HandleMember
	wins   bool
	stored site.Path
}

type offers struct {
	*rule.Judge
	declared map[standard.Member]standard.HandleMember
	list     []*offer
	visited  trace.Visited // in one artifact
}

func check(j *rule.Judge) {
	j.DoubtGaps(gaps.OfResult)
	o := &offers{Judge: j, declared: map[standard.Member]standard.HandleMember{}}
	for _, h := range j.Handles {
		for _, member := range h.Members {
			if member.Meaning <= standard.OutputSchema {
				o.declared[member.Meaning] = member
			}
		}
	}
	for _, ret := range j.Trace.Returns {
		if ret.Succeeds() {
			artifacts := ret.Results[0]
			if elements, ok := artifacts.Elements(); ok && j.Many {
				artifacts = elements
			}
			o.visited = trace.Visited{}
			o.visit(ret, artifacts, 0)
		}
	}
	// A value that is only ever compared was offered too, and lost.
	for _, root := range j.Trace.Roots {
		for host := range root.All() {
			isOnlyCompared := isHost(host) && j.Trace.Usage.Of(host)&(usage.Passed|usage.Tested) == usage.Tested
			if member, ok := o.declared[meaningOf(host)]; ok && isOnlyCompared && !o.composes() {
				o.add(host, member, false, nil)
			}
		}
	}
	for _, offer := range o.list {
		o.judge(offer)
	}
}

func isHost(o *origin.Origin) bool {
	if o.Source == origin.Receiver {
		return o.Parent != nil && (isHost(o.Parent) || slices.ContainsFunc(sym.Words(o.Parent.Name+" "+o.Name), namesOptions))
	}
	return o.Source == origin.Host || o.Source == origin.Resolvers || o.Source == origin.Answer
}

func namesOptions(word string) bool {
	return slices.Contains([]string{"options", "opts", "override", "overrides", "config", "cfg"}, word)
}

// composes reports whether the artifact is made of a list of handles, as an agent is of tools.
// Its own name and description are then no handle's.
func (o *offers) composes() bool {
	return !o.Many && !slices.ContainsFunc(o.Handles, func(h subject.Handle) bool { return !h.Many })
}

// reworks reports whether a resolver made the value from the handle's own, as r.Translate(h.Description) does.
func (o *offers) reworks(host *origin.Origin, meaning standard.Member) bool {
	return slices.ContainsFunc(o.Trace.Overrides.Asked(host), func(given *origin.Origin) bool {
		return handle.IsMember(given) && standard.MemberOf(given.Name) == meaning
	})
}

// meaningOf returns what a host's value is for, going by its name.
func meaningOf(o *origin.Origin) standard.Member {
	words := slices.DeleteFunc(sym.Words(o.Name[strings.LastIndexByte(o.Name, '.')+1:]), func(word string) bool {
		return slices.Contains([]string{"override", "default", "custom", "host", "fallback", "resolve", "for"}, word)
	})
	return standard.MemberOf(strings.Join(words, ""))
}

// visit looks at the parts of a definition in the artifact.
func (o *offers) visit(ret trace.Return, v trace.Value, depth int) {
	if by := v.Unfollowed(); by != nil && depth == 0 {
		o.DoubtMaker(ret.Path, by)
		return
	}
	isTool := v.Type() != nil && v.Type().Tool != nil
	isDefinition := isTool || depth == 0 && !o.composes()
	parts := v.Parts()
	if depth == 0 && isDefinition {
		parts = append(parts, o.getters(v)...)
	}
	for _, part := range parts {
		// A part is for one of the handle's members if it is named so, or may hold it.
		meaning := standard.OtherMember
		if isDefinition {
			meaning = standard.MemberOf(part.Name)
		}
		inputs := part.Value.Inputs()
		for _, in := range inputs {
			if handle.IsMember(in.Origin) && standard.MemberOf(in.Name) != standard.OtherMember {
				meaning = standard.MemberOf(in.Name)
			}
		}
		member, declared := o.declared[meaning]
		if !declared {
			if !standard.HoldsSchema(part.Name) && o.visited.Add(part.Value) {
				o.visit(ret, part.Value, depth+1)
			}
			continue
		}
		if meaning.IsSchema() {
			// A host's schema may arrive piece by piece, through a translator.
			for _, in := range part.Value.Reaches() {
				if whole := schemaOf(in.Origin, meaning); whole != nil {
					in.Origin = whole
					inputs = append(inputs, in)
				}
			}
		}
		if !meaning.IsSchema() {
			inputs = append(inputs, o.computedFrom(ret, part, meaning)...)
		}
		for _, in := range inputs {
			// A map that is merged in may have any key, and so this one.
			isEntry := (in.Step == origin.Element || in.Step == origin.Key) && !in.FromCall
			mayBeHere := !in.OtherKey || isEntry && slices.ContainsFunc(inputs, isOwn(meaning))
			if isHost(in.Origin) && mayBeHere && !o.reworks(in.Origin, meaning) {
				o.add(in.Origin, member, overrides.Replaces(in, meaning), part.Stored)
			}
		}
	}
}

// getters returns what the methods of the adapter's own artifact type return for the
// members that the handle declares.
func (o *offers) getters(artifact trace.Value) (parts []trace.Part) {
	t, methods := artifact.Methods()
	for _, method := range methods {
		if _, declared := o.declared[standard.MemberOf(method.Name)]; !declared || !t.FirstParty {
			continue
		}
		if probe := o.Trace.Probe(artifact.Method(method), nil); probe != nil {
			for _, ret := range probe.Returns {
				if len(ret.Results) > 0 {
					parts = append(parts, trace.Part{Name: method.Name, Value: ret.Results[0], Stored: ret.Path})
				}
			}
		}
	}
	return parts
}

func isOwn(meaning standard.Member) func(trace.Input) bool {
	return func(in trace.Input) bool { return handle.IsMember(in.Origin) && standard.MemberOf(in.Name) == meaning }
}

// computedFrom returns the host's values for the member that go into a computed text.
// Other values of the host, such as a prefix, only adorn the handle's.
func (o *offers) computedFrom(ret trace.Return, part trace.Part, meaning standard.Member) []trace.Input {
	offered := slices.DeleteFunc(part.Value.MadeFrom(), func(in trace.Input) bool { return !isHost(in.Origin) || meaningOf(in.Origin) != meaning })
	if by := part.Value.Unfollowed(); by != nil && (by.Source == origin.Opaque || by.Source == origin.Alias) {
		if slices.ContainsFunc(part.Value.MadeFrom(), isOwn(meaning)) || len(offered) > 0 {
			o.Doubt(ret.Path, "the artifact's "+part.Name+" is left to "+by.Name+", which was not followed")
		}
		return nil
	}
	return slices.DeleteFunc(offered, func(in trace.Input) bool { return o.Trace.Overrides.Adorns(part.Value, in.Origin) })
}

// schemaOf returns the host's schema that o is part of, or nil.
func schemaOf(o *origin.Origin, meaning standard.Member) *origin.Origin {
	for ; o != nil; o = o.Parent {
		if meaningOf(o) == meaning {
			return o
		}
	}
	return nil
}

func (o *offers) add(host *origin.Origin, member standard.HandleMember, wins bool, stored site.Path) {
	i := slices.IndexFunc(o.list, func(other *offer) bool { return other.host == host && other.member == member })
	if i < 0 {
		o.list = append(o.list, &offer{host, member, wins, stored})
	} else if wins && !o.list[i].wins {
		o.list[i].wins, o.list[i].stored = true, stored
	}
}

func (o *offers) judge(offer *offer) {
	fault := rule.Fault{Path: offer.host.Selected, About: offer.member.Name}
	if fault.Path == nil {
		fault.Path = offer.stored
	}
	switch host, name := offer.host.String(), offer.member.Name; {
	case offer.wins:
		fault.What = "lets the host's " + host + " replace the handle's " + name
		fault.Remedy = "use it only when the handle has none, and warn when the two differ"
	case !o.warns(offer):
		fault.What = "prefers the handle's " + name + " to the host's " + host + " without a warning"
		fault.Remedy = "when the two differ, log or report a message that names " + name
	default:
		return
	}
	o.Fail(fault)
}

// warns reports whether something that depends on the host's value names the member.
func (o *offers) warns(offer *offer) bool {
	reports := slices.DeleteFunc(slices.Clone(o.Trace.Notices.All), func(n *notices.Notice) bool { return n.Kind == notices.Remark })
	for _, loss := range o.Trace.Defaults.Losses {
		if loss.Out {
			reports = append(reports, &loss.Notice)
		}
	}
	names := map[standard.Member][]string{
		standard.Name:         {"name"},
		standard.Description:  {"description", "desc"},
		standard.InputSchema:  {"input", "schema", "parameters"},
		standard.OutputSchema: {"output", "schema"},
	}[offer.member.Meaning]
	concerns := func(about *origin.Origin) bool {
		return about.Below(offer.host) || about.FromCall && about.String() == offer.host.String() // it may be asked for twice
	}
	names = append(names, strings.ToLower(offer.member.Name))
	return slices.ContainsFunc(reports, func(r *notices.Notice) bool {
		return !r.Requires(overrides.Unset(offer.member.Meaning)) && slices.ContainsFunc(r.About, concerns) &&
			slices.ContainsFunc(sym.Words(strings.Join(r.Words, " ")), func(word string) bool { return slices.Contains(names, word) })
	})
}
