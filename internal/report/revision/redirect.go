package revision

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// redirect gives the copy the surroundings of the working tree, and points each
// path in it at the copy or out of the repository. dir is where the go command runs.
func (c *Copy) redirect(ctx context.Context, dir string) error {
	if err := c.surround(); err != nil {
		return err
	}
	var goFiles []string
	err := filepath.WalkDir(c.scratch, func(name string, e fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if e.Type() == fs.ModeSymlink {
			return c.redirectLink(name)
		}
		if !e.IsDir() && (e.Name() == "go.mod" || e.Name() == "go.work" || slices.Contains(c.Env, "GOWORK="+name)) {
			goFiles = append(goFiles, name)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, name := range goFiles {
		if err := c.redirectModules(name); err != nil {
			return err
		}
	}
	return c.redirectFlags(ctx, dir)
}

// surround copies the workspace and the settings that lie outside the repository.
func (c *Copy) surround() error {
	dirs := slices.Collect(project.Ancestors(c.Origin))[1:]
	var files []string
	if work := os.Getenv("GOWORK"); filepath.IsAbs(work) {
		inBase := c.Path(work)
		if inBase == work {
			inBase, dirs = c.mirror(work), append(dirs, filepath.Dir(work))
		}
		if c.Env = append(c.Env, "GOWORK="+inBase); !project.Exists(inBase) {
			files = append(files, c.unmirror(inBase), c.unmirror(inBase)+".sum")
		}
	}
	for _, dir := range dirs {
		for _, name := range append(config.FileNames(), "go.work", "go.work.sum") {
			files = append(files, filepath.Join(dir, name))
		}
	}
	for _, file := range files {
		if project.Exists(file) {
			if err := c.Adopt(file); err != nil {
				return err
			}
		}
	}
	return nil
}

// target returns where a path that is written in a file of the copy should lead,
// and whether that differs from where it does.
func (c *Copy) target(file, path string) (string, bool) {
	path = filepath.FromSlash(path)
	right := c.Path(project.Absolute(c.unmirror(filepath.Dir(file)), path))
	return right, right != project.Absolute(filepath.Dir(file), path)
}

func (c *Copy) redirectLink(name string) error {
	written, err := os.Readlink(name)
	if err != nil {
		return err
	}
	right, differs := c.target(name, written)
	if !differs {
		return nil
	}
	if err := os.Remove(name); err != nil {
		return err
	}
	return os.Symlink(right, name)
}

// redirectModules rewrites the replace and use directives of a go.mod or go.work file.
func (c *Copy) redirectModules(name string) error {
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	var syntax *modfile.FileSyntax
	var replaces []*modfile.Replace
	var uses []*modfile.Use
	if mod, err := modfile.Parse(name, data, nil); err == nil && mod.Module != nil {
		syntax, replaces = mod.Syntax, mod.Replace
	} else if work, err := modfile.ParseWork(name, data, nil); err == nil {
		syntax, replaces, uses = work.Syntax, work.Replace, work.Use
	} else {
		return nil // the go command will complain, if it needs the file
	}
	edited := false
	rewrite := func(line *modfile.Line, path string) {
		if right, differs := c.target(name, path); differs {
			line.Token[len(line.Token)-1], edited = modfile.AutoQuote(right), true
		}
	}
	// The list in a vendor directory must agree with the replace directives, which
	// then lead nowhere anyway.
	if !project.Exists(filepath.Join(filepath.Dir(name), "vendor", "modules.txt")) {
		for _, r := range replaces {
			if r.New.Version == "" {
				rewrite(r.Syntax, r.New.Path)
			}
		}
	}
	for _, use := range uses {
		// A workspace that is not committed may use a module that the change adds.
		if dir, _ := c.target(name, use.Path); project.Exists(filepath.Join(dir, "go.mod")) {
			rewrite(use.Syntax, use.Path)
		} else {
			use.Syntax.Token, edited = nil, true
		}
	}
	if !edited {
		return nil
	}
	syntax.Cleanup()
	return os.WriteFile(name, modfile.Format(syntax), 0o666)
}

// redirectFlags deals with the files that GOFLAGS names.
func (c *Copy) redirectFlags(ctx context.Context, dir string) error {
	cmd := exec.CommandContext(ctx, "go", "env", "GOFLAGS")
	cmd.Dir = dir
	out, _ := cmd.Output() // the check of the working tree will say what is wrong
	flags := strings.TrimSpace(string(out))
	if file := project.Flag(flags, "modfile"); file != "" {
		file = c.Path(project.Absolute(dir, file))
		flags += ` "-modfile=` + file + `"`
		if resolved, err := filepath.EvalSymlinks(file); err == nil && c.holds(resolved) { // the user's own is not to be edited
			if err := c.redirectModules(file); err != nil {
				return err
			}
		}
	}
	if file := project.Flag(flags, "overlay"); file != "" {
		file, err := c.redirectOverlay(dir, project.Absolute(dir, file))
		if err != nil {
			return err
		}
		flags += ` "-overlay=` + file + `"`
	}
	if flags != "" {
		c.Env = append(c.Env, "GOFLAGS="+flags)
	}
	return nil
}

func (c *Copy) holds(path string) bool {
	_, ok := project.Below(c.Root, path)
	return ok
}

// redirectOverlay writes the base's form of an overlay, and returns its name. An
// overlay that is not committed may itself be the change, as an editor's unsaved files
// are. So in the repository the base gets from it only stand-ins that the base has.
func (c *Copy) redirectOverlay(dir, file string) (string, error) {
	isCommitted := c.holds(c.Path(file)) && project.Exists(c.Path(file))
	if isCommitted {
		file = c.Path(file)
	}
	overlay, err := project.ReadOverlay(dir, file)
	if err != nil {
		return "", err
	}
	inBase := project.Overlay{Replace: make(map[string]string)}
	for name, standIn := range overlay.Replace {
		if name = c.Path(name); standIn != "" {
			if standIn = c.Path(standIn); !project.Exists(standIn) {
				continue
			}
		}
		if isCommitted || !c.holds(name) || c.holds(standIn) {
			inBase.Replace[name] = standIn
		}
	}
	data, err := json.Marshal(inBase)
	if err != nil {
		return "", fmt.Errorf("-overlay in GOFLAGS: %w", err)
	}
	file = filepath.Join(c.scratch, "overlay.json")
	return file, os.WriteFile(file, data, 0o666)
}
