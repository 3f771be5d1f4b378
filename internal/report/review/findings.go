package review

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// An occurrence is a finding of one adapter. So an adapter that starts to call a
// faulty helper has a new one, though the helper's finding is old.
type occurrence struct {
	*result.Finding
	adapter string // as the finding names it, or "" if it has none
	now     string // as the working tree does
}

func occurrences(findings []result.Finding, nameNow func(string) string) (all []occurrence) {
	for i := range findings {
		f := &findings[i]
		if len(f.Adapters) == 0 {
			all = append(all, occurrence{Finding: f})
		}
		for _, name := range f.Adapters {
			all = append(all, occurrence{f, name, nameNow(name)})
		}
	}
	return all
}

// findingsOf is the inverse of occurrences.
func findingsOf(all []occurrence) (findings []result.Finding) {
	for i, o := range all {
		if i == 0 || o.Finding != all[i-1].Finding {
			findings = append(findings, *o.Finding)
			findings[len(findings)-1].Adapters = nil
		}
		if last := &findings[len(findings)-1]; o.adapter != "" {
			last.Adapters = append(last.Adapters, o.adapter)
		}
	}
	return findings
}

// A key identifies an occurrence without saying where it is.
type key struct{ analyzer, adapter, subject, line string }

func (o occurrence) key() key { return key{analyzer: o.Analyzer, adapter: o.now, subject: o.Subject} }

// differ returns the occurrences that have no counterpart on the other side.
func (c *comparison) differ(olds, news []occurrence) (gone, added []occurrence) {
	// Of several like findings, the new one is that whose line of code is new.
	olds, news = match(olds, news, func(o occurrence) key {
		k := o.key()
		k.line = c.sources.line(o.Position)
		return k
	}, nil)
	olds, news = match(olds, news, occurrence.key, nil)
	news = slices.DeleteFunc(news, func(now occurrence) bool {
		i := slices.IndexFunc(olds, func(old occurrence) bool { return old.now == now.now && covers(old, now) })
		if i >= 0 {
			olds = slices.Delete(olds, i, i+1)
		}
		return i >= 0
	})
	return olds, news
}

// The subjects of these analyzers are parts of the handle, such as "h.Tags".
var aboutHandle = []string{config.NoMutate, config.SlugMeta, config.Degradation, config.Constraints}

var parameter = regexp.MustCompile(`(^|\s)[\pL_][\pL\pN_]*\.`)

// covers reports whether a finding is an old one whose subject changed: the
// handle's parameter was renamed, or fewer constraints are dropped than before.
func covers(old, now occurrence) bool {
	if old.Analyzer != now.Analyzer || !slices.Contains(aboutHandle, now.Analyzer) {
		return false
	}
	words := func(o occurrence) []string { return strings.Fields(parameter.ReplaceAllString(o.Subject, " .")) }
	if now.Analyzer == config.Constraints {
		return len(words(now)) > 0 && len(without(words(now), words(old))) == 0
	}
	return slices.Equal(words(old), words(now))
}

func (c *comparison) compareFindings() {
	olds := occurrences(c.Base.Findings, c.nameNow)
	type place struct {
		result.Position
		analyzer, adapter string
	}
	placeOf := func(o occurrence) place { return place{o.Position, o.Analyzer, o.adapter} }
	listed := make(map[place]bool)
	// What is new is decided before the baseline, which only says what stands.
	compare := func(check Check) (gone []occurrence, brought []result.Finding) {
		stands := make(map[place]bool)
		for _, o := range occurrences(check.Standing, same) {
			stands[placeOf(o)] = true
		}
		gone, added := c.differ(olds, occurrences(check.Run.Findings, same))
		added = slices.DeleteFunc(added, func(o occurrence) bool { return !stands[placeOf(o)] || listed[placeOf(o)] })
		for _, o := range added {
			listed[placeOf(o)] = true
		}
		return gone, findingsOf(added)
	}

	var gone []occurrence
	gone, c.review.New = compare(c.Head)
	for _, held := range c.Held {
		_, hidden := compare(held)
		c.review.Hidden = append(c.review.Hidden, hidden...)
		gone, _ = c.differ(gone, slices.DeleteFunc(occurrences(held.Run.Findings, same), c.inHeadRun()))
	}
	c.review.Mended = findingsOf(slices.DeleteFunc(gone, c.outOfSight()))
	for i := range c.review.Mended {
		f := &c.review.Mended[i]
		f.File, f.Path = c.inHead(f.File), slices.Clone(f.Path)
		for j := range f.Path {
			f.Path[j].File = c.inHead(f.Path[j].File)
		}
	}
}

// inHeadRun tells the occurrences that the working tree has under its own settings.
func (c *comparison) inHeadRun() func(occurrence) bool {
	type place struct {
		result.Position
		key
	}
	found := make(map[place]bool)
	for _, o := range occurrences(c.Head.Run.Findings, same) {
		found[place{o.Position, o.key()}] = true
	}
	return func(o occurrence) bool { return found[place{o.Position, o.key()}] }
}

// outOfSight tells the old findings that are no longer reported for some other
// reason than that they were mended.
func (c *comparison) outOfSight() func(occurrence) bool {
	excused := make(map[key]bool)
	for _, change := range c.review.Changes {
		if change.Kind == Waiver || change.Kind == Allowance {
			excused[key{analyzer: change.Analyzer, adapter: change.Function}] = true
		}
	}
	return func(o occurrence) bool {
		if !slices.ContainsFunc(c.Head.Run.Analyzers, func(d result.Doc) bool { return d.Name == o.Analyzer }) {
			return true
		}
		if _, wasAdapter := c.before[o.adapter]; !wasAdapter {
			return false
		}
		now, isAdapter := c.after[o.now]
		if !isAdapter { // unless it was deleted, it is just no longer checked
			return c.functions[o.adapter] != "" || c.leftOut(c.before[o.adapter])
		}
		verdict := now.Judgements[o.Analyzer].Verdict
		return verdict == result.Unproven || verdict == result.NotApplicable || excused[key{analyzer: o.Analyzer, adapter: o.now}]
	}
}
