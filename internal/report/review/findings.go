package review

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// An occurrence is one subject of a finding, for one adapter. So an adapter that
// starts to call a faulty helper has a new one, though the helper's finding is
// old, and so has an adapter that drops one more keyword.
type occurrence struct {
	*result.Finding
	subject string
	adapter string // as the finding names it, or "" if it has none
	now     string // as the working tree does
}

func occurrences(findings []result.Finding, nameNow func(string) string) (all []occurrence) {
	for i := range findings {
		f := &findings[i]
		for _, subject := range f.Subjects() {
			for _, name := range f.Owners() {
				all = append(all, occurrence{f, subject, name, nameNow(name)})
			}
		}
	}
	return all
}

// findingsOf is the inverse of occurrences. If they cover only some of a finding's
// subjects, its path gets a last step such as "new: format".
func findingsOf(all []occurrence) (findings []result.Finding) {
	for len(all) > 0 {
		from := all[0].Finding
		var adapters, subjects []string
		for ; len(all) > 0 && all[0].Finding == from; all = all[1:] {
			adapters, subjects = append(adapters, all[0].adapter), append(subjects, all[0].subject)
		}
		f := *from
		f.Adapters = listset.Intersect(f.Adapters, adapters)
		if subjects = listset.Intersect(f.Subjects(), subjects); len(subjects) < len(f.Subjects()) {
			f.Path = append(slices.Clip(f.Path), result.Step{Position: f.Position, Note: "new: " + strings.Join(subjects, ", ")})
		}
		findings = append(findings, f)
	}
	return findings
}

// A key identifies an occurrence without saying where it is.
type key struct{ analyzer, adapter, subject, line string }

func (o occurrence) key() key {
	return key{analyzer: o.Analyzer, adapter: o.now, subject: result.Canonical(o.Analyzer, o.subject)}
}

// A place identifies an occurrence in the working tree.
type place struct {
	result.Position
	key
}

func (o occurrence) place() place { return place{o.Position, o.key()} }

func places(findings []result.Finding) map[place]bool {
	found := make(map[place]bool)
	for _, o := range occurrences(findings, same) {
		found[o.place()] = true
	}
	return found
}

// differ returns the occurrences that have no counterpart on the other side.
func (c *comparison) differ(olds, news []occurrence) (gone, added []occurrence) {
	// Of several like findings, the new one is that whose line of code is new.
	olds, news = match(olds, news, func(o occurrence) key {
		k := o.key()
		k.line = c.sources.line(o.Position)
		return k
	}, nil)
	return match(olds, news, occurrence.key, nil)
}

func (c *comparison) compareFindings() {
	olds := slices.DeleteFunc(occurrences(c.Base.Findings, c.nameNow), c.mayBeNew)
	gone, added := c.differ(olds, occurrences(c.Head.Findings, same))
	stands, listed := places(c.Standing.Findings), make(map[place]bool)
	var brought, hidden []occurrence
	for _, o := range added {
		listed[o.place()] = true
		// An entry that the base has is stale, as the base lacks the finding. So only
		// one that the change adds can excuse it, with an owner's approval.
		switch m := c.moduleOf(o.File); {
		case stands[o.place()] || !m.raises(o):
			brought = append(brought, o)
		case !c.Accepted:
			hidden = append(hidden, o)
		}
	}
	inHead := places(c.Head.Findings)
	for _, held := range c.Held {
		all := occurrences(held.Findings, same)
		_, added := c.differ(olds, all)
		hidden = append(hidden, slices.DeleteFunc(added, func(o occurrence) bool { return listed[o.place()] })...)
		gone, _ = c.differ(gone, slices.DeleteFunc(all, func(o occurrence) bool { return inHead[o.place()] }))
	}
	c.review.New, c.review.Hidden = findingsOf(brought), findingsOf(hidden)
	c.review.Mended = findingsOf(wholeFindings(slices.DeleteFunc(gone, c.outOfSight())))
	for i := range c.review.Mended {
		f := &c.review.Mended[i]
		f.File, f.Path = c.inHead(f.File), slices.Clone(f.Path)
		for j := range f.Path {
			f.Path[j].File = c.inHead(f.Path[j].File)
		}
	}
}

// mayBeNew reports whether a finding of the base is of a locked rule and passes through a
// file that the base borrowed. Nothing shows that it is old, so the gate takes it for new.
func (c *comparison) mayBeNew(old occurrence) bool {
	isBorrowed := func(s result.Step) bool { return slices.Contains(c.Borrowed, c.inHead(s.File)) }
	return (isBorrowed(result.Step{Position: old.Position}) || slices.ContainsFunc(old.Path, isBorrowed)) &&
		slices.Contains(c.locked(c.inHead(old.File)), old.Analyzer)
}

// wholeFindings keeps a finding's occurrences for an adapter only if they cover all its
// subjects. One that dropped enum and format, and still drops enum, is not mended.
func wholeFindings(all []occurrence) []occurrence {
	type owned struct {
		*result.Finding
		adapter string
	}
	counts := make(map[owned]int)
	for _, o := range all {
		counts[owned{o.Finding, o.adapter}]++
	}
	return slices.DeleteFunc(all, func(o occurrence) bool { return counts[owned{o.Finding, o.adapter}] < len(o.Subjects()) })
}

// outOfSight returns a test for the old findings that are gone without being mended:
// they were waived or allowed, or their rule or adapter is no longer checked.
func (c *comparison) outOfSight() func(occurrence) bool {
	excused := make(map[key]bool)
	for _, change := range c.review.Changes {
		if change.Kind == Waiver || change.Kind == Allowance {
			excused[key{analyzer: change.Analyzer, adapter: change.Function}] = true
		}
	}
	return func(o occurrence) bool {
		if !slices.ContainsFunc(c.Head.Analyzers, func(d result.Doc) bool { return d.Name == o.Analyzer }) {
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
