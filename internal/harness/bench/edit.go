//go:build unix

package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// copyModule copies a module to dir, where it can be edited. Its replacements
// still lead where they did.
func copyModule(dir, original string) {
	original = must(filepath.Abs(original))
	check(os.CopyFS(dir, os.DirFS(original)))
	name := filepath.Join(dir, "go.mod")
	mod := must(modfile.Parse(name, must(os.ReadFile(name)), nil))
	for _, r := range slices.Clone(mod.Replace) {
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
			check(mod.AddReplace(r.Old.Path, r.Old.Version, filepath.Join(original, r.New.Path), ""))
		}
	}
	check(os.WriteFile(name, modfile.Format(mod.Syntax), 0o666))
}

// maxEdits is how many adapters are edited, one after the other, in a round.
const maxEdits = 5

// adapterFiles returns files with adapters or bridges, from all over the module.
func adapterFiles(module, env string) []string {
	cmd := command(context.Background(), module, env, tool, "-format=json", "./...")
	out, runErr := cmd.Output() // findings make it fail too
	var report struct{ Adapters []struct{ File string } }
	if err := json.Unmarshal(out, &report); err != nil {
		check(fmt.Errorf("%s: %w", cmd, cmp.Or(runErr, err)))
	}
	var all, chosen []string
	for _, adapter := range report.Adapters {
		all = append(all, filepath.Join(module, adapter.File))
	}
	all = slices.Compact(all)
	n := min(len(all), maxEdits)
	for i := range n {
		chosen = append(chosen, all[i*len(all)/n])
	}
	return chosen
}

// edit adds code to a file that no cache has seen.
func edit(file, nonce string) {
	check(os.WriteFile(file, fmt.Appendf(must(os.ReadFile(file)), "\nfunc init() { println(%q) }\n", nonce), 0o666))
}
