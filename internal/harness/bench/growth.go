//go:build unix

package main

import (
	"encoding/gob"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/front/facts"
)

// The numbers of packages in the two generated modules.
const small, large = 100, 1000

// growth prints how many times more the large module costs than the small one.
func growth(scratch string) error {
	tool := filepath.Join(scratch, "adaptlint")
	m := new(meter)
	m.prepare(".", "go", "build", "-o", tool, "./cmd/adaptlint")
	var (
		costs [2]samples
		sizes [2]float64
	)
	for i, n := range []int{small, large} {
		m.dir = filepath.Join(scratch, fmt.Sprint(n))
		if err := generate(m.dir, n); err != nil {
			return err
		}
		for range *rounds {
			m.measure(&costs[i], "", tool, "./...")
		}
		size, err := factSize(m.dir)
		if err != nil {
			return err
		}
		sizes[i] = float64(size) / (1 << 20)
	}
	if m.err != nil {
		return m.err
	}
	fmt.Printf("| | %d packages | %d packages | Growth |\n|---|---|---|---|\n", small, large)
	line := func(name, unit string, a, b float64) {
		fmt.Printf("| %s | %.1f %s | %.1f %[3]s | %.1[5]fx |\n", name, a, unit, b, b/a)
	}
	line("CPU", "s", median(costs[0].seconds), median(costs[1].seconds))
	line("Peak memory", "MB", median(costs[0].megabytes), median(costs[1].megabytes))
	line("Facts", "MB", sizes[0], sizes[1])
	return nil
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

// generate writes a module that is one chain of n imports, with an adapter at
// each link.
func generate(dir string, n int) error {
	files := map[string]string{"go.mod": "module example.com/chain\n\ngo 1.26\n", "p0/p.go": basePackage}
	for i := 1; i < n; i++ {
		this, below := fmt.Sprint("p", i), fmt.Sprint("p", i-1)
		files[this+"/p.go"] = strings.NewReplacer("THIS", this, "BELOW", below).Replace(layerPackage)
	}
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// A byteCounter is a writer that only counts.
type byteCounter struct{ atomic.Int64 }

func (c *byteCounter) Write(p []byte) (int, error) {
	c.Add(int64(len(p)))
	return len(p), nil
}

// factSize returns how many bytes of facts go vet would store for the module.
func factSize(dir string) (int64, error) {
	graph, err := load.List(dir, "", []string{"./..."})
	if err != nil {
		return 0, err
	}
	var size byteCounter
	weigh := &analysis.Analyzer{
		Name:     "weigh",
		Requires: []*analysis.Analyzer{facts.Analyzer},
		Run: func(pass *analysis.Pass) (any, error) {
			var table facts.Table
			pass.ImportPackageFact(pass.Pkg, &table)
			return nil, gob.NewEncoder(&size).Encode(&table)
		},
	}
	err = graph.Analyze(token.NewFileSet(), []*analysis.Analyzer{weigh}, func(string, load.Results) {}, nil)
	return size.Load(), err
}
