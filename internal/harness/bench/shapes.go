//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A shape is a way for the input to grow.
type shape struct {
	name     string
	sizes    []int
	generate func(n int) sources
	args     []string
}

var shapes = []shape{
	{"packages in a chain", []int{small, large}, generateChain, nil},
	{"findings in one file, as text", []int{1000, 10000}, generateFindings, nil},
	{"entries of a map that an adapter reads", []int{2000, 20000, 50000}, generateTable, nil},
	{"adapters that share a faulty helper, as Markdown", []int{60, 600}, generateSharers, []string{"report", "-format", "markdown"}},
	{"bridges that share one recursive walker", []int{1, 10}, generateWalkers(1), nil},
	{"bridges that share four recursive walkers", []int{2, 20}, generateWalkers(4), nil},
	{"waivers in one file", []int{300, 3000}, generateWaivers, nil},
	{"cases of a switch", []int{1200, 12000}, generateSwitch, nil},
	{"nested loops", []int{3, 30}, generateLoops, nil},
}

const basePackage = `package p0

type ToolHandle struct {
	Slug string
	Tags []string
}

type Tool struct{ Metadata map[string]any }

type Layer struct{}

func (*Layer) Tags(h *ToolHandle) []string { return h.Tags }

func Decorate(t *Tool, h *ToolHandle) *Tool { return t }
`

// layerPackage wraps the types and functions of the package before it, so that
// its API reaches every package down to the first.
const layerPackage = `package THIS

import (
	"slices"

	base "example.com/chain/p0"
	below "example.com/chain/BELOW"
)

type Layer struct{ Below *below.Layer }

func (l *Layer) Tags(h *base.ToolHandle) []string { return slices.Clone(l.Below.Tags(h)) }

func Decorate(t *base.Tool, h *base.ToolHandle) *base.Tool {
	for _, tag := range h.Tags {
		t.Metadata["THIS"] = tag
	}
	return below.Decorate(t, h)
}

func ToHostTool(h *base.ToolHandle) *base.Tool {
	t := Decorate(&base.Tool{Metadata: map[string]any{"tags": new(Layer).Tags(h)}}, h)
	t.Metadata["host.agentprotoSlug"] = h.Slug
	return t
}
`

// generateChain returns a module that is one chain of n imports, with an adapter at
// each link.
func generateChain(n int) sources {
	files := sources{"p0/p.go": basePackage}
	for i := 1; i < n; i++ {
		this, below := fmt.Sprint("p", i), fmt.Sprint("p", i-1)
		files[this+"/p.go"] = strings.NewReplacer("THIS", this, "BELOW", below).Replace(layerPackage)
	}
	return files
}

// generateFindings returns a file with n reads of the environment, a hundred to
// an adapter.
func generateFindings(n int) sources {
	var src strings.Builder
	for i := range n / 100 {
		fmt.Fprintf(&src, "\nfunc ToHost%dTool(h *ToolHandle) *Tool {\n", i)
		for j := range 100 {
			fmt.Fprintf(&src, "\tos.Getenv(\"KEY_%d_%d\")\n", i, j)
		}
		src.WriteString("\treturn &Tool{Name: h.Slug}\n}\n")
	}
	return packageOf(`import "os"`, src.String())
}

// generateTable returns a correct adapter that looks its handle up in a map of n
// entries.
func generateTable(n int) sources {
	const adapter = "\nfunc ToHostTool(h *ToolHandle) *Tool { return &Tool{Name: h.Slug, Title: titles[h.Slug]} }\n"
	return packageOf("", adapter+"\nvar titles = map[string]string{\n"+numbered("\t\"tool-%d\": \"Tool %[1]d\",\n", n)+"}\n")
}

// generateSharers returns n adapters that call one helper, which reads a key.
func generateSharers(n int) sources {
	const helper = "\nfunc key() string { return os.Getenv(\"API_KEY\") }\n"
	return packageOf(`import "os"`, helper+numbered("\nfunc ToHost%dTool(h *ToolHandle) *Tool { return &Tool{Name: h.Slug, Title: key()} }\n", n))
}

// walker edits any JSON in place, as most schema cleaners do.
const walker = `
func clean%[1]d(v any) any {
	switch x := v.(type) {
	case map[string]any:
		if c, ok := x["const"].(string); ok {
			x["enum"] = []any{c}
			delete(x, "const")
		}
		for k, e := range x {
			x[k] = clean%[1]d(e)
		}
	case []any:
		for i, e := range x {
			x[i] = clean%[1]d(e)
		}
	}
	return v
}
`

const bridgeTypes = `
type Source struct {
	Name, Description string
	InputSchema       map[string]any
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func clone(m map[string]any) (copied map[string]any) {
	text, _ := json.Marshal(m)
	json.Unmarshal(text, &copied)
	return copied
}
`

// generateWalkers returns a generator of n bridges, each of which has all the walkers
// clean a copy of its schema.
func generateWalkers(walkers int) func(n int) sources {
	return func(n int) sources {
		bridge := "\nfunc convert%d(s *Source) *Function {\n\tm := clone(s.InputSchema)\n" + numbered("\tclean%d(m)\n", walkers) +
			"\treturn &Function{Name: s.Name, Description: s.Description, Parameters: m}\n}\n"
		return packageOf(`import "encoding/json"`, bridgeTypes+numbered(walker, walkers)+numbered(bridge, n))
	}
}

// generateWaivers returns n adapters, each with a fault that is waived.
func generateWaivers(n int) sources {
	return packageOf(`import "os"`, numbered(`
func ToHost%dTool(h *ToolHandle) *Tool {
	//adaptlint:ignore nocreds it is no secret
	return &Tool{Name: h.Slug, Title: os.Getenv("TITLE")}
}
`, n))
}

// generateSwitch returns a correct adapter with a switch of n cases.
func generateSwitch(n int) sources {
	return adapterOf("switch h.Slug {\n" + numbered("case \"tool-%d\":\nt.Title = \"Tool %[1]d\"\n", n) + "}\n")
}

// generateLoops returns a correct adapter with n loops, each inside the last.
func generateLoops(n int) sources {
	return adapterOf(numbered("for i%d := 0; i%[1]d < len(h.Slug); i%[1]d++ {\nt.Title += \"x\"\n", n) + strings.Repeat("}\n", n))
}

// numbered repeats the format for each number below n.
func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func adapterOf(statements string) sources {
	return packageOf("", "\nfunc ToHostTool(h *ToolHandle) *Tool {\nt := &Tool{Name: h.Slug}\n"+statements+"return t\n}\n")
}

func packageOf(imports, declarations string) sources {
	const types = "\n\ntype ToolHandle struct{ Slug string }\n\ntype Tool struct{ Name, Title string }\n"
	return sources{"p.go": "package p\n\n" + imports + types + declarations}
}

// sources holds the Go files of a module, by name.
type sources map[string]string

func (files sources) write(dir string) {
	files["go.mod"] = "module example.com/chain\n\ngo 1.26\n"
	for name, text := range files {
		name = filepath.Join(dir, name)
		check(os.MkdirAll(filepath.Dir(name), 0o777))
		check(os.WriteFile(name, []byte(text), 0o666))
	}
}
