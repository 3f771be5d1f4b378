package track

import (
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/track/bridges"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/effects"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/writes"
)

// Lines prints the trace for people: its journal, what the function
// returns, and what the trackers saw.
func (t *Trace) Lines(journal *trace.Journal) []string {
	var lines []string
	section := func(title string, body []string) {
		if len(body) > 0 {
			lines = append(lines, "", title+":")
		}
		for _, line := range body {
			lines = append(lines, "  "+line)
		}
	}
	section("Followed", journal.Lines())
	section("Returns", describeAll(t.Returns, describeReturn))
	section("Effects", describeAll(t.Effects.All, func(e *effects.Effect) string {
		return at(e.Path) + e.String() + ", " + e.Phase.String()
	}))
	section("Writes to the handle", describeAll(t.Writes.All, func(w writes.Write) string {
		return at(w.Path) + w.Target + " (" + string(w.Op) + ")"
	}))
	section("Switches on its constraints", describeAll(t.Defaults.Switches, func(sw *defaults.Switch) string {
		return fmt.Sprintf("%son %v: decides %t, carried %t, unanswered paths %d", at(sw.Path), sw.Tags, sw.Decides, sw.Carried, len(sw.Unanswered))
	}))
	section("Degradations", describeAll(t.Defaults.Losses, func(loss *defaults.Loss) string {
		return fmt.Sprintf("%sof %q: gets out %t, dropped %t", at(loss.Path), loss.FieldWords, loss.Out, loss.Dropped != nil)
	}))
	section("Keywords dropped", describeAll(t.Keywords.Drops, func(d *keywords.Drop) string { return at(d.Path) + d.String() }))
	section("Loops over a schema", describeAll(t.Keywords.Scans, func(s *keywords.Scan) string {
		return fmt.Sprintf("%sover %s: copies %t, skips %t, stops %t", at(s.Path), s.Over, s.Copies, s.Skips, s.Stops)
	}))
	section("Bridged", describeAll(t.Bridges.Built, func(b bridges.Built) string { return b.Source.String() + " to " + b.Artifact.String() }))
	return lines
}

func at(path site.Path) string { return path.Last().String() + ": " }

func describeAll[T any](list []T, describe func(T) string) (lines []string) {
	for _, x := range list {
		lines = listset.Add(lines, describe(x))
	}
	return lines
}

func describeReturn(ret trace.Return) string {
	var results []string
	for _, v := range ret.Results {
		results = append(results, v.String())
	}
	return at(ret.Path) + strings.Join(results, ", ")
}
