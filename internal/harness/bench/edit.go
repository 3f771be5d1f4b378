//go:build unix

package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"
)

// copyModule copies a module to dir, where it can be edited. Its replacements
// still lead where they did.
func copyModule(dir, original string) error {
	original, err := filepath.Abs(original)
	if err != nil {
		return err
	}
	if err := os.CopyFS(dir, os.DirFS(original)); err != nil {
		return err
	}
	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(name, data, nil)
	if err != nil {
		return err
	}
	for _, r := range slices.Clone(mod.Replace) {
		if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
			if err := mod.AddReplace(r.Old.Path, r.Old.Version, filepath.Join(original, r.New.Path), ""); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(name, modfile.Format(mod.Syntax), 0o666)
}

// maxEdits is how many adapters are edited, one after the other, in a round.
const maxEdits = 5

// adapterFiles returns files with adapters or bridges, from all over the module.
func adapterFiles(module, tool, env string) ([]string, error) {
	cmd := exec.Command(tool, "-format=json", "./...")
	cmd.Dir = module
	cmd.Env = append(cmd.Environ(), env)
	out, runErr := cmd.Output() // findings make it fail too
	var report struct{ Adapters []struct{ File string } }
	if err := json.Unmarshal(out, &report); err != nil {
		return nil, fmt.Errorf("%s: %w", cmd, cmp.Or(runErr, err))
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
	return chosen, nil
}

// edit adds code to a file that no cache has seen.
func edit(file, nonce string) error {
	src, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	return os.WriteFile(file, fmt.Appendf(src, "\nfunc init() { println(%q) }\n", nonce), 0o666)
}
