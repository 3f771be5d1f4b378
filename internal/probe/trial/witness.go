package trial

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// This file says what users see of a finding.

// A Witness is the smallest input that shows a finding, and what came of it. Both are
// schemas if the fault lies in the schema, and else whole tools.
type Witness struct {
	Sample string
	Input  json.RawMessage
	Output json.RawMessage // nil if nothing came out
	Effect string          // what follows, such as an argument that is now accepted
}

// message says what is wrong and how to mend it. It follows the converter's name.
func (f *Finding) message() string {
	fault, when := f.Fault, ""
	if f.forms != "" {
		when = ", given " + f.forms
	}
	where := ""
	if fault.Member == fidelity.MemberOutput && fault.Keyword != "" {
		where = " " + inOutput
	}
	if tools := slices.Compact(f.tools); len(tools) > 0 {
		when += fmt.Sprintf(", for %d of your tools (%s)", len(tools), listOf(tools, 1))
	}
	switch fault.Outcome {
	case fidelity.Panic:
		return fault.What + when + "; convert such a tool, or return an error"
	case fidelity.Refused:
		return "refuses a valid tool" + when + "; convert it, or stop offering it"
	case fidelity.Changed:
		return "changes the caller's tool" + when + "; copy the schema, down to the level that it edits"
	case fidelity.Unstable:
		return "gives other bytes on each call" + when + ", so the host's prompt cache misses; sort what it takes from a map"
	case fidelity.Invalid, fidelity.PassedOn:
		what := strings.TrimPrefix(strings.TrimPrefix(f.cause, "makes "), "passes on ")
		if f.cause == makesMalformed || strings.Contains(what, "unsupported keyword") {
			what += " (" + listOf(f.Subjects, 3) + ")"
		}
		verb, verdict := "makes ", fault.Host.Title+" refuses"
		if fault.Outcome == fidelity.PassedOn {
			verb = "passes on "
		}
		if fault.Member == "" {
			verdict = "no host takes"
		} else if fault.Source == "" {
			verdict = "is not valid in a schema"
		}
		return fmt.Sprintf("%s%s, which %s%s; %s", verb, what+where, verdict, when, fault.Remedy)
	}

	what := listOf(f.Subjects, 3) + where
	if fault.Property != "" && len(f.Subjects) > 1 {
		what = "the arguments " + strings.ReplaceAll(what, "the argument ", "")
	}
	if where == "" && fault.Keyword != "" && fault.Property == "" && len(fault.Path) == 0 {
		what += " at the root"
	}
	switch {
	case fault.Narrowed && fault.Keyword != "":
		return "changes " + what + " so that valid arguments are rejected" + when + "; keep the meaning, or log the change"
	case fault.Keyword == "" || fault.Property != "" || slices.Equal(f.places, []string{""}):
	case len(f.places) == 1:
		when = ", which " + f.places[0] + " can hold" + when
	default:
		when = ", which its target can hold" + when
	}
	if len(f.Subjects) > 1 {
		return "loses " + what + when + "; copy them, or log the loss"
	}
	return "loses " + what + when + "; copy it, or log the loss"
}

// listOf names the first few items, and counts the rest.
func listOf(items []string, few int) string {
	switch last := len(items) - 1; {
	case last <= 0:
		return strings.Join(items, "")
	case last > few:
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	default:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
}

func (f *Finding) witness() Witness {
	r := f.run
	w := Witness{Sample: r.bench.label(r.samples[0]), Effect: f.Fault.Effect()}
	// show leaves out the parts of a tool that are as in every sample.
	show := func(tool invoke.Tool, sorted bool) json.RawMessage {
		sample, plain := r.samples[0], fidelity.Plain()
		isPlainBut := sample.Tool.Name == plain.Tool.Name && sample.Description == plain.Description && sample.OutputSchema == nil
		if tool.InputSchema != nil && (f.Fault.Member == fidelity.MemberInput || f.Fault.Member == "" && isPlainBut) {
			return tidy(tool.InputSchema, sorted)
		}
		text, _ := json.Marshal(tool) // it was decoded from JSON
		return tidy(text, sorted)
	}
	w.Input = show(r.Given[0], f.Fault.Outcome != fidelity.Changed)
	if made := r.madeFrom(0); made >= 0 {
		w.Output = show(r.Made[made].Tool, true)
	}
	if len(r.samples) > 1 {
		var given, made []invoke.Tool
		for i := range r.samples {
			if given = append(given, r.Given[i]); r.madeFrom(i) >= 0 {
				made = append(made, r.Made[r.madeFrom(i)].Tool)
			}
		}
		in, _ := json.Marshal(given)
		out, _ := json.Marshal(made)
		w.Input, w.Output = tidy(in, true), tidy(out, true)
	}
	switch f.Fault.Outcome {
	case fidelity.Changed:
		w.Output, w.Effect = show(r.Changed[0], false), "the second is the caller's tool after the call"
	case fidelity.Unstable:
		w.Output, w.Effect = json.RawMessage(cmp.Or(r.variants[0], "null")), "another call gives "+r.variants[len(r.variants)-1]
	case fidelity.Refused:
		w.Effect = "it says: " + f.Fault.What
	case fidelity.Invalid, fidelity.PassedOn:
		if f.Fault.Source != "" {
			w.Effect = "the rule is from " + f.Fault.Source
		}
	}
	return w
}

// tidy formats JSON. It sorts each list of required names if asked, since a converter
// may give those in another order each time.
func tidy(text []byte, sorted bool) json.RawMessage {
	var sortRequired func(value any)
	sortRequired = func(value any) {
		switch value := value.(type) {
		case []any:
			for _, item := range value {
				sortRequired(item)
			}
		case tooljson.Object:
			if names, ok := value["required"].([]any); ok {
				slices.SortFunc(names, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
			for _, member := range value {
				sortRequired(member)
			}
		}
	}
	value := tooljson.Decode(text)
	if sorted {
		sortRequired(value)
	}
	return json.RawMessage(tooljson.Format(value))
}
