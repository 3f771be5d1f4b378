//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"path/filepath"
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
func growth() {
	prepare(".", "go", "build", "-o", tool, "./cmd/adaptlint")
	fmt.Println("| Input | Size | CPU | Peak memory | Output |\n|---|---|---|---|---|")
	for i, s := range shapes {
		var least *samples
		for _, n := range s.sizes {
			dir := filepath.Join(scratch, fmt.Sprint(i, "-", n))
			s.generate(n).write(dir)
			c := costOf(dir, s.args)
			if c == nil {
				fmt.Printf("| %s | %d | over %s | | |\n", s.name, n, patience)
				break
			}
			least = cmp.Or(least, c)
			fmt.Printf("| %s | %d | %s | %s | %s |\n", s.name, n,
				figure("%.2f s", c.seconds, least.seconds), figure("%.0f MB", c.megabytes, least.megabytes), figure("%.0f kB", c.kilobytes, least.kilobytes))
		}
	}
	fmt.Printf("\nThe facts of %d packages in a chain are %.1f times those of %d.\n", large, factGrowth(scratch), small)
}

// figure prints the median of the values, and how many times that at the smallest size it is.
func figure(format string, values, smallest []float64) string {
	value, least := median(values), median(smallest)
	if value == least || least == 0 {
		return fmt.Sprintf(format, value)
	}
	return fmt.Sprintf(format+" (%.1fx)", value, value/least)
}

// costOf measures the tool in dir. It returns nil if a run takes too long.
func costOf(dir string, args []string) *samples {
	s := new(samples)
	for range *rounds {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		err := s.add(command(ctx, dir, "", append([]string{tool}, args...)...))
		if ctx.Err() != nil {
			return nil
		}
		check(err)
	}
	return s
}

// factGrowth returns how many times the facts of the small chain the large one has.
func factGrowth(dir string) float64 { return factSize(dir, large) / factSize(dir, small) }

// factSize writes a chain of n packages below dir, and returns how many bytes of facts
// go vet would store for it.
func factSize(dir string, n int) float64 {
	dir = filepath.Join(dir, fmt.Sprint("facts-", n))
	generateChain(n).write(dir)
	pkgs := must(packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir}, "./..."))
	var size byteCounter
	for _, action := range must(checker.Analyze([]*analysis.Analyzer{facts.Analyzer}, pkgs, nil)).Roots {
		var table facts.Table
		action.PackageFact(action.Package.Types, &table)
		check(cmp.Or(action.Err, gob.NewEncoder(&size).Encode(&table)))
	}
	return float64(size)
}
