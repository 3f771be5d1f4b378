package slugmeta

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("slugmeta", doc, func(p *rule.Pass) { p.Judge(false, check) })

func check(j *rule.Judge) {
	j.DoubtGaps(gaps.OfResult)
	switch {
	case j.Trace.Incomplete:
		return
	case j.Artifact == nil || slices.Contains([]sym.Kind{sym.Function, sym.Bytes, sym.Bool, sym.Number, sym.String}, sym.KindOf(j.Artifact)):
		j.Doubt(nil, "what it returns has nowhere to hold a slug")
		return
	case slices.ContainsFunc(j.Handles, func(h subject.Handle) bool { return h.Slug == "" }):
		j.Doubt(nil, "its handle has no Slug, ID or Name")
		return
	}
	for _, ret := range j.Trace.Returns {
		if ret.Fails || ret.Vacuous {
			continue
		}
		artifacts := ret.Results[0]
		if elements, ok := artifacts.Elements(); ok && j.Many {
			checkSharing(j, ret, artifacts)
			checkEachHandle(j, ret, elements)
			artifacts = elements
		}
		alternatives := artifacts.Alternatives()
		if len(alternatives) > 1 && !slices.ContainsFunc(alternatives, func(v trace.Value) bool { return v.Type() != alternatives[0].Type() }) {
			if _, missing := searchIn(j, artifacts.NonNil()); missing == nil {
				alternatives = []trace.Value{artifacts.NonNil()}
			}
		}
		for _, artifact := range alternatives {
			checkArtifact(j, ret, artifact)
		}
	}
}

// checkSharing reports a list of artifacts that keep their slugs in one and the
// same place, where only the last survives.
func checkSharing(j *rule.Judge, ret trace.Return, list trace.Value) {
	items, _ := list.Items()
	if len(items) < 2 || !slices.ContainsFunc(j.Handles, func(h subject.Handle) bool { return h.Many }) {
		return
	}
	first, _ := searchIn(j, items[len(items)-2])
	second, _ := searchIn(j, items[len(items)-1])
	haveOneEach := len(first.slots) == 1 && len(second.slots) == 1
	if haveOneEach && first.slots[0].IsKey && first.slots[0].holder.Is(second.slots[0].holder) {
		j.Fail(rule.Fault{
			Path: ret.Path, About: "shared", Remedy: "make a map for each artifact",
			What: "returns artifacts that share one " + first.slots[0].label + ", so all have the last " + slugOf(j, j.Handles[0]),
		})
	}
}

// checkEachHandle reports a handle whose slug none of the artifacts has, although each has
// some slug: ToTools(read, write) may stamp both tools with read.Slug.
func checkEachHandle(j *rule.Judge, ret trace.Return, artifacts trace.Value) {
	s, missing := searchIn(j, artifacts)
	if missing != nil || s.unfollowed != nil {
		return
	}
	for _, h := range j.Handles {
		mayHold := func(at slot) bool { c := s.read(at, h); return c.slug || c.doubtful }
		if !h.Many && !ret.Without(j.Trace.Roots[h.Param]) && !slices.ContainsFunc(s.slots, mayHold) {
			j.Fail(rule.Fault{Path: ret.Path, About: slugOf(j, h), What: "returns no artifact with " + slugOf(j, h), Remedy: "give each artifact the slug of its own handle"})
		}
	}
}

// checkLasting reports a slug that is kept where the next call overwrites it.
func checkLasting(j *rule.Judge, s search) {
	if len(s.slots) == 0 || slices.ContainsFunc(s.slots, func(at slot) bool { return at.lasting == "" }) {
		return
	}
	at := s.slots[0]
	j.Fail(rule.Fault{
		Path: at.Stored, About: "shared", Remedy: "make a copy for each artifact",
		What: "stores " + slugOf(j, j.Handles[0]) + " in " + at.lasting + ", which all its artifacts share, so the next call overwrites it",
	})
}

// searchIn also returns the handles whose slugs the artifact may lack.
func searchIn(j *rule.Judge, artifact trace.Value) (search, []subject.Handle) {
	s := search{Judge: j, visited: trace.Visited{}}
	s.visit(artifact, "", true, 0)
	if len(s.slots) == 0 {
		s.visitGetters(artifact)
	}
	if t := artifact.Type(); t != nil && !t.SlugHome {
		s.slots = append(s.slots, s.names...)
	}
	// One artifact of several holds the slug of any one handle; a composed one
	// holds them all.
	missing := slices.DeleteFunc(slices.Clone(j.Handles), s.holds)
	if len(missing) == 0 || j.Many && len(missing) < len(j.Handles) {
		return s, nil
	}
	return s, missing
}

func checkArtifact(j *rule.Judge, ret trace.Return, artifact trace.Value) {
	s, missing := searchIn(j, artifact)
	if missing == nil {
		checkLasting(j, s)
		if s.unfollowed != nil && s.unfollowed == artifact.Unfollowed() {
			j.DoubtMaker(ret.Path, s.unfollowed)
		}
		return
	}
	slug := slugOf(j, missing[0])
	isUntouched := len(artifact.Parts()) == 0 && s.unfollowed == nil
	if inputs := artifact.Inputs(); isUntouched && len(inputs) > 0 && inputs[0].Source != origin.Handle {
		j.Doubt(ret.Path, "the artifact is "+inputs[0].String()+", which was made elsewhere")
		return
	}
	if s.unfollowed != nil {
		j.DoubtMaker(ret.Path, s.unfollowed)
		return
	}
	if s.uncertain(missing[0]) {
		j.Doubt(ret.Path, "it is not evident that every artifact gets "+slug)
		return
	}
	fault := explain(j, s, missing[0], artifact)
	if fault.Path == nil {
		fault.Path = ret.Path
	}
	fault.About = slug
	j.Fail(fault)
}

// slugOf spells the slug of h as source.
func slugOf(j *rule.Judge, h subject.Handle) string {
	name := j.Trace.Roots[h.Param].Name
	if h.Many {
		name += "[*]"
	}
	return name + "." + h.Slug
}

// explain says what is nearest to right in an artifact that lacks the slug of h.
func explain(j *rule.Judge, s search, h subject.Handle, artifact trace.Value) rule.Fault {
	slug, key := slugOf(j, h), `"`+namespace(j)+"."+standard.SlugKey+`"`
	for _, slot := range s.slots {
		content := s.read(slot, h)
		switch {
		case content.slug && !content.other && content.partial:
			return rule.Fault{What: "keeps only one of the slugs " + slug + " in " + slot.label, Remedy: "store them all, as a list or a joined string"}
		case content.slug && !content.other:
			return rule.Fault{What: "stores " + slug + " in " + slot.label + " on some paths only", Remedy: "store it on every path that returns an artifact"}
		case content.other && slot.isName:
			return rule.Fault{Path: slot.Stored, What: "sets " + slot.label + " to something other than " + slug, Remedy: "the artifact has no metadata, so its name must be the slug"}
		case content.other:
			return rule.Fault{Path: slot.Stored, What: "stores something other than " + slug + " in " + slot.label, Remedy: "store the slug unchanged"}
		case content.siblings:
			return rule.Fault{Path: slot.Stored, What: "leaves " + slug + " out of " + slot.label, Remedy: "store every handle's slug, as a list or a joined string"}
		case slot.IsKey && slot.Value.Zero() == trace.Always:
			return rule.Fault{Path: slot.Stored, What: "removes the slug from " + slot.label, Remedy: "leave that key in place"}
		}
	}
	for _, slot := range s.nearMisses {
		if content := s.read(slot, h); !content.slug {
			continue
		}
		if slot.Name == standard.SlugKey {
			return rule.Fault{Path: slot.Stored, What: "stores " + slug + " in " + slot.label + ", which has no namespace", Remedy: "use the key " + key}
		}
		if !isMisspelt(slot.Name) {
			return rule.Fault{
				Path: slot.Stored, What: "stores " + slug + " only in " + slot.label + ", which is not the standard's key",
				Remedy: "use the key " + key + ", or add to the settings: slug-keys: [" + slot.Name + "]",
			}
		}
		right := respell(slot, namespace(j))
		return rule.Fault{Path: slot.Stored, What: "stores " + slug + " in " + slot.label + ", which is misspelt", Remedy: `use the key "` + right + `"`, Fixes: renameKey(j, slot, right)}
	}
	fault := rule.Fault{What: "returns an artifact without " + slug, Remedy: "store it in the artifact's metadata under " + key, Fixes: addSlug(j, h, artifact)}
	switch t := artifact.Type(); {
	case t == nil:
	case !t.SlugHome:
		fault.Remedy = "the artifact has no metadata, so make it the Name or ID"
	case slices.ContainsFunc(t.Fields, func(f code.Field) bool { return f.Name == "AgentprotoSlug" }):
		fault.Remedy = "set the artifact's AgentprotoSlug"
	}
	return fault
}

// isMisspelt reports whether a key is meant to be the standard's, as "x.agentproto_slug" is.
// "acme.slug" is a team's own.
func isMisspelt(key string) bool {
	const maxTypos = 3
	word := strings.Join(sym.Words(key[strings.LastIndexAny(key, "./")+1:]), "")
	return levenshtein.ComputeDistance(word, strings.ToLower(standard.SlugKey)) <= maxTypos || strings.Contains(strings.Join(sym.Words(key), ""), "agentprotoslug")
}

// namespace suggests one: the name of the artifact's package.
func namespace(j *rule.Judge) string {
	if named := sym.Named(j.Artifact); named != nil && named.Obj().Pkg() != nil {
		return named.Obj().Pkg().Name()
	}
	return j.Pkg.Name()
}
