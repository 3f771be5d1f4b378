package config

import (
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Source says where a module's settings come from. The zero value gives the
// defaults.
type Source struct {
	File string
	// Inherited says that the module has no settings of its own, and takes those
	// of a directory above it. It may be unable to import the types that they list.
	Inherited bool
}

// Load returns the settings in file or, if that is empty, those for the code in dir.
// The name in their source is absolute.
func Load(dir, file string) (c Config, source Source, err error) {
	if file != "" {
		if c, err = Read(file); err == nil {
			source.File, err = filepath.Abs(file)
		}
	} else if source, err = Find(dir); err == nil {
		c, err = source.Read()
	}
	return c, source, err
}

// Find returns the source of the settings for the code in dir, which must be
// absolute. Outside a module, dir itself stands for one.
func Find(dir string) (Source, error) {
	// The workspace comes first, so that none of its modules can weaken it.
	roots := project.Find(dir).Roots()
	if len(roots) == 0 {
		roots = []string{dir}
	}
	for _, root := range roots {
		if file, err := ownFile(root); file != "" || err != nil {
			return Source{File: file}, err
		}
	}
	files, err := filesAbove(roots[0])
	if err != nil {
		return Source{}, err
	}
	if len(files) > 0 {
		// A golangci-lint file that is in no module was written for those below it.
		shared := isGolangci(files[0]) && len(project.Find(filepath.Dir(files[0])).Roots()) == 0
		return Source{File: files[0], Inherited: !shared}, nil
	}
	// golangci-lint takes the nearest of its files, even beyond the repository.
	if file := NearestGolangci(roots[0]); mentionsPlugin(file) {
		return Source{File: file}, nil
	}
	return Source{}, nil
}

// filesAbove returns the settings files above dir, nearest first, up to the
// root of the repository. A copy without .git has no root, and so no bound.
func filesAbove(dir string) (files []string, err error) {
	top := project.Repository(dir)
	for above := range project.Ancestors(dir) {
		if above != dir {
			if file, err := ownFile(above); err != nil {
				return nil, err
			} else if file != "" {
				files = append(files, file)
			}
		}
		if above == top {
			break
		}
	}
	return files, nil
}

// Read returns the settings, with the locked and require-proof of every file
// above, so that a nested module cannot lift them.
func (s Source) Read() (Config, error) {
	c, err := Read(s.File)
	if s.File == "" || err != nil {
		return c, err
	}
	if s.Inherited {
		c.MinAdapters = 0 // it counts those of another module
	}
	files, err := filesAbove(filepath.Dir(s.File))
	if err != nil {
		return Config{}, err
	}
	for _, file := range files {
		outer, err := Read(file)
		if err != nil {
			return Config{}, err
		}
		c.obey(outer)
	}
	return c, nil
}

// obey adds the locks and the demands for proof of outer, and keeps running the
// analyzers that they name.
func (c *Config) obey(outer Config) {
	c.Locked, _ = listset.Union(c.Locked, outer.Locked)
	c.RequireProof, _ = listset.Union(c.RequireProof, outer.RequireProof)
	for _, name := range slices.Concat(outer.Locked, outer.RequireProof) {
		c.Disable = slices.DeleteFunc(c.Disable, func(disabled string) bool { return disabled == name })
		if outer.Enabled(name) && !c.Enabled(name) {
			c.Enable = append(c.Enable, name)
		}
	}
}
