package revision

import "testing"

// history returns a repository that is on the branch change:
//
//	base - fork - later   main
//	          \
//	           edit       change
func history(t *testing.T) fixture {
	f := newFixture(t, nil)
	f.commit("fork", nil)
	f.git("branch change")
	f.commit("later", nil)
	f.git("switch change")
	f.commit("edit", nil)
	return f
}

func TestMergeBase(t *testing.T) {
	const remote = "update-ref refs/remotes/origin/main main"
	for _, test := range []struct {
		name        string
		setUp       []string
		rev         string
		want, fails string // a commit's message, or part of an error
	}{
		{name: "a branch that has moved on", rev: "main", want: "fork"},
		{name: "an ancestor", rev: "main~2", want: "base"},
		{name: "HEAD", rev: "HEAD", want: "edit"},
		{name: "an annotated tag", setUp: []string{"tag -m release v1 main~2"}, rev: "v1", want: "base"},
		{name: "a merge in progress", setUp: []string{"merge --no-commit main"}, rev: "main", want: "later"},
		{name: "a branch that the remote has too", setUp: []string{remote}, rev: "main", want: "fork"},

		{name: "a tag with a branch's name", setUp: []string{"tag main"}, rev: "main~0", fails: "such as refs/heads/main or refs/tags/main"},
		{name: "a tag with a remote branch's name", setUp: []string{remote, "branch -D main", "tag main"}, rev: "main", fails: "refs/remotes/origin/main or refs/tags/main"},
		{name: "a tag with a full name", setUp: []string{"tag refs/heads/main"}, rev: "refs/heads/main", want: "fork"},

		{name: "a misspelling", rev: "mian", fails: `unknown revision "mian"; name a branch`},
		{name: "an option", rev: "--all", fails: `unknown revision "--all"`},
		{name: "a tree", rev: "main^{tree}", fails: "unknown revision"},
		{name: "a branch of the remote alone", setUp: []string{remote, "branch -D main"}, rev: "main", fails: `did you mean "origin/main"?`},
		{name: "no commit yet", setUp: []string{"switch --orphan new"}, rev: "main", fails: "no commit yet"},
		{name: "unrelated histories", setUp: []string{"switch --orphan new", "commit --allow-empty -m new"}, rev: "main", fails: "no commit in common"},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := history(t)
			f.git(test.setUp...)
			commit, err := repository{dir: f.dir}.mergeBase(t.Context(), test.rev)
			if test.fails != "" {
				f.fails(err, test.fails)
				return
			}
			f.must(err)
			f.same("the base", f.git("log -1 --format=%s "+commit), test.want)
		})
	}
}

func TestMergeBaseInShallowClone(t *testing.T) {
	f := history(t)
	f.git("clone --no-local --depth=1 --no-single-branch . ../shallow")
	for rev, want := range map[string]string{"origin/main": "lacks the commit where HEAD forked", "HEAD~": "in this shallow clone"} {
		_, err := repository{dir: f.path("../shallow")}.mergeBase(t.Context(), rev)
		f.fails(err, want)
		f.fails(err, "git fetch --unshallow")
	}
}

func TestAHooksVariablesAreIgnored(t *testing.T) {
	f, outer := newFixture(t, files{"a.go": "inner"}), newFixture(t, files{"b.go": "outer"})
	t.Setenv("GIT_DIR", outer.path(".git"))
	t.Setenv("GIT_WORK_TREE", outer.dir)
	t.Setenv("GIT_INDEX_FILE", outer.path(".git/index"))
	f.same("the copy", f.tree(f.fork().Root), files{"a.go": "inner"})
}
