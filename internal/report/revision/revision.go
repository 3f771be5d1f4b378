// Package revision copies a past state of a git repository to a temporary
// directory. It writes nothing to the repository: no worktree, index or ref.
package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Copy holds the files of one commit.
type Copy struct {
	Commit string
	Root   string // of the copy
	Origin string // the root of the working tree

	scratch string
}

// ForkPoint copies the commit at which the working tree around dir forked from
// rev. The caller must remove the copy.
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
	c.Root, repo.index = filepath.Join(c.scratch, "tree"), filepath.Join(c.scratch, "index")
	if err = repo.export(ctx, c.Commit, c.Root); err == nil {
		// Paths and settings go by the root of the repository, which this marks.
		err = os.Mkdir(filepath.Join(c.Root, ".git"), 0o777)
	}
	if err != nil {
		return nil, errors.Join(err, c.Remove())
	}
	return c, nil
}

// Remove deletes the copy.
func (c *Copy) Remove() error { return os.RemoveAll(c.scratch) }

// Path returns the place in the copy of an absolute path in the working tree. A
// path outside that stands for itself.
func (c *Copy) Path(path string) string {
	if rel, err := filepath.Rel(c.Origin, path); err == nil && filepath.IsLocal(rel) {
		return filepath.Join(c.Root, rel)
	}
	return path
}

type repository struct {
	dir   string
	index string // a file to use in place of the repository's own
}

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	// Each of these could write below .git when an index is written.
	quiet := []string{"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false", "-c", "core.hooksPath=" + os.DevNull}
	cmd := exec.CommandContext(ctx, "git", append(quiet, args...)...)
	cmd.Dir = r.dir
	// In a git hook these name the outer repository, even for a submodule.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		return strings.HasPrefix(v, "GIT_DIR=") || strings.HasPrefix(v, "GIT_WORK_TREE=")
	})
	cmd.Env = append(cmd.Env, "GIT_LFS_SKIP_SMUDGE=1")
	if r.index != "" {
		cmd.Env = append(cmd.Env, "GIT_INDEX_FILE="+r.index)
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	} else if err != nil {
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}

// commit returns the hash of rev, or "" if there is no such commit.
func (r repository) commit(ctx context.Context, rev string) string {
	hash, _ := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	return hash
}

func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	shallow, err := r.git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	const deepen = "run git fetch --unshallow, or give actions/checkout fetch-depth: 0"
	commit := r.commit(ctx, rev)
	switch {
	case commit != "":
	case r.commit(ctx, "origin/"+rev) != "":
		return "", fmt.Errorf("unknown revision %q; did you mean %q?", rev, "origin/"+rev)
	case shallow == "true":
		return "", fmt.Errorf("unknown revision %q in this shallow clone; fetch it with its history: %s", rev, deepen)
	default:
		return "", fmt.Errorf("unknown revision %q; name a branch, tag or commit, and git fetch it if it is not here yet", rev)
	}
	if r.commit(ctx, "HEAD") == "" {
		return "", errors.New("this branch has no commit yet; run adaptlint alone to check it")
	}
	base, err := r.git(ctx, "merge-base", commit, "HEAD")
	switch {
	case err == nil || ctx.Err() != nil:
		return base, err
	case shallow == "true":
		return "", fmt.Errorf("this shallow clone lacks the commit where HEAD forked from %q; %s", rev, deepen)
	}
	return "", fmt.Errorf("HEAD and %q have no commit in common; name the branch that this one forked from", rev)
}

// export writes the files of a commit to dir, with those of the submodules that
// are checked out. git archive would leave out what is marked export-ignore.
func (r repository) export(ctx context.Context, commit, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	if _, err := r.git(ctx, "read-tree", commit); err != nil {
		return err
	}
	if _, err := r.git(ctx, "checkout-index", "--all", "--prefix="+filepath.ToSlash(dir)+"/"); err != nil {
		return err
	}
	entries, err := r.git(ctx, "ls-files", "--stage", "-z")
	if err != nil {
		return err
	}
	for entry := range strings.SplitSeq(entries, "\x00") { // mode, hash, stage, a tab and the path
		rest, isSubmodule := strings.CutPrefix(entry, "160000 ")
		hash, path, _ := strings.Cut(rest, " 0\t")
		sub := repository{filepath.Join(r.dir, path), r.index}
		if isSubmodule && project.Repository(sub.dir) == sub.dir {
			if err := sub.export(ctx, hash, filepath.Join(dir, path)); err != nil {
				return fmt.Errorf("submodule %s: %w; run git fetch there", path, err)
			}
		}
	}
	return nil
}
