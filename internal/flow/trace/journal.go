package trace

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/known"
)

// A Journal says, for people, what a trace entered and what it did not follow.
type Journal struct {
	root   *entry
	bySite map[*site.Site]*entry

	observer *interp.Observer
	gaps     int // how many have been noted
}

// An entry is a line of a journal, with those about the call that it stands for.
type entry struct {
	text     string
	children []*entry
}

// KeepJournal starts a journal of a trace.
func KeepJournal(o *interp.Observer) *Journal {
	j := &Journal{root: new(entry), bySite: map[*site.Site]*entry{}, observer: o}
	o.Call.Listen(func(c *interp.Invocation) {
		switch j.noteGaps(); {
		case c.How == interp.Entered && !known.IsModel(c.Func.Name):
			j.bySite[c.Frame] = j.note(c.At, "enters "+c.Name.Short()+arguments(c.CallSite))
		case c.How == interp.Summarised:
			j.note(c.At, "uses the summary of "+c.Name.Short()+", since "+c.Why)
		case c.How == interp.Resolved:
			j.note(c.At, "calls the resolver "+c.Input.String()+arguments(c.CallSite))
		}
	})
	o.Variable.Listen(func(use interp.VariableUse) {
		if j.noteGaps(); use.Stage == interp.Initialising {
			j.bySite[use.At.Frame(use.Name.Initialiser(), site.ReadsVar)] = j.note(use.At, "reads the variable "+use.Name.Short())
		}
	})
	o.Library.Listen(func(c *interp.LibraryCall) {
		j.noteGaps()
		j.note(c.At, "knows "+c.Name.Short()+arguments(c.CallSite))
	})
	o.End.Listen(func(*interp.Final) { j.noteGaps() })
	return j
}

// noteGaps notes those that have been left since the last line.
func (j *Journal) noteGaps() {
	for _, gap := range j.observer.Gaps()[j.gaps:] {
		text := "STOPS: " + gap.Reason + "; unknown from here: " + gap.Aspects.String()
		j.note(cmp.Or(gap.At, j.observer.Mem.Sites.Root), strings.TrimSpace(text+"\n"+gap.Stack))
		j.gaps++
	}
}

func arguments(c interp.CallSite) string {
	var all []string
	for _, v := range c.Args {
		all = append(all, abbreviate(c.Mem.Sprint(c.State.Heap, v)))
	}
	return "(" + strings.Join(all, ", ") + ")"
}

// maxArgument bounds, in bytes, what is shown of one argument.
const maxArgument = 60

// abbreviate never cuts inside a quoted string: the output finds the strings to
// mask by their quotes.
func abbreviate(text string) string {
	next := 0
	for i := range text {
		if i < next {
			continue
		}
		if i >= maxArgument {
			return text[:i] + "…"
		}
		quoted, _ := strconv.QuotedPrefix(text[i:]) // empty unless one starts here
		next = i + len(quoted)
	}
	return text
}

// note adds a line under the innermost call around at, unless it is there already:
// loops and recursion come by many times.
func (j *Journal) note(at *site.Site, text string) *entry {
	parent, phase := j.root, site.Construction
	for s := at; s != nil; s = s.Parent {
		if e := j.bySite[s]; e != nil {
			parent, phase = e, s.Phase
			break
		}
	}
	if at.Phase != phase {
		text = at.Phase.String() + ", " + text
	}
	if hop := at.Path().Last(); hop.Pos.Line != 0 {
		text = hop.String() + ": " + text
	}
	if i := slices.IndexFunc(parent.children, func(e *entry) bool { return e.text == text }); i >= 0 {
		return parent.children[i]
	}
	e := &entry{text: text}
	parent.children = append(parent.children, e)
	return e
}

// Lines returns the journal, with each call's doings indented below it.
func (j *Journal) Lines() []string { return j.root.appendLines(nil, "") }

func (e *entry) appendLines(lines []string, indent string) []string {
	for _, child := range e.children {
		for line := range strings.SplitSeq(child.text, "\n") {
			lines = append(lines, indent+line)
		}
		lines = child.appendLines(lines, indent+"  ")
	}
	return lines
}
