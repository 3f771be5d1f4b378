package output

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// These keep a diagram legible, and within the 500 edges and 50,000 characters
// at which Mermaid gives up.
const (
	findingsPerDiagram = 12
	adaptersPerFinding = 8     // beside the one whose path is drawn
	maxLabel           = 60    // columns
	fullDiagram        = 20000 // bytes, past which it takes no further finding
)

// diagrams draws the call paths to the findings as Mermaid flowcharts. Each
// adapter has a tree of its own: were a helper drawn once for all its callers,
// the picture would have paths that the code does not.
func (v *view) diagrams(findings []result.Finding) (all []string) {
	for len(findings) > 0 {
		c := chart{nodes: make(map[chartNode]string)}
		c.WriteString("flowchart LR\n  classDef credential stroke:#cf222e,stroke-width:2px\n")
		for i := 0; i < findingsPerDiagram && c.Len() < fullDiagram && len(findings) > 0; i++ {
			v.draw(&c, findings[0], fmt.Sprintf("c%d", i))
			findings = findings[1:]
		}
		all = append(all, c.String())
	}
	return all
}

func (v *view) draw(c *chart, f result.Finding, sink string) {
	fmt.Fprintf(c, "  %s{{%s}}:::credential\n", sink, mermaidLabel(cmp.Or(f.Subject, f.Message)))
	if adapter := teller(f); adapter != "" {
		node, last := c.node("", v.name(adapter)), result.BareName(adapter)
		path, more := first(f.Path, maxSteps)
		for _, s := range path {
			if s.Func != "" && s.Func != last {
				node, last = c.node(node, s.Func), s.Func
			}
		}
		if more > 0 {
			node = c.node(node, plural(more, "more step"))
		}
		fmt.Fprintf(c, "  %s --> %s\n", node, sink)
	}
	// The others come by ways that f does not hold.
	others, more := first(v.alsoFrom(f), adaptersPerFinding)
	if more > 0 {
		others = append(others, plural(more, "more adapter"))
	}
	for _, name := range others {
		fmt.Fprintf(c, "  %s -.-> %s\n", c.node("", name), sink)
	}
}

type chart struct {
	strings.Builder
	nodes map[chartNode]string // to ID
}

type chartNode struct{ parent, function string }

// node returns the ID of function under parent, which is empty for an adapter.
// It draws the node if that is new.
func (c *chart) node(parent, function string) string {
	id, ok := c.nodes[chartNode{parent, function}]
	if ok {
		return id
	}
	id = fmt.Sprintf("f%d", len(c.nodes))
	c.nodes[chartNode{parent, function}] = id
	if parent == "" {
		fmt.Fprintf(c, "  %s([%s])\n", id, mermaidLabel(function))
	} else {
		fmt.Fprintf(c, "  %s --> %s[%s]\n", parent, id, mermaidLabel(function))
	}
	return id
}

// mermaidInert matches what means nothing in a label, or else one character.
// Emphasis cannot end, nor a formula begin, at a _ or $ that a word follows.
var mermaidInert = lazyRegexp(`([_$]?[\pL\pN]|[ ./()])|.`)

// mermaidLabel quotes s. A label is read as Markdown and as HTML, so whatever
// could mean something in either becomes an entity.
func mermaidLabel(s string) string {
	var b strings.Builder
	for _, match := range mermaidInert().FindAllStringSubmatch(cutStart(inert.Line(s), maxLabel), -1) {
		if inert := match[1]; inert != "" {
			b.WriteString(inert)
		} else {
			fmt.Fprintf(&b, "#%d;", []rune(match[0])[0])
		}
	}
	return `"` + b.String() + `"`
}
