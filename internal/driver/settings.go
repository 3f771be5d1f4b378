package driver

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/driver/load"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// settings are those of a target, with where they come from.
type settings struct {
	config.Config
	file string // absolute; empty if they come from none
	// borrowed says that they were not written for this code, which may lack the
	// types that they list.
	borrowed bool
}

// settingsFor returns the settings that the options give, or else those that
// govern the modules in dirs.
func (r *runner) settingsFor(dirs []string) (s settings, err error) {
	switch {
	case r.Config != nil:
		return settings{Config: *r.Config, file: r.Settings, borrowed: true}, r.Config.Validate()
	case r.Settings != "":
		if s.Config, err = config.Read(r.Settings); err == nil {
			s.file, err = filepath.Abs(r.Settings)
		}
		return s, err
	}
	source, err := governing(dirs)
	if err != nil {
		return s, err
	}
	cfg, err := source.Read()
	return settings{cfg, source.File, source.Inherited}, err
}

// governing returns the source of the modules' settings. It goes by them and not
// by the working directory, as go vet must.
func governing(modules []string) (first config.Source, err error) {
	for i, dir := range modules {
		source, err := config.Find(dir)
		if err != nil {
			return first, err
		}
		if i == 0 {
			first = source
		} else if source.File != first.File {
			return first, fmt.Errorf("the modules in %s and %s have different settings (%s and %s); use -all-modules, or put one file beside go.work",
				modules[0], dir, cmp.Or(first.File, "none"), cmp.Or(source.File, "none"))
		}
	}
	return first, nil
}

// checkTypes fails if the settings list a type in a package that does not exist.
// The analyzers see whether a package lacks the type, but only the go command
// can tell that there is no such package.
func (s settings) checkTypes(graph *load.Graph) error {
	check := func(key string, types []string) error {
		for _, name := range types {
			if path := name[:strings.LastIndexByte(name, '.')]; !s.borrowed && !graph.CanImport(path) {
				return fmt.Errorf("%s: %s: %s: there is no package %s in this module or its dependencies", s.file, key, name, path)
			}
		}
		return nil
	}
	return cmp.Or(check("handles", s.Handles), check("resolvers", s.Resolvers))
}

// anchored returns the settings as the analyzers of the modules need them.
func (s settings) anchored(modules []*analysis.Module) config.Config {
	if s.file == "" {
		return s.Config
	}
	var places []project.Module
	for _, m := range modules {
		places = append(places, project.Module{Dir: m.Dir, Path: m.Path})
	}
	return config.Anchor(s.Config, filepath.Dir(s.file), places...)
}

func (s settings) narrowing() (list []result.Setting) {
	for _, change := range s.Narrowing() {
		list = append(list, result.Setting{File: s.file, Key: change.Key, Value: change.Value})
	}
	return list
}
