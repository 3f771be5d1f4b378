package gclplugin

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// configFile returns the file that golangci-lint has read, which it does not tell a
// plugin: the one that its arguments name, or else the nearest. It is "" if there is none.
func configFile(dir string, args []string) string {
	for i, arg := range args {
		if (arg == "-c" || arg == "--config") && i+1 < len(args) {
			return project.Absolute(dir, args[i+1])
		}
		for _, prefix := range []string{"--config=", "-c=", "-c"} {
			if file, ok := strings.CutPrefix(arg, prefix); ok {
				return project.Absolute(dir, file)
			}
		}
	}
	return config.NearestGolangci(dir)
}

// surroundings returns the settings anchored in the main modules, and whether
// golangci-lint is told to show the findings in generated files.
func surroundings(cfg config.Config) (_ config.Config, showsGenerated bool, err error) {
	dir, err := os.Getwd()
	if err != nil {
		return cfg, false, err
	}
	file := configFile(dir, os.Args[1:])
	if file == "" {
		return cfg, false, nil
	}
	dirs, err := project.Find(dir).Modules()
	var modules []project.Module
	for _, dir := range dirs {
		modules = append(modules, project.ModuleAround(dir))
	}
	return config.Anchor(cfg, filepath.Dir(file), modules...), config.ShowsGenerated(file), err
}
