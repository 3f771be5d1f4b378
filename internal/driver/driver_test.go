package driver_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// adapter returns a package with one adapter, which starts with the statement.
func adapter(statement string) string {
	return `package p

type ToolHandle struct {
	Slug string
	Tags []string
}

type Tool struct{ Name string }

func ToHostTool(h *ToolHandle) *Tool {
	` + statement + `
	return &Tool{Name: h.Slug}
}
`
}

func goMod(path string) string { return "module " + path + "\n\ngo 1.26\n" }

// checkout writes the files of a txtar archive to a new repository.
func checkout(t *testing.T, archive string) string {
	t.Helper()
	t.Setenv("GOWORK", "")
	files, err := txtar.FS(txtar.Parse([]byte("-- .git/HEAD --\n" + archive)))
	if err != nil {
		t.Fatal(err)
	}
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.CopyFS(dir, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func mustRun(t *testing.T, opts driver.Options) *driver.Outcome {
	t.Helper()
	outcome, err := driver.Run(opts)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

// digest lists a run's findings and what it left unchecked.
func digest(run *result.Run) (lines []string) {
	rel := func(name string) string {
		return filepath.ToSlash(strings.TrimPrefix(name, run.Dir+string(filepath.Separator)))
	}
	for _, f := range run.Findings {
		lines = append(lines, fmt.Sprintf("%s:%d %s", rel(f.File), f.Line, f.Analyzer))
	}
	for _, dir := range run.Unchecked.NestedModules {
		lines = append(lines, "nested "+rel(dir))
	}
	for _, file := range run.Unchecked.OtherBuilds {
		lines = append(lines, "other build "+rel(file))
	}
	for _, failure := range run.Unchecked.Failed {
		lines = append(lines, "failed "+failure.Package)
	}
	return lines
}

func wantDigest(t *testing.T, run *result.Run, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, digest(run)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, opts driver.Options, want string) {
	t.Helper()
	if _, err := driver.Run(opts); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want %s", err, want)
	}
}

var nested = `
-- x/one/go.mod --
` + goMod("example.com/one") + `-- x/one/p.go --
` + adapter("h.Tags = nil //adaptlint:ignore nomutate it is a copy") + `-- x/one/two/go.mod --
` + goMod("example.com/two") + `-- x/one/two/.adaptlint.yml --
min-adapters: 2
locked: [purity]
-- x/one/two/p.go --
` + adapter("h.Tags = nil") + `-- empty/go.mod --
` + goMod("example.com/empty") + `-- testdata/go.mod --
` + goMod("example.com/ignored") + `-- testdata/p.go --
` + adapter("h.Tags = nil")

func TestNestedModules(t *testing.T) {
	root := "-- go.mod --\n" + goMod("example.com/root") + "-- p/p.go --\n" + adapter("")
	dir := checkout(t, root+"-- .adaptlint.yml --\nlocked: [nomutate]\n"+nested)
	for _, pattern := range []string{"./...", "example.com/root/..."} {
		wantDigest(t, mustRun(t, driver.Options{Dir: dir, Patterns: []string{pattern}}).Run, "nested x/one", "nested x/one/two")
	}
	wantDigest(t, mustRun(t, driver.Options{Dir: dir, Patterns: []string{"./p/..."}}).Run)

	all := mustRun(t, driver.Options{Dir: dir, AllModules: true})
	wantDigest(t, all.Run, "x/one/p.go:11 nomutate", "x/one/p.go:11 directives", "x/one/two/p.go:11 nomutate")
	if all.Run.Packages != 3 || !slices.Equal(all.Config.Locked, []string{"nomutate", "purity"}) {
		t.Errorf("got %d packages, and the locks %v", all.Run.Packages, all.Config.Locked)
	}
	want := []result.Shortfall{{File: filepath.Join(dir, "x/one/two/.adaptlint.yml"), Found: 1, Want: 2}}
	if diff := cmp.Diff(want, all.Shortfalls); diff != "" {
		t.Errorf("shortfalls (-want +got):\n%s", diff)
	}
	wantError(t, driver.Options{Dir: dir, AllModules: true, Patterns: []string{"./p"}}, "trees of directories")
}

func TestAllModulesWithoutARoot(t *testing.T) {
	for name, extra := range map[string]string{"alone": "", "a workspace of one": "-- go.work --\ngo 1.26\n\nuse ./x/one\n"} {
		t.Run(name, func(t *testing.T) {
			run := mustRun(t, driver.Options{Dir: checkout(t, nested+extra), AllModules: true}).Run
			wantDigest(t, run, "x/one/two/p.go:11 nomutate")
			if run.Packages != 2 {
				t.Errorf("got %d packages, want 2", run.Packages)
			}
		})
	}
}

func TestKeepGoing(t *testing.T) {
	dir := checkout(t, "-- go.mod --\n"+goMod("example.com/m")+"-- good/p.go --\n"+adapter("h.Tags = nil")+`
-- body/p.go --
package p

func f() int { return "one" }
-- user/p.go --
package p

import _ "example.com/m/body"
-- missing/p.go --
package p

import _ "example.com/m/nowhere"
-- cycle/a/p.go --
package p

import _ "example.com/m/cycle/b"
-- cycle/b/p.go --
package p

import _ "example.com/m/cycle/a"
-- damaged/go.mod --
modul example.com/damaged
-- damaged/p.go --
package p
`)
	wantError(t, driver.Options{Dir: dir}, "example.com/m/body does not compile")
	wantError(t, driver.Options{Dir: dir, Patterns: []string{"./user"}}, "example.com/m/body does not compile")
	wantError(t, driver.Options{Dir: dir, AllModules: true, Patterns: []string{"./damaged/..."}}, "./damaged/...: ")

	run := mustRun(t, driver.Options{Dir: dir, KeepGoing: true, AllModules: true}).Run
	wantDigest(t, run, "good/p.go:11 nomutate", "failed ./damaged/...", "failed example.com/m/body",
		"failed example.com/m/cycle/a", "failed example.com/m/cycle/b", "failed example.com/m/missing", "failed example.com/m/user")
	if last := run.Unchecked.Failed[5]; run.Packages != 1 || !strings.Contains(last.Reason, "example.com/m/body does not compile") {
		t.Errorf("got %d packages, and the failure %v", run.Packages, last)
	}
}

func TestBuilds(t *testing.T) {
	waived := strings.Replace(adapter("h.Tags = nil\n\tprepare()\n\tsettle(h)"), "func ", "//adaptlint:ignore nocreds the keychain is the host's\nfunc ", 1)
	dir := checkout(t, "-- go.mod --\n"+goMod("example.com/m")+"-- p/p.go --\n"+waived+`
-- p/p_linux.go --
package p

func prepare() {}
-- p/p_darwin.go --
package p

import "os"

func prepare() { os.Getenv("TOKEN") }
-- p/plain.go --
//go:build !slow

package p

func settle(*ToolHandle) {}
-- p/slow.go --
//go:build slow

package p

import "time"

func settle(*ToolHandle) { time.Sleep(1) }
-- p/p_windows_test.go --
package p
-- p/gen.go --
//go:build ignore

package main
-- mac/p_darwin.go --
package p
`)
	with := func(builds ...string) driver.Options {
		return driver.Options{Dir: dir, Config: &config.Config{Builds: builds}}
	}
	wantDigest(t, mustRun(t, with("linux/amd64")).Run,
		"p/p.go:10 directives", "p/p.go:12 nomutate", "other build p/p_darwin.go", "other build p/slow.go")

	both := with("linux/amd64", "darwin/arm64,slow")
	for _, patterns := range [][]string{{"./..."}, {"./p", "./mac"}, {"./p/...", "./mac/..."}} {
		both.Patterns = patterns
		run := mustRun(t, both).Run
		wantDigest(t, run, "p/p.go:12 nomutate", "p/slow.go:7 purity")
		if len(run.Adapters) != 1 || run.Packages != 2 {
			t.Fatalf("got %d adapters in %d packages", len(run.Adapters), run.Packages)
		}
		if j := run.Adapters[0].Judgements; j["purity"].Verdict != result.Fail || j["nocreds"].Verdict != result.Waived {
			t.Errorf("got the judgements %v", j)
		}
	}
	wantError(t, with("linux/amd64", "windows/amd64"), "in the build windows/amd64: example.com/m/p does not compile")
}

func TestOptionsChooseTheAnalyzers(t *testing.T) {
	dir := checkout(t, "-- go.mod --\n"+goMod("example.com/m")+"-- .adaptlint.yml --\ndisable: [nomutate]\n-- p.go --\n"+adapter("h.Tags = nil"))
	run := mustRun(t, driver.Options{Dir: dir}).Run
	wantDigest(t, run)
	if want := []string{"example.com/m.ToHostTool"}; !slices.Equal(run.Functions, want) {
		t.Errorf("got the functions %v, want %v", run.Functions, want)
	}
	wantDigest(t, mustRun(t, driver.Options{Dir: dir, Enable: []string{"nomutate"}}).Run, "p.go:11 nomutate")
	wantDigest(t, mustRun(t, driver.Options{Dir: dir, Config: new(config.Config)}).Run, "p.go:11 nomutate")
	wantError(t, driver.Options{Dir: dir, Enable: []string{"nomutat"}}, `did you mean "nomutate"?`)
}
