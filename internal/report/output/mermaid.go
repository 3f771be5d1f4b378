package output

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// findingsPerDiagram keeps a diagram legible, and far below the 500 edges at
// which Mermaid gives up.
const findingsPerDiagram = 12

// diagram draws the call paths to the findings as a Mermaid flowchart. Each
// adapter has a tree of its own: were a helper drawn once for all its callers,
// the picture would have paths that the code does not.
func (v *view) diagram(findings []result.Finding) string {
	c := chart{nodes: make(map[chartNode]string)}
	c.WriteString("flowchart LR\n  classDef credential stroke:#cf222e,stroke-width:2px\n")
	for i, f := range findings {
		sink := fmt.Sprintf("c%d", i)
		fmt.Fprintf(&c, "  %s{{%s}}:::credential\n", sink, mermaidLabel(cmp.Or(f.Subject, f.Message)))
		for _, adapter := range f.Adapters {
			node := c.node("", v.name(adapter))
			if !tellsOf(f, adapter) {
				fmt.Fprintf(&c, "  %s -.-> %s\n", node, sink) // by a way that f does not hold
				continue
			}
			last := bareName(adapter)
			for _, s := range f.Path {
				if s.Func != "" && s.Func != last {
					node, last = c.node(node, s.Func), s.Func
				}
			}
			fmt.Fprintf(&c, "  %s --> %s\n", node, sink)
		}
	}
	return c.String()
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
	for _, match := range mermaidInert().FindAllStringSubmatch(printable(s), -1) {
		if inert := match[1]; inert != "" {
			b.WriteString(inert)
		} else {
			fmt.Fprintf(&b, "#%d;", []rune(match[0])[0])
		}
	}
	return `"` + b.String() + `"`
}
