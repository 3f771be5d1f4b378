//go:build unix

package main

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/driver"
)

func TestFactsGrowLinearly(t *testing.T) {
	t.Setenv("GOWORK", "off")
	if growth := factGrowth(t.TempDir()); growth < 9 || growth > 12 {
		t.Errorf("ten times the packages have %.1f times the facts", growth)
	}
}

// A shape that stopped giving what its name says would measure something else.
func TestShapes(t *testing.T) {
	t.Setenv("GOWORK", "off")
	for name, test := range map[string]struct {
		generate                 func(int) sources
		size, adapters, findings int
	}{
		"findings": {generateFindings, 200, 2, 200},
		"table":    {generateTable, 200, 1, 0},
		"sharers":  {generateSharers, 200, 200, 1},
		"walkers":  {generateWalkers(1), 1, 1, 0},
		"waivers":  {generateWaivers, 3, 3, 0},
		"switch":   {generateSwitch, 3, 1, 0},
		"loops":    {generateLoops, 3, 1, 0},
	} {
		dir := t.TempDir()
		test.generate(test.size).write(dir)
		run, err := driver.Check(driver.Options{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		if len(run.Adapters) != test.adapters || len(run.Findings) != test.findings {
			t.Errorf("%s: got %d adapters and %d findings, want %d and %d", name, len(run.Adapters), len(run.Findings), test.adapters, test.findings)
		}
	}
}
