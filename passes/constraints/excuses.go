package constraints

import (
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/defaults"
	"github.com/adaptlint/adaptlint/internal/track/keywords"
	"github.com/adaptlint/adaptlint/internal/track/notices"
)

// This file finds the losses that are reported. A Degradation is a record, which names what
// is lost. A bridge's log line is prose, so only the code around it says what it is about.

// anyNotice reports whether one of the notices that count satisfies ok: the subject's errors
// and Degradations and, for a bridge, all others too.
func (a *audit) anyNotice(ok func(*notices.Notice) bool) bool {
	return a.anyDegradation(func(loss *defaults.Loss) bool { return ok(&loss.Notice) }) ||
		slices.ContainsFunc(a.Trace.Notices.All, func(n *notices.Notice) bool { return (a.IsBridge() || n.Kind == notices.Error) && ok(n) })
}

func (a *audit) anyDegradation(ok func(*defaults.Loss) bool) bool {
	return slices.ContainsFunc(a.Trace.Defaults.Losses, func(loss *defaults.Loss) bool { return loss.Out && ok(loss) })
}

// reportsMember reports whether the loss of a member of the handle is told of.
func (a *audit) reportsMember(h *origin.Origin, name string) bool {
	return a.isNamed(name) || a.anyNotice(func(n *notices.Notice) bool {
		return n.Concerns(name, func(o *origin.Origin) bool { return o.Handle == h })
	})
}

// reports reports whether the loss of the keyword at the level is told of.
func (a *audit) reports(l level, keyword string) bool {
	return a.isNamed(keyword) || a.anyNotice(func(n *notices.Notice) bool { return n.Concerns(keyword, l.holds) })
}

// reportsRest reports whether the keyword is covered by a notice about all the keywords that
// the code does not name, such as this one:
//
//	for key := range schema { if !known[key] { log.Print("dropped ", key) } }
//
// A bridge may also log the whole schema, but not what is left of it after the loss.
func (a *audit) reportsRest(l level, keyword string) bool {
	if keyword == "if" { // which does nothing but choose between those two
		return a.reportsRest(l, "then") && a.reportsRest(l, "else")
	}
	isNamed := slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool {
		isPickedOut := d.Keyword == keyword && !d.Kept || slices.Contains(d.Listed, keyword)
		return l.holds(d.Schema) && isPickedOut
	})
	logsResult := slices.ContainsFunc(a.Trace.Keywords.Drops, func(d *keywords.Drop) bool { return d.Logged && d.Kept })
	return !isNamed && a.anyNotice(func(n *notices.Notice) bool {
		logsSource := a.IsBridge() && !logsResult && n.Concerns(notices.Whole, l.holds)
		if logsSource && !n.DependsOnSchema() {
			a.doubt(n.Path, "it logs every schema, which does not tell that one has lost anything")
		}
		return logsSource || n.Concerns(notices.Rest, l.holds)
	})
}

// isNamed reports whether some Degradation names the member or keyword.
func (a *audit) isNamed(name string) bool {
	want := sym.Words(name)
	isEnglish := slices.Contains([]string{"if", "then", "else", "not", "contains"}, strings.ToLower(name))
	names := func(text string) bool {
		if isEnglish && strings.Contains(text, " ") {
			return strings.Contains(strings.ReplaceAll(text, "'", `"`), strconv.Quote(want[0])) // in a sentence, it must be quoted
		}
		return strings.Contains(" "+strings.Join(sym.Words(text), " ")+" ", " "+strings.Join(want, " ")+" ")
	}
	return a.anyDegradation(func(loss *defaults.Loss) bool { return slices.ContainsFunc(loss.Words, names) })
}

// isDegradedWhole reports whether the Field of some Degradation is the schema itself, as
// "input" is and "input.format" is not.
func (a *audit) isDegradedWhole(schema *origin.Origin) bool {
	isOther := func(field string) bool { return standard.MemberOf(field) != standard.MemberOf(schema.Name) }
	return a.anyDegradation(func(loss *defaults.Loss) bool {
		return len(loss.FieldWords) > 0 && !slices.ContainsFunc(loss.FieldWords, isOther)
	})
}
