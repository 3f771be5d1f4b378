package driver

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/config"
)

// settingsFor returns the settings that the options give, or else those that govern
// the modules in dirs. It goes by them and not by the working directory, as go vet must.
func (r *runner) settingsFor(dirs []string) (config.Config, config.Source, error) {
	if r.Config != nil {
		// Like inherited settings, these were not written for this code.
		return *r.Config, config.Source{File: r.Settings, Inherited: true}, r.Config.Validate()
	}
	cfg, first, err := config.Load(dirs[0], r.Settings)
	if err != nil || r.Settings != "" {
		return cfg, first, err
	}
	for _, dir := range dirs[1:] {
		if source, err := config.Find(dir); err != nil {
			return cfg, first, err
		} else if source.File != first.File {
			return cfg, first, fmt.Errorf("the modules in %s and %s have different settings (%s and %s); use -all-modules, or put one file beside go.work",
				dirs[0], dir, cmp.Or(first.File, "none"), cmp.Or(source.File, "none"))
		}
	}
	return cfg, first, nil
}

// checkTypes fails if the settings list a type in a package that does not exist.
// The analyzers see whether a package lacks the type, but only the go command
// can tell that there is no such package.
func (o *Outcome) checkTypes(graph *load.Graph) error {
	check := func(key string, types []string) error {
		for _, name := range types {
			if path := name[:strings.LastIndexByte(name, '.')]; !o.source.Inherited && !graph.CanImport(path) {
				return fmt.Errorf("%s: %s: %s: there is no package %s in this module or its dependencies", o.source.File, key, name, path)
			}
		}
		return nil
	}
	return cmp.Or(check("handles", o.Config.Handles), check("resolvers", o.Config.Resolvers))
}
