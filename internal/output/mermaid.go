package output

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/adaptlint/adaptlint/internal/result"
)

// findingsPerDiagram keeps a diagram legible, and far below the 500 edges at
// which Mermaid gives up.
const findingsPerDiagram = 12

// diagram draws the call paths to the findings as a Mermaid flowchart. Each
// adapter has a tree of its own: were a helper drawn once for all its callers,
// the picture would have paths that the code does not.
func diagram(findings []result.Finding) string {
	c := chart{nodes: make(map[chartNode]string)}
	c.WriteString("flowchart LR\n  classDef credential stroke:#cf222e,stroke-width:2px\n")
	for i, f := range findings {
		sink := fmt.Sprintf("c%d", i)
		fmt.Fprintf(&c, "  %s{{%s}}:::credential\n", sink, mermaidLabel(cmp.Or(f.Subject, f.Message)))
		for _, adapter := range f.Adapters {
			node := c.node("", adapter)
			if !tellsOf(f, adapter) {
				fmt.Fprintf(&c, "  %s -.-> %s\n", node, sink) // by a way that f does not hold
				continue
			}
			last := bareName(adapter)
			for _, s := range f.Path {
				if s.Func != "" && s.Func != last && s.Func != shortName(adapter) {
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
		fmt.Fprintf(c, "  %s([%s])\n", id, mermaidLabel(shortName(function)))
	} else {
		fmt.Fprintf(c, "  %s --> %s[%s]\n", parent, id, mermaidLabel(function))
	}
	return id
}

// mermaidLabel quotes s. A label is read as Markdown and as HTML, so all but
// the few characters that mean nothing in either become entities.
func mermaidLabel(s string) string {
	var b strings.Builder
	for _, r := range printable(s) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' || r == '.' {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return `"` + b.String() + `"`
}
