//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/front/facts"
)

// The numbers of packages in the two chains.
const small, large = 100, 1000

// patience is how long one run may take.
const patience = 2 * time.Minute

// A shape is a way for the input to grow.
type shape struct {
	name     string
	sizes    []int
	generate func(dir string, n int) error
	args     []string
}

var shapes = []shape{
	{"packages in a chain", []int{small, large}, generate, nil},
	{"findings in one file, as text", []int{1000, 10000}, generateFindings, nil},
	{"entries of a map that an adapter reads", []int{2000, 20000, 50000}, generateTable, nil},
	{"adapters that share a faulty helper, as Markdown", []int{60, 600}, generateSharers, []string{"report", "-format", "markdown"}},
}

// growth prints the cost of each shape at each size, and as a multiple of that
// at the smallest.
func growth(scratch string) error {
	tool := filepath.Join(scratch, "adaptlint")
	if out, err := exec.Command("go", "build", "-o", tool, "./cmd/adaptlint").CombinedOutput(); err != nil {
		return fmt.Errorf("go build: %w\n%s", err, out)
	}
	fmt.Println("| Input | Size | CPU | Peak memory | Output |\n|---|---|---|---|---|")
	for i, s := range shapes {
		var least cost
		for _, n := range s.sizes {
			dir := filepath.Join(scratch, fmt.Sprint(i, "-", n))
			if err := s.generate(dir, n); err != nil {
				return err
			}
			c, err := costOf(dir, tool, s.args)
			if errors.Is(err, context.DeadlineExceeded) {
				fmt.Printf("| %s | %d | over %s | | |\n", s.name, n, patience)
				break
			} else if err != nil {
				return err
			}
			least = cmp.Or(least, c)
			fmt.Printf("| %s | %d | %s | %s | %s |\n", s.name, n,
				figure("%.2f s", c.seconds, least.seconds), figure("%.0f MB", c.megabytes, least.megabytes), figure("%.0f kB", c.kilobytes, least.kilobytes))
		}
	}
	ratio, err := factGrowth(scratch)
	if err == nil {
		fmt.Printf("\nThe facts of %d packages in a chain are %.1f times those of %d.\n", large, ratio, small)
	}
	return err
}

func figure(format string, value, least float64) string {
	if value == least {
		return fmt.Sprintf(format, value)
	}
	return fmt.Sprintf(format+" (%.1fx)", value, value/least)
}

// A cost is the CPU time and peak memory of a run, and the size of its output.
type cost struct{ seconds, megabytes, kilobytes float64 }

// costOf returns the median cost of running the tool in dir, without its cache.
func costOf(dir, tool string, args []string) (cost, error) {
	var seconds, megabytes []float64
	var printed byteCounter
	for range *rounds {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		cmd := exec.CommandContext(ctx, tool, args...)
		var stderr strings.Builder
		printed.Store(0)
		cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), "ADAPTLINT_CACHE=off"), &printed, &stderr
		if err := cmd.Run(); err != nil && cmd.ProcessState.ExitCode() != 1 { // 1 is for findings
			return cost{}, fmt.Errorf("%s: %w\n%s", cmd, cmp.Or(ctx.Err(), err), &stderr)
		}
		state := cmd.ProcessState
		peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
		if runtime.GOOS == "darwin" { // which counts in bytes, not kilobytes
			peak /= 1 << 10
		}
		seconds, megabytes = append(seconds, (state.UserTime()+state.SystemTime()).Seconds()), append(megabytes, peak)
	}
	return cost{median(seconds), median(megabytes), float64(printed.Load()) / (1 << 10)}, nil
}

// factGrowth returns how many times the facts of the small chain the large one has.
func factGrowth(scratch string) (float64, error) {
	var sizes [2]int64
	for i, n := range []int{small, large} {
		dir := filepath.Join(scratch, fmt.Sprint("facts-", n))
		err := generate(dir, n)
		if err == nil {
			sizes[i], err = factSize(dir)
		}
		if err != nil {
			return 0, err
		}
	}
	return float64(sizes[1]) / float64(sizes[0]), nil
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
	files := map[string]string{"p0/p.go": basePackage}
	for i := 1; i < n; i++ {
		this, below := fmt.Sprint("p", i), fmt.Sprint("p", i-1)
		files[this+"/p.go"] = strings.NewReplacer("THIS", this, "BELOW", below).Replace(layerPackage)
	}
	return writeModule(dir, files)
}

// generateFindings writes a file with n reads of the environment, a hundred to
// an adapter.
func generateFindings(dir string, n int) error {
	var src strings.Builder
	for i := range n / 100 {
		fmt.Fprintf(&src, "\nfunc ToHost%dTool(h *ToolHandle) *Tool {\n", i)
		for j := range 100 {
			fmt.Fprintf(&src, "\tos.Getenv(\"KEY_%d_%d\")\n", i, j)
		}
		src.WriteString("\treturn &Tool{Name: h.Slug}\n}\n")
	}
	return writePackage(dir, `import "os"`, src.String())
}

// generateTable writes a correct adapter that looks its handle up in a map of n
// entries.
func generateTable(dir string, n int) error {
	var src strings.Builder
	src.WriteString("\nfunc ToHostTool(h *ToolHandle) *Tool { return &Tool{Name: h.Slug, Title: titles[h.Slug]} }\n")
	src.WriteString("\nvar titles = map[string]string{\n")
	for i := range n {
		fmt.Fprintf(&src, "\t\"tool-%d\": \"Tool %[1]d\",\n", i)
	}
	return writePackage(dir, "", src.String()+"}\n")
}

// generateSharers writes n adapters that call one helper, which reads a key.
func generateSharers(dir string, n int) error {
	var src strings.Builder
	src.WriteString("\nfunc key() string { return os.Getenv(\"API_KEY\") }\n")
	for i := range n {
		fmt.Fprintf(&src, "\nfunc ToHost%dTool(h *ToolHandle) *Tool { return &Tool{Name: h.Slug, Title: key()} }\n", i)
	}
	return writePackage(dir, `import "os"`, src.String())
}

func writePackage(dir, imports, declarations string) error {
	const types = "\n\ntype ToolHandle struct{ Slug string }\n\ntype Tool struct{ Name, Title string }\n"
	return writeModule(dir, map[string]string{"p.go": "package p\n\n" + imports + types + declarations})
}

func writeModule(dir string, files map[string]string) error {
	files["go.mod"] = "module example.com/chain\n\ngo 1.26\n"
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
	pkgs, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir}, "./...")
	if err != nil {
		return 0, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{facts.Analyzer}, pkgs, nil)
	if err != nil {
		return 0, err
	}
	var size byteCounter
	for _, action := range graph.Roots {
		var table facts.Table
		action.PackageFact(action.Package.Types, &table)
		if err := cmp.Or(action.Err, gob.NewEncoder(&size).Encode(&table)); err != nil {
			return 0, err
		}
	}
	return size.Load(), nil
}
