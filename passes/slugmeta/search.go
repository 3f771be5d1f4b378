package slugmeta

import (
	"go/token"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// A search finds the places in one artifact that could hold a slug.
type search struct {
	*rule.Judge
	slots      []slot // those that the standard allows
	names      []slot // Name and ID fields, which it allows if there is nothing better
	nearMisses []slot
	loose      []slot         // right, but under a key that is not evident
	unfollowed *origin.Origin // code that had a hand in the artifact
	visited    trace.Visited
}

// A slot is a field or a key of the artifact that may hold a slug. label spells the way to it.
type slot struct {
	trace.Part
	holder  trace.Value
	label   string
	lasting string // spells its holder, if that outlives the call
	isName  bool
	nested  bool // its map is itself under a key, which is the namespace
	listed  bool // it is in one of several elements
}

// revisitDepth is how far down an object is looked at again under each label that leads to
// it. Below that it is looked at once, which ends the search in an artifact with a cycle.
const revisitDepth = 6

// visit looks into v, which is found at label. metadata says whether its keys count.
func (s *search) visit(v trace.Value, label string, metadata bool, depth int) {
	if depth > revisitDepth && !s.visited.Add(v) {
		return
	}
	if o := v.Unfollowed(); o != nil && metadata && s.unfollowed == nil {
		if depth == 0 || mayHoldSlug(label) && s.mayBeGivenSlug(o, v) {
			s.unfollowed = o
		}
	}
	for _, part := range v.Parts() {
		at := slot{Part: part, holder: v, label: strings.TrimPrefix(label+"."+part.Name, "."), nested: strings.HasSuffix(label, `"]`), listed: strings.Contains(label, "[*]")}
		at.lasting = v.Lasting()
		if part.IsKey {
			at.label = label + "[" + strconv.Quote(rule.Pattern(part.Name)) + "]"
		}
		switch {
		case part.IsKey && !metadata, !part.IsKey && standard.HoldsSchema(part.Name):
		case part.IsKey && s.isSlugKey(at), !part.IsKey && strings.EqualFold(part.Name, standard.SlugKey):
			s.slots = append(s.slots, at)
		case part.IsKey && strings.Contains(strings.ToLower(part.Name), "slug"), part.IsKey && strings.Contains(strings.ToLower(part.Name), "agentproto"):
			s.nearMisses = append(s.nearMisses, at)
			s.visit(part.Value, at.label, true, depth+1)
		case !part.IsKey && (strings.EqualFold(part.Name, "Name") || strings.EqualFold(part.Name, "ID")):
			at.isName = true
			s.names = append(s.names, at)
		default:
			s.visit(part.Value, at.label, part.IsKey || standard.IsMetadataField(part.Name, token.IsExported(part.Name)), depth+1)
		}
	}
	if elements, ok := v.Elements(); ok && (metadata || elements.Type() != nil) {
		s.visitElements(elements, label, depth)
	}
}

// visitElements looks into the tools that are listed in a wrapper or registered in a server.
func (s *search) visitElements(elements trace.Value, label string, depth int) {
	inner := search{Judge: s.Judge, visited: s.visited}
	inner.visit(elements, label+"[*]", true, depth+1)
	switch t := elements.Type(); {
	case t == nil:
		s.loose = slices.Concat(s.loose, inner.slots, inner.nearMisses)
	case s.composes() || standard.IsWrapperField(label[strings.LastIndexByte(label, '.')+1:]) && standard.IsWrapper(s.Artifact):
		s.slots = append(s.slots, inner.slots...)
		if !t.SlugHome && s.composes() {
			s.slots = append(s.slots, inner.names...)
		} else if !t.SlugHome {
			s.names = append(s.names, inner.names...)
		}
	}
}

// visitGetters looks at what the methods of the adapter's own artifact type return.
func (s *search) visitGetters(artifact trace.Value) {
	t, methods := artifact.Methods()
	for _, method := range methods {
		isName := method.Name == "Name" || method.Name == "ID"
		if !t.FirstParty || !isName && !slices.Contains([]string{"metadata", "meta", "agentprotoslug"}, strings.ToLower(method.Name)) {
			continue
		}
		probe := s.Trace.Probe(artifact.Method(method), nil)
		if probe == nil || len(probe.Returns) != 1 || len(probe.Returns[0].Results) == 0 {
			continue
		}
		at := slot{Part: trace.Part{Name: method.Name, Value: probe.Returns[0].Results[0]}, label: method.Name + "()", isName: isName}
		switch {
		case isName:
			s.names = append(s.names, at)
		case strings.EqualFold(method.Name, standard.SlugKey):
			s.slots = append(s.slots, at)
		default:
			s.visit(at.Value, at.label, true, 1)
		}
	}
}

// mayBeGivenSlug reports whether the code that made v could have put a slug in it.
func (s *search) mayBeGivenSlug(maker *origin.Origin, v trace.Value) bool {
	if maker.Source == origin.Library {
		return slices.ContainsFunc(v.Derives(), s.Trace.Slugs.Is)
	}
	return maker.Source != origin.Answer
}

// mayHoldSlug reports whether a part that unknown code made could be where the
// slug is, going by its name.
func mayHoldSlug(label string) bool {
	last := strings.ToLower(label[strings.LastIndexByte(label, '.')+1:])
	return slices.ContainsFunc([]string{"meta", "tool", "agent", "extra", "label", "annotation", "info", "origin", "function", "field"},
		func(word string) bool { return strings.Contains(last, word) })
}

// composes reports whether one artifact stands for several handles.
func (s *search) composes() bool { return !s.Many && (len(s.Handles) > 1 || s.Handles[0].Many) }

func (s *search) isSlugKey(at slot) bool {
	if slices.Contains(s.Set.Config.SlugKeys, at.Name) {
		return true
	}
	prefix, ok := strings.CutSuffix(at.Name, standard.SlugKey)
	if prefix == "" {
		return ok && at.nested && !strings.Contains(at.label, `[""]`)
	}
	return ok && len(prefix) > 1 && strings.ContainsAny(prefix[len(prefix)-1:], "./")
}

// A content says what a slot may hold, on any path, as far as one handle is concerned.
type content struct {
	slug     bool // its slug
	siblings bool // the slug of another of the handles
	absent   bool
	other    bool // something else
	partial  bool // a single slug, where there are several to keep
	doubtful bool
}

func (s *search) read(at slot, h subject.Handle) content {
	var c content
	note := func(o *origin.Origin) {
		// A list made from one handle holds the artifacts of those nested in it.
		makesList := s.Many && !h.Many
		nested := makesList && o.Handle != nil && slices.Contains([]string{"Slug", "ID", "Id"}, o.Name)
		switch {
		case (s.Trace.Slugs.Is(o) || nested) && o.Root() == s.Trace.Roots[h.Param]:
			c.slug = true
		case s.Trace.Slugs.Is(o):
			c.siblings = true
		case o.Step == origin.Key && o.Name == at.Name && !o.FromCall:
			c.absent = true // whatever a copied map had under that key
		case o.FromCall && o.Source != origin.Answer || o.Source == origin.Global:
			c.doubtful = true
		default:
			c.other = true
		}
	}
	v := at.Value
	elements, isList := v.Elements()
	if isList {
		v = elements
	}
	for _, in := range v.Inputs() {
		// The slug of handles[0] may or may not be that of this artifact.
		mayBeAnothers := in.Picked && s.Many && !v.ForOneHandle()
		c.doubtful = c.doubtful || mayBeAnothers
		if in.Altered {
			c.other = true
		} else if !in.OtherKey {
			note(in.Origin)
		}
	}
	joined := v.Computed() && s.composes() && len(v.Derives()) == 0
	if joined {
		for _, o := range v.Quotes() {
			note(o)
		}
	}
	isOwnText := !joined && (v.Computed() || len(v.Texts()) > 0)
	c.other = c.other || isOwnText
	holdsSeveral, standsForSeveral := isList || joined || at.listed, h.Many && s.composes()
	c.partial = standsForSeveral && !holdsSeveral && !v.ForOneHandle()
	if c.other && v.Stale() || at.Value.Zero() == trace.Perhaps {
		c.doubtful = true
	}
	return c
}

// holds reports whether the artifact certainly has the slug of h.
func (s *search) holds(h subject.Handle) bool {
	return slices.ContainsFunc(s.slots, func(at slot) bool {
		c := s.read(at, h)
		c.siblings = false // they do no harm
		return c == content{slug: true} && at.Value.Zero() == trace.Never
	})
}

// uncertain reports whether the artifact may well have the slug of h on every
// path, although that cannot be shown.
func (s *search) uncertain(h subject.Handle) bool {
	partly := 0
	for _, at := range s.slots {
		c := s.read(at, h)
		if c.doubtful && (c.slug || !c.other) {
			return true
		}
		if c.slug && !c.other && !c.partial {
			partly++
		}
	}
	return partly > 1 || slices.ContainsFunc(s.loose, func(at slot) bool { return s.read(at, h).slug })
}
