package driver

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/config"
)

// settings reads the named file or, if there is none, the one that governs the
// packages.
func settings(file string, graph *load.Graph, pkgs []*packages.Package) (cfg config.Config, err error) {
	var source config.Source
	if file != "" {
		cfg, err = config.Read(file)
	} else if source, err = governing(pkgs); err == nil {
		file = source.File
		cfg, err = source.Read()
	}
	if err != nil || source.Inherited {
		return cfg, err
	}
	// The analyzers see whether a package lacks a listed type, but only the go
	// command can tell that there is no such package.
	check := func(key string, types []string) error {
		for _, name := range types {
			if path := name[:strings.LastIndexByte(name, '.')]; !graph.CanImport(path) {
				return fmt.Errorf("%s: %s: %s: there is no package %s in this module or its dependencies", file, key, name, path)
			}
		}
		return nil
	}
	return cfg, cmp.Or(check("handles", cfg.Handles), check("resolvers", cfg.Resolvers))
}

// governing returns the source of the packages' settings. It goes by their
// modules and not by the working directory, as go vet must.
func governing(pkgs []*packages.Package) (config.Source, error) {
	var modules []string
	for _, p := range pkgs {
		modules = append(modules, p.Module.Dir)
	}
	slices.Sort(modules)
	var first config.Source
	for i, dir := range slices.Compact(modules) {
		source, err := config.Find(dir)
		if err != nil {
			return first, err
		}
		if i == 0 {
			first = source
		} else if source.File != first.File {
			return first, fmt.Errorf("the modules in %s and %s have different settings (%s and %s); check one at a time, or put one file beside go.work",
				modules[0], dir, cmp.Or(first.File, "none"), cmp.Or(source.File, "none"))
		}
	}
	return first, nil
}
