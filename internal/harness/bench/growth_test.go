//go:build unix

package main

import "testing"

func TestFactsGrowLinearly(t *testing.T) {
	t.Setenv("GOWORK", "off")
	size := func(packages int) float64 {
		dir := t.TempDir()
		if err := generate(dir, packages); err != nil {
			t.Fatal(err)
		}
		n, err := factSize(dir)
		if err != nil {
			t.Fatal(err)
		}
		return float64(n)
	}
	if growth := size(large) / size(small); growth < 9 || growth > 12 {
		t.Errorf("ten times the packages have %.1f times the facts", growth)
	}
}
