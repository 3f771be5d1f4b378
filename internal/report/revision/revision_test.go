package revision

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestFailureLeavesNothing(t *testing.T) {
	f, temp := newFixture(t, files{"a.go": ""}), t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("GOFLAGS", "-overlay=missing.json") // which is read once the files are there
	_, err := ForkPoint(t.Context(), f.dir, "main")
	f.fails(err, "-overlay in GOFLAGS")
	f.same("the temporary directory", f.tree(temp), files{})
}

func TestInterruptIsNotBlamedOnGit(t *testing.T) {
	f := newFixture(t, nil)
	ctx, cancel := context.WithCancelCause(t.Context())
	cancel(errors.New("interrupted"))
	_, err := ForkPoint(ctx, f.dir, "main")
	f.fails(err, "interrupted")
}

func TestPath(t *testing.T) {
	f := newFixture(t, files{"dep/a.go": ""})
	f.link("../alias", "repo/dep")
	f.link("inner", "dep")
	c := f.fork()
	for path, want := range map[string]string{
		f.dir:                   "$COPY",
		f.path("not/there.go"):  "$COPY/not/there.go",
		f.path("../alias/a.go"): "$COPY/dep/a.go",
		f.path("inner/a.go"):    "$COPY/inner/a.go", // the base may have another link there
		f.path("../other/a.go"): "$OUTSIDE/other/a.go",
		c.Root:                  "$COPY",
	} {
		f.same(path, f.abridge(c, c.Path(path)), want)
	}
	f.same("a sibling whose name starts alike", c.Path(f.dir+"2"), f.dir+"2")
}

func TestVerify(t *testing.T) {
	f := newFixture(t, files{"a.go": "", "../beside.go": "", "tmp/keep": ""})
	f.link("../back.go", "repo/a.go")
	t.Setenv("TMPDIR", f.path("tmp")) // so the copy is itself in the working tree
	c := f.fork()
	harmless := []string{filepath.Join(c.Root, "a.go"), f.path("../beside.go")}
	f.must(c.Verify(harmless))
	for _, name := range []string{"a.go", "../back.go"} {
		f.fails(c.Verify(append(harmless, f.path(name))), "would be built with "+f.path("a.go"))
	}
}

func TestAdopt(t *testing.T) {
	f := newFixture(t, files{"edited": "old", "gone": "old", "../own/file": "the user's"})
	f.link("dir", "../own")
	f.link("link", "../own/file")
	f.commit("links", nil)
	c := f.fork()
	f.git("rm gone dir link")
	f.write(files{"edited": "new", "deep/added": "new", "dir/file": "new", "link": "new"})

	for _, name := range []string{"edited", "gone", "deep/added", "link"} {
		f.must(c.Adopt(f.path(name)))
	}
	f.fails(c.Adopt(f.path("dir/file")), "has a link in the place of "+f.path("dir"))
	f.same("what the base's links lead to", f.read(f.path("../own/file")), "the user's")
	f.must(os.Remove(filepath.Join(c.Root, "dir")))
	f.same("the copy", f.tree(c.Root), files{"edited": "new", "deep/added": "new", "link": "new"})
}
