package revision

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// An entry is a file in git's index.
type entry struct {
	hash        string
	isSubmodule bool
	isSparse    bool // it has the skip-worktree bit
}

// index returns the entries by path.
func (r repository) index(ctx context.Context) (map[string]entry, error) {
	lines, err := r.list(ctx, nil, "ls-files", "--stage", "-t", "-z")
	entries := make(map[string]entry)
	for _, line := range lines { // as in "H 100644 <hash> 0\t<path>"
		head, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head)
		entries[name] = entry{hash: fields[2], isSubmodule: fields[1] == "160000", isSparse: fields[0] == "S"}
	}
	return entries, err
}

// export writes the files of a commit to dir, with those of its submodules. git
// archive would leave out what is marked export-ignore.
func (c *Copy) export(ctx context.Context, repo repository, commit, dir string) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	gitDir, err := repo.git(ctx, "rev-parse", "--absolute-git-dir")
	if err != nil {
		return err
	}
	base := repository{dir, []string{"GIT_DIR=" + gitDir, "GIT_WORK_TREE=" + dir, "GIT_INDEX_FILE=" + filepath.Join(c.scratch, "index")}}
	if _, err := base.git(ctx, "read-tree", commit); err != nil {
		return err
	}
	then, err := base.index(ctx)
	if err != nil {
		return err
	}
	var now map[string]entry
	isCheckedOut := repo.env == nil
	if isCheckedOut {
		if now, err = repo.index(ctx); err != nil {
			return err
		}
	}
	if _, err := base.list(ctx, c.sparse(repo.dir, then, now), "update-index", "--force-remove", "-z", "--stdin"); err != nil {
		return err
	}
	if err := base.prefetch(ctx); err != nil {
		return err
	}
	if _, err := base.git(ctx, "checkout-index", "--all"); err != nil {
		return err
	}
	if isCheckedOut {
		if err := c.borrow(ctx, repo, base); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(then)) {
		// One that the working tree has not checked out is empty in both.
		if !then[name].isSubmodule || now[name].isSubmodule && !isRepository(filepath.Join(repo.dir, name)) {
			continue
		}
		place := filepath.Join(dir, name)
		candidates := submodules(ctx, repo, base, gitDir, name, now)
		if i := slices.IndexFunc(candidates, func(sub repository) bool { return sub.commit(ctx, then[name].hash) != "" }); i < 0 {
			c.Unfetched = append(c.Unfetched, c.unmirror(place))
		} else if err := c.export(ctx, candidates[i], then[name].hash, place); err != nil {
			return err
		}
	}
	return nil
}

func isRepository(dir string) bool { return project.Repository(dir) == dir }

// submodules returns the repositories that may hold the submodule which the base has
// at the given path. The change may have moved it, or removed it.
func submodules(ctx context.Context, repo, base repository, gitDir, name string, now map[string]entry) (all []repository) {
	for _, other := range append([]string{name}, slices.Sorted(maps.Keys(now))...) {
		if dir := filepath.Join(repo.dir, other); now[other].isSubmodule && isRepository(dir) {
			all = append(all, repository{dir: dir})
		}
	}
	// git keeps a submodule that was removed, under its name in .gitmodules.
	paths, _ := base.list(ctx, nil, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`) // it fails if there are none
	for _, item := range paths {
		if key, ok := strings.CutSuffix(item, ".path\n"+name); ok {
			kept := filepath.Join(gitDir, "modules", strings.TrimPrefix(key, "submodule."))
			all = append(all, repository{base.dir, []string{"GIT_DIR=" + kept, "GIT_WORK_TREE=" + base.dir}})
		}
	}
	return all
}

// sparse returns the files of the base that a sparse checkout in dir would leave out.
// With them in the base alone, their findings would seem mended.
func (c *Copy) sparse(dir string, then, now map[string]entry) (names []string) {
	absent := make(map[string]bool) // files, and the directories that went with them
	for name, e := range now {
		for p := name; e.isSparse && !absent[p] && !project.Exists(filepath.Join(dir, p)); p = path.Dir(p) {
			absent[p] = true
		}
		if absent[name] && e.hash != then[name].hash && isSource(name) {
			c.Unseen = append(c.Unseen, filepath.Join(dir, name))
		}
	}
	slices.Sort(c.Unseen)
	for name := range then {
		for p := name; p != "."; p = path.Dir(p) {
			if absent[p] {
				names = append(names, name)
				break
			}
		}
	}
	return names
}

func isSource(name string) bool {
	return strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go")
}

// prefetch has a partial clone fetch the files of the index in one request, which
// it does for a diff. For checkout-index it would make a request for each.
func (r repository) prefetch(ctx context.Context) error {
	promisors, _ := r.git(ctx, "config", "--get-regexp", `^(remote\..*\.promisor|extensions\.partialclone)$`) // it fails if there are none
	if promisors == "" {
		return nil
	}
	empty, err := r.git(ctx, "hash-object", "-t", "tree", "--stdin")
	if err == nil {
		_, err = r.git(ctx, "diff-index", "--cached", "--shortstat", empty)
	}
	return err
}

// borrow gives the base the files that the go command reads and that git ignores.
// The base must ignore them too, or a change could bring its own along.
func (c *Copy) borrow(ctx context.Context, repo, base repository) error {
	names, err := repo.list(ctx, nil, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--",
		"*.go", "*go.mod", "*go.sum", "*go.work", "*go.work.sum",
		// These hold other people's code; the last is a module cache.
		":(exclude,glob)**/vendor/**", ":(exclude,glob)**/node_modules/**", ":(exclude,glob)**/*@v*/**")
	if err != nil || len(names) == 0 {
		return err
	}
	names, _ = base.list(ctx, names, "check-ignore", "-z", "--stdin", "--no-index") // it fails if there are none
	for _, name := range names {
		file := c.unmirror(filepath.Join(base.dir, name))
		if project.Exists(c.mirror(file)) || strings.HasSuffix(name, "_test.go") || !project.Exists(file) {
			continue
		}
		if err := c.Adopt(file); err != nil {
			return err
		}
		if isSource(name) {
			c.Borrowed = append(c.Borrowed, file)
		}
	}
	return nil
}
