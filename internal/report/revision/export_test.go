package revision

import (
	"os"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

func TestCopyIsTheCommit(t *testing.T) {
	base := files{".gitattributes": "hidden export-ignore\n", "hidden/a.go": "old", "edited.go": "old", "gone.go": "old", "naïve name.go": "old"}
	f := newFixture(t, base)
	f.git("switch -c change", "rm gone.go")
	f.commit("change", files{"edited.go": "committed", "added.go": "new"})
	f.write(files{"edited.go": "not committed", "untracked.go": "new"})
	before := f.tree(f.dir)

	c := f.fork()
	f.same("the commit", c.Commit, f.git("rev-parse main"))
	f.same("the copy", f.tree(c.Root), base)
	f.same("the repository, with .git", f.tree(f.dir), before)
	f.must(c.Remove())
	f.same("whether the copy is left", project.Exists(c.scratch), false)
}

func TestIgnoredFilesAreBorrowed(t *testing.T) {
	const ignored = "*.pb.go\ngen/\nvendor/\ngo.work.sum\n"
	f := newFixture(t, files{".gitignore": ignored})
	f.write(files{"tracked.pb.go": "old"})
	f.git("add --force tracked.pb.go", "commit -m generated", "rm --cached tracked.pb.go")
	f.write(files{
		"a.pb.go": "generated", "go.work.sum": "sums",
		"tracked.pb.go": "the base has its own",
		".gitignore":    ignored + "smuggled.go\n", "smuggled.go": "only the change ignores it",
		"gen/a_test.go": "a test", "gen/notes.txt": "not Go", "vendor/v/v.go": "a dependency", "gen/m@v1.0.0/m.go": "a module cache",
	})
	c := f.fork()
	want := files{".gitignore": ignored, "tracked.pb.go": "old", "a.pb.go": "generated", "go.work.sum": "sums"}
	f.same("the copy", f.tree(c.Root), want)
	f.same("Borrowed", c.Borrowed, []string{f.path("a.pb.go")})

	f.must(c.Borrow(nil))
	f.same("whether a.pb.go stays when it is given back", project.Exists(c.Path(f.path("a.pb.go"))), false)
	f.must(c.Borrow([]string{f.path("a.pb.go")}))
	f.same("the copy after borrowing again", f.tree(c.Root), want)
}

func TestSparseCheckout(t *testing.T) {
	f := newFixture(t, files{"in/a.go": "old", "out/same.go": "old", "out/edited.go": "old", "out/gone.go": "old"})
	f.git("switch -c change", "rm out/gone.go")
	f.commit("change", files{"out/edited.go": "new", "out/added.go": "new", "out/a_test.go": "new", "out/notes.txt": "new"})
	f.git("sparse-checkout set in")
	c := f.fork()
	f.same("the copy", f.tree(c.Root), files{"in/a.go": "old"})
	f.same("Unseen", c.Unseen, []string{f.path("out/added.go"), f.path("out/edited.go")})
}

func TestSubmodules(t *testing.T) {
	for _, test := range []struct {
		name      string
		change    func(f fixture)
		want      files
		unfetched bool
	}{
		{"updated", func(f fixture) { fixture{f.T, f.path("lib")}.commit("update", files{"lib.go": "new"}) }, files{"lib.go": "old"}, false},
		{"moved", func(f fixture) { f.git("mv lib moved") }, files{"lib.go": "old"}, false},
		{"removed", func(f fixture) { f.git("rm lib") }, files{"lib.go": "old"}, false},
		{"not checked out", func(f fixture) { f.git("submodule deinit lib") }, files{}, false},
		{"removed and never fetched", func(f fixture) {
			f.git("rm lib")
			f.must(os.RemoveAll(f.path(".git/modules")))
		}, files{}, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newFixture(t, nil)
			f.git("init ../lib")
			fixture{t, f.path("../lib")}.commit("lib", files{"lib.go": "old"})
			f.git("submodule add ../lib", "commit -m submodule")
			test.change(f)

			c := f.fork()
			f.same("lib in the copy", f.tree(c.Path(f.path("lib"))), test.want)
			var want []string
			if test.unfetched {
				want = []string{f.path("lib")}
			}
			f.same("Unfetched", c.Unfetched, want)
		})
	}
}
