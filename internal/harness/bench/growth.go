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
	"strings"
	"sync/atomic"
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
	if value == least || least == 0 {
		return fmt.Sprintf(format, value)
	}
	return fmt.Sprintf(format+" (%.1fx)", value, value/least)
}

// A cost is the CPU time and peak memory of a run, and the size of its output.
type cost struct{ seconds, megabytes, kilobytes float64 }

// costOf returns the median cost of running the tool in dir, without its cache.
func costOf(dir, tool string, args []string) (cost, error) {
	var s samples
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
		s.add(cmd.ProcessState)
	}
	return cost{median(s.seconds), median(s.megabytes), float64(printed.Load()) / (1 << 10)}, nil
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
