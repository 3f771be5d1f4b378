package revision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A repository says how to run git.
type repository struct {
	dir string
	env []string // such as another index or work tree
}

// git returns what the command prints, without the last newline.
func (r repository) git(ctx context.Context, args ...string) (string, error) {
	stdout, _, err := r.run(ctx, nil, args...)
	return stdout, err
}

// list returns the items that a command prints with -z, given those of input.
func (r repository) list(ctx context.Context, input []string, args ...string) ([]string, error) {
	stdout, _, err := r.run(ctx, input, args...)
	return strings.FieldsFunc(stdout, func(r rune) bool { return r == 0 }), err
}

func (r repository) run(ctx context.Context, input []string, args ...string) (stdout, stderr string, err error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{
		"-c", "core.warnAmbiguousRefs=true",
		// Each of these could write below .git when an index is written.
		"-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c", "core.sparseCheckout=false", "-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)
	cmd.Dir = r.dir
	// In a git hook these name the outer repository, even for a submodule.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(v string) bool {
		name, _, _ := strings.Cut(v, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = slices.Concat(cmd.Env, []string{"GIT_LFS_SKIP_SMUDGE=1", "LC_ALL=C"}, r.env)
	var complaints strings.Builder
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(input, "\x00")), &complaints
	out, err := cmd.Output()
	if ctx.Err() != nil {
		return "", "", context.Cause(ctx)
	} else if err != nil {
		return "", "", fmt.Errorf("git %s: %s", args[0], cmp.Or(strings.TrimSpace(complaints.String()), err.Error()))
	}
	return strings.TrimSuffix(string(out), "\n"), complaints.String(), nil
}

// commit returns the hash of rev, or "" if there is no such commit.
func (r repository) commit(ctx context.Context, rev string) string {
	hash, _ := r.git(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	return hash
}

// resolve is like commit, but refuses a name that could mean two things. git would
// take the tag, and whoever can push one could choose the base of every review.
func (r repository) resolve(ctx context.Context, rev string) (string, error) {
	if _, err := r.git(ctx, "show-ref", "--verify", "--", rev); err == nil && strings.HasPrefix(rev, "refs/") {
		return r.commit(ctx, rev), nil // a full name comes before any other reading
	}
	hash, warnings, _ := r.run(ctx, nil, "rev-parse", "--verify", "--end-of-options", rev+"^{commit}")
	name := rev[:strings.IndexAny(rev+"~", "~^")] // main, of main~2
	var meanings []string
	for _, prefix := range []string{"refs/heads/", "refs/remotes/", "refs/remotes/origin/", "refs/tags/"} {
		if r.commit(ctx, prefix+name) != "" {
			meanings = append(meanings, prefix+name)
		}
	}
	// git does not warn if the branch exists only at the remote, as it does in CI.
	shadowsRemote := slices.Contains(meanings, "refs/tags/"+name) && slices.Contains(meanings, "refs/remotes/origin/"+name)
	if strings.Contains(warnings, "is ambiguous") || shadowsRemote {
		return "", fmt.Errorf("the revision %q is ambiguous; give its full name, such as %s", rev, cmp.Or(strings.Join(meanings, " or "), "refs/heads/main"))
	}
	return hash, nil
}

func (r repository) mergeBase(ctx context.Context, rev string) (string, error) {
	shallow, err := r.git(ctx, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return "", err
	}
	const deepen = "run git fetch --unshallow, or give actions/checkout fetch-depth: 0"
	commit, err := r.resolve(ctx, rev)
	switch {
	case err != nil:
		return "", err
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
	merging, err := r.merging(ctx)
	if err != nil {
		return "", err
	}
	// Given more commits than two, git takes the first against a merge of the others.
	base, err := r.git(ctx, append([]string{"merge-base", commit, "HEAD"}, merging...)...)
	switch {
	case err == nil || ctx.Err() != nil:
		return base, err
	case shallow == "true":
		return "", fmt.Errorf("this shallow clone lacks the commit where HEAD forked from %q; %s", rev, deepen)
	}
	return "", fmt.Errorf("HEAD and %q have no commit in common; name the branch that this one forked from", rev)
}

// merging returns the commits that a merge in progress has brought into the working tree.
func (r repository) merging(ctx context.Context) ([]string, error) {
	file, err := r.git(ctx, "rev-parse", "--git-path", "MERGE_HEAD")
	if err != nil {
		return nil, err
	}
	data, err := os.ReadFile(project.Absolute(r.dir, file))
	if errors.Is(err, os.ErrNotExist) {
		return nil, nil
	}
	return strings.Fields(string(data)), err
}
