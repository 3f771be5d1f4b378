package revision

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// abridge puts $COPY, $REPO and $OUTSIDE in the place of the roots of the copy, the
// working tree and its parent.
func (f fixture) abridge(c *Copy, text string) string {
	text = strings.NewReplacer(c.Root, "$COPY", f.dir, "$REPO", filepath.Dir(f.dir), "$OUTSIDE").Replace(text)
	return filepath.ToSlash(text)
}

func TestModulesAreRedirected(t *testing.T) {
	const mod = "module m\n\nreplace dep => "
	for _, test := range []struct {
		name, file, text string
		more             files
		want             string
	}{
		{name: "a relative path inside", file: "go.mod", text: mod + "./dep", want: mod + "./dep"},
		{name: "an absolute path inside", file: "go.mod", text: mod + "$REPO/dep", want: mod + "$COPY/dep"},
		{name: "a relative path outside", file: "app/go.mod", text: mod + "../../dep", want: mod + "$OUTSIDE/dep"},
		{name: "another module", file: "go.mod", text: mod + "example.com/fork v1.0.0", want: mod + "example.com/fork v1.0.0"},
		{name: "vendored", file: "go.mod", text: mod + "../dep", more: files{"vendor/modules.txt": ""}, want: mod + "../dep"},
		{name: "malformed", file: "go.mod", text: mod + "../dep\nnonsense", want: mod + "../dep\nnonsense"},
		{name: "a workspace that only replaces", file: "go.work", text: "replace dep => $REPO/dep", want: "replace dep => $COPY/dep"},
		{
			name: "a workspace", file: "go.work", text: "use (\n$REPO/app\n../dep\n./missing\n)",
			more: files{"app/go.mod": "module app", "../dep/go.mod": "module dep"},
			want: "use (\n\t$COPY/app\n\t$OUTSIDE/dep\n)",
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			f := newFixture(t, test.more)
			f.commit("module", files{test.file: test.text})
			c := f.fork()
			f.same(test.file, f.abridge(c, strings.TrimSpace(f.read(filepath.Join(c.Root, test.file)))), test.want)
		})
	}
}

func TestLinksAreRedirected(t *testing.T) {
	f := newFixture(t, files{"a.go": "old", "../beside.go": "beside"})
	f.link("../alias", "repo")
	links := map[string]struct{ target, want string }{
		"relative": {"a.go", "old"},
		"absolute": {f.path("a.go"), "old"},
		"outside":  {"../beside.go", "beside"},
		"back":     {"../alias/a.go", "old"},
	}
	for name, link := range links {
		f.link(name, link.target)
	}
	f.commit("links", nil)
	f.write(files{"a.go": "new"})
	c := f.fork()
	for name, link := range links {
		f.same(name, f.read(filepath.Join(c.Root, name)), link.want)
	}
}

func TestSurroundingsAreCopied(t *testing.T) {
	const work = "use $REPO\n\nuse $REPO/added\n"
	f := newFixture(t, files{"go.mod": "module m"})
	f.write(files{"added/go.mod": "module added", "../.adaptlint.yml": "locked: [nocreds]", "../go.work": work, "../else/my.work": work, "own.work": work})
	c := f.fork()
	f.same("the settings above", f.read(filepath.Join(c.Root, "../.adaptlint.yml")), "locked: [nocreds]")
	f.same("the workspace above", f.abridge(c, f.read(filepath.Join(c.Root, "../go.work"))), "use $COPY\n")

	for _, name := range []string{"../else/my.work", "own.work"} {
		t.Setenv("GOWORK", f.path(name))
		before := f.read(f.path(name))
		c := f.fork()
		f.same("Env", c.Env, []string{"GOWORK=" + filepath.Join(c.Root, name)})
		f.same(name, f.abridge(c, f.read(filepath.Join(c.Root, name))), "use $COPY\n")
		f.same("the user's own "+name, f.read(f.path(name)), before)
	}
}

// flag returns the value of a flag in the GOFLAGS of the copy.
func flag(c *Copy, name string) string {
	return project.Flag(strings.TrimPrefix(strings.Join(c.Env, ""), "GOFLAGS="), name)
}

func TestModfileIsRedirected(t *testing.T) {
	const mod = "module m\n\nreplace dep => "
	f := newFixture(t, files{"tools.mod": mod + "$REPO/dep\n", "../own.mod": mod + "$REPO/dep\n"})
	for name, want := range map[string]struct{ file, text string }{
		"tools.mod":  {"$COPY/tools.mod", mod + "$COPY/dep\n"},
		"../own.mod": {"$OUTSIDE/own.mod", mod + "$REPO/dep\n"}, // the user's own is not edited
	} {
		t.Setenv("GOFLAGS", "-tags=extra -modfile="+name)
		c := f.fork()
		f.same("-tags", flag(c, "tags"), "extra")
		f.same("-modfile", f.abridge(c, flag(c, "modfile")), want.file)
		f.same(name, f.abridge(c, f.read(flag(c, "modfile"))), want.text)
	}
}

func TestOverlayIsRedirected(t *testing.T) {
	const overlay = `{"Replace": {"a.go": "old.txt", "b.go": "new.txt", "c.go": "../buffer.txt", "d.go": "", "../dep.go": "../buffer.txt"}}`
	f := newFixture(t, files{"committed.json": overlay, "old.txt": ""})
	f.write(files{"committed.json": "{}", "unsaved.json": overlay, "new.txt": "", "../buffer.txt": ""})
	for name, want := range map[string]map[string]string{
		"committed.json": {"$COPY/a.go": "$COPY/old.txt", "$COPY/c.go": "$OUTSIDE/buffer.txt", "$COPY/d.go": "", "$OUTSIDE/dep.go": "$OUTSIDE/buffer.txt"},
		"unsaved.json":   {"$COPY/a.go": "$COPY/old.txt", "$OUTSIDE/dep.go": "$OUTSIDE/buffer.txt"},
	} {
		t.Setenv("GOFLAGS", "-overlay="+name)
		c := f.fork()
		inBase, err := project.ReadOverlay(c.Root, flag(c, "overlay"))
		f.must(err)
		got := map[string]string{}
		for file, standIn := range inBase.Replace {
			got[f.abridge(c, file)] = f.abridge(c, standIn)
		}
		f.same(name, got, want)
	}
}
