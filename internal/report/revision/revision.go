// Package revision copies a past state of a git repository to a temporary
// directory. It changes nothing in the repository: no worktree, index or ref.
//
// The copy must build as the commit would in the place of the working tree, and
// must take nothing from the working tree that the change may have touched. So
// paths that lead out of the repository, or back into it, are redirected.
package revision

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Copy holds the files of one commit.
type Copy struct {
	Commit string
	Root   string // of the copy
	Origin string // the root of the working tree
	// Env holds the variables, as "NAME=value", with which the go command must run in the copy.
	Env []string

	// These hold paths of the working tree.

	// Borrowed lists the Go files that git ignores, such as generated ones. No commit
	// has them, so the copy has those of the working tree.
	Borrowed []string
	// Unseen lists the Go files that are new or edited, and that a sparse checkout
	// leaves out. The copy lacks all that the checkout does.
	Unseen []string
	// Unfetched lists the submodules that lack the base's commit, and are empty in the copy.
	Unfetched []string

	// scratch mirrors the root of the file system, so that the copy can have the
	// same surroundings as the working tree, such as a go.work above it.
	scratch string
}

// ForkPoint copies the commit at which the working tree around dir forked from
// rev. dir must have no symbolic links. The caller must remove the copy.
func ForkPoint(ctx context.Context, dir, rev string) (*Copy, error) {
	c := &Copy{Origin: project.Repository(dir)}
	if c.Origin == "" {
		return nil, fmt.Errorf("%s is in no git repository, so there is no change to review; run adaptlint alone to check it", dir)
	}
	repo := repository{dir: c.Origin}
	var err error
	if c.Commit, err = repo.mergeBase(ctx, rev); err != nil {
		return nil, err
	}
	if c.scratch, err = os.MkdirTemp("", "adaptlint-review-"); err != nil {
		return nil, err
	}
	if err := c.fill(ctx, repo, dir); err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

func (c *Copy) fill(ctx context.Context, repo repository, dir string) error {
	scratch, err := filepath.EvalSymlinks(c.scratch)
	if err != nil {
		return err
	}
	c.scratch = scratch
	c.Root = c.mirror(c.Origin)
	if err := c.export(ctx, repo, c.Commit, c.Root); err != nil {
		return err
	}
	// Paths and settings go by the root of the repository, which this marks.
	if err := os.Mkdir(filepath.Join(c.Root, ".git"), 0o777); err != nil {
		return err
	}
	return c.redirect(ctx, dir)
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.scratch) }

// mirror returns the place below scratch of any absolute path.
func (c *Copy) mirror(path string) string {
	return filepath.Join(c.scratch, "root", path[len(filepath.VolumeName(path)):])
}

// unmirror is the inverse of mirror. It returns any other path as it is.
func (c *Copy) unmirror(path string) string {
	if rel, ok := project.Below(filepath.Join(c.scratch, "root"), path); ok {
		return filepath.Join(filepath.VolumeName(c.Origin)+string(filepath.Separator), rel)
	}
	return path
}

// Path returns the place in the copy of an absolute path in the working tree, by
// whatever links it leads there. A path outside the repository stands for itself.
func (c *Copy) Path(path string) string {
	path = c.unmirror(path)
	// Links inside the repository are not followed: the base has its own.
	for _, dir := range slices.Backward(slices.Collect(project.Ancestors(path))) {
		resolved, err := filepath.EvalSymlinks(dir)
		if _, inside := project.Below(c.Origin, resolved); err == nil && inside {
			rest, _ := project.Below(dir, path)
			return c.mirror(filepath.Join(resolved, rest))
		}
	}
	return path
}

// Verify fails if one of the files that a check of the copy read is in the working
// tree. The base would then have the change's faults, and none would seem new.
func (c *Copy) Verify(files []string) error {
	for _, file := range files {
		resolved, err := filepath.EvalSymlinks(file)
		if err != nil {
			return err
		}
		_, inCopy := project.Below(c.scratch, resolved)
		if _, inTree := project.Below(c.Origin, resolved); inTree && !inCopy {
			return fmt.Errorf("the base would be built with %s of the working tree, by way of a path from outside the repository", resolved)
		}
	}
	return nil
}

// Borrow sets which Go files of the working tree the copy has.
func (c *Copy) Borrow(files []string) error {
	for _, file := range c.Borrowed {
		if err := os.Remove(c.mirror(file)); err != nil {
			return err
		}
	}
	c.Borrowed = files
	for _, file := range files {
		if err := c.Adopt(file); err != nil {
			return err
		}
	}
	return nil
}

// Adopt makes the copy's version of a file that of the working tree, which may have none.
func (c *Copy) Adopt(file string) error {
	// Through a link in the copy, the write could reach the user's own files.
	for dir := range project.Ancestors(filepath.Dir(c.mirror(file))) {
		if info, err := os.Lstat(dir); err == nil && info.Mode().Type() == os.ModeSymlink {
			return fmt.Errorf("cannot give the base %s, as it has a link in the place of %s", file, c.unmirror(dir))
		}
	}
	if err := os.RemoveAll(c.mirror(file)); err != nil {
		return err
	}
	data, err := os.ReadFile(file)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(c.mirror(file)), 0o777); err != nil {
		return err
	}
	return os.WriteFile(c.mirror(file), data, 0o666)
}
