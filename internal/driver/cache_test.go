package driver_test

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/harness/slow"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

var (
	seed  = flag.Uint64("seed", 1, "of the edits in TestCacheIsNeverStale")
	edits = flag.Int("edits", 0, "how many of them to make, in place of the usual number")
)

// knobs are the places in a project that can be edited, with what may stand there.
// Each bears on some finding. Most have choices of one length, so that an edit
// keeps its file's size.
var knobs = map[string][]string{
	"ADAPTER":  {"_ = h.Tags  ", "h.Tags = nil"},
	"HELPER":   {"_ = len(tags)", "clear(tags)  "},
	"HANDLE":   {"Approval", "Comments"},
	"MARK":     {"//adaptlint:handle", "// not a handle   "},
	"VERSION":  {"1", "2"},
	"LEAF":     {`os.Getenv("API_KEY")`, `os.DevNull          `},
	"SETTINGS": {"allow-env: [OTHERS_]", "allow-env: [API_KEY]", "disable: [nomutate] ", "enable: [registry]"},
	"TAGS":     {"", "extra"},
	"SHIFT":    {"", "\n"},
	"PLUGIN":   {"one", "two"},
}

const editable = `
-- go.mod --
module example.com/app

go 1.26

require example.com/dep v1.VERSION.0

replace example.com/dep v1.1.0 => ./_dep1

replace example.com/dep v1.2.0 => ./_dep2
-- .adaptlint.yml --
SETTINGS
-- spec/spec.go --
package spec

type ToolHandle struct {
	Slug     string
	Tags     []string
	HANDLE string
}

type Tool struct{ Name string }

func RegisterAdapter(id string, adapter any) {}
-- helper/helper.go --
package helper
SHIFT
import "example.com/app/spec"

func Touch(tags []string) { HELPER }

func init() { spec.RegisterAdapter("PLUGIN", Touch) }
-- a/a.go --
package a

import (
	"example.com/app/helper"
	"example.com/app/spec"
	"example.com/dep"
)

func ToHostTool(h *spec.ToolHandle) *spec.Tool {
	ADAPTER
	helper.Touch(h.Tags)
	dep.Configure(h.Tags)
	return &spec.Tool{Name: h.Slug}
}

func init() { spec.RegisterAdapter("one", ToHostTool) }
-- a/extra.go --
//go:build extra

package a

import "example.com/app/spec"

func ToExtraTool(h *spec.ToolHandle) *spec.Tool { return &spec.Tool{} }
-- b/b.go --
package b

import (
	"example.com/app/spec"
	"example.com/dep"
)

func ToHostTool(d *dep.Definition) *spec.Tool {
	d.Hints = append(d.Hints, dep.Key())
	return &spec.Tool{Name: d.ID}
}
-- _dep1/go.mod --
module example.com/dep
-- _dep1/dep.go --
package dep

import "example.com/dep/leaf"

type Definition = leaf.Definition

func Configure(tags []string) { tags[0] = "" }

func Key() string { return leaf.Key() }
-- _dep1/leaf/leaf.go --
package leaf

import "os"

MARK
type Definition struct {
	ID    string
	Hints []string
}

func Key() string { return LEAF }
-- _dep2/go.mod --
module example.com/dep
-- _dep2/dep.go --
package dep

import "os"

//adaptlint:handle
type Definition struct {
	ID    string
	Hints []string
}

func Configure([]string) { Key() }

func Key() string { return LEAF }
`

// A project is the editable one, with a choice for each knob.
type project map[string]int

func (p project) archive() string {
	var pairs []string
	for name, choices := range knobs {
		pairs = append(pairs, name, choices[p[name]])
	}
	return strings.NewReplacer(pairs...).Replace(editable)
}

// write brings dir up to date, and gives every file the same time stamp as ever.
// Each file is replaced in one step, since a run may be reading it.
func (p project) write(t *testing.T, dir string) {
	t.Helper()
	stamp := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, file := range txtar.Parse([]byte(p.archive())).Files {
		name := filepath.Join(dir, file.Name)
		next := name + ".next"
		if err := errors.Join(os.WriteFile(next, file.Data, 0o666), os.Chtimes(next, stamp, stamp), os.Rename(next, name)); err != nil {
			t.Fatal(err)
		}
	}
}

func wantSameRun(t *testing.T, want, got *result.Run) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Fatalf("(-without the cache +with it):\n%s", diff)
	}
}

func TestCacheIsNeverStale(t *testing.T) {
	random, p, cache := rand.New(rand.NewPCG(*seed, 0)), project{}, t.TempDir()
	dirs := []string{checkout(t, p.archive()), checkout(t, p.archive())}
	names := slices.Sorted(maps.Keys(knobs))
	var last string
	changes, count := 0, *edits
	if count == 0 {
		count = slow.Pick(20, 60)
	}
	for range count {
		name := names[random.IntN(len(names))]
		p[name] = (p[name] + 1 + random.IntN(len(knobs[name])-1)) % len(knobs[name])
		opts := driver.Options{
			Dir:      dirs[random.IntN(len(dirs))],
			Tags:     knobs["TAGS"][p["TAGS"]],
			Patterns: [][]string{{"./..."}, {"./a", "./b"}}[random.IntN(2)],
		}
		t.Logf("%s is now %q; checking %v in %s", name, knobs[name][p[name]], opts.Patterns, opts.Dir)
		p.write(t, opts.Dir)
		want := mustRun(t, opts).Run
		opts.CacheDir = cache
		wantSameRun(t, want, mustRun(t, opts).Run)
		if now := fmt.Sprint(digest(want)); now != last {
			last, changes = now, changes+1
		}
	}
	if changes < count/3 {
		t.Errorf("only %d of %d edits changed the findings", changes, count)
	}
}

// entries returns the files of a cache that hold something, with their contents.
func entries(t *testing.T, cache string) map[string]string {
	t.Helper()
	all := make(map[string]string)
	names, _ := filepath.Glob(filepath.Join(cache, "*", "*-[ad]"))
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		all[name] = string(data) // a key's file holds the time at which it was written
	}
	if len(all) == 0 {
		t.Fatal("the cache is empty")
	}
	return all
}

func TestAnotherCheckoutHitsTheCache(t *testing.T) {
	p, cache := project{"HELPER": 1}, t.TempDir()
	mustRun(t, driver.Options{Dir: checkout(t, p.archive()), CacheDir: cache})
	before := entries(t, cache)

	opts := driver.Options{Dir: checkout(t, p.archive())}
	want := mustRun(t, opts).Run
	opts.CacheDir = cache
	wantSameRun(t, want, mustRun(t, opts).Run)
	if !maps.Equal(before, entries(t, cache)) {
		t.Error("something was worked out again")
	}

	// After an edit, the traces lead through what the first checkout's run remembered.
	p["ADAPTER"] = 1
	p.write(t, opts.Dir)
	got := mustRun(t, opts).Run
	if added := len(entries(t, cache)) - len(before); added != 2 {
		t.Errorf("the cache gained %d files, want the key and the value of one package", added)
	}
	opts.CacheDir = ""
	wantSameRun(t, mustRun(t, opts).Run, got)
}

func TestCacheInTrouble(t *testing.T) {
	opts := driver.Options{Dir: checkout(t, project{}.archive())}
	want := mustRun(t, opts).Run
	eachEntry := func(spoil func(name string, data []byte) error) func(*testing.T, string) {
		return func(t *testing.T, cache string) {
			for name, data := range entries(t, cache) {
				if err := spoil(name, []byte(data)); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
	for name, spoil := range map[string]func(*testing.T, string){
		"a bit flipped": eachEntry(func(name string, data []byte) error {
			if strings.HasSuffix(name, "-d") {
				data[len(data)/2] ^= 1
			}
			return os.WriteFile(name, data, 0o666)
		}),
		"cut short": eachEntry(func(name string, data []byte) error { return os.Truncate(name, int64(len(data)/2)) }),
		// Permissions would not stop a test that runs as root.
		"no entry can be written": eachEntry(func(name string, _ []byte) error { return errors.Join(os.Remove(name), os.Mkdir(name, 0o777)) }),
		"not a directory": func(t *testing.T, cache string) {
			if err := errors.Join(os.RemoveAll(cache), os.WriteFile(cache, nil, 0o666)); err != nil {
				t.Fatal(err)
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			opts := opts
			opts.CacheDir = filepath.Join(t.TempDir(), "cache")
			mustRun(t, opts)
			spoil(t, opts.CacheDir)
			wantSameRun(t, want, mustRun(t, opts).Run)
		})
	}

	t.Run("shared", func(t *testing.T) {
		opts := opts
		opts.CacheDir = t.TempDir()
		runs := make([]*result.Run, 4)
		var group sync.WaitGroup
		for i := range runs {
			group.Go(func() { runs[i], _ = driver.Check(opts) })
		}
		group.Wait()
		for _, run := range append(runs, mustRun(t, opts).Run) {
			wantSameRun(t, want, run)
		}
	})
}

func TestCacheTrimsItself(t *testing.T) {
	cache, longAgo := t.TempDir(), time.Now().AddDate(0, 0, -7)
	opts := driver.Options{Dir: checkout(t, project{}.archive()), CacheDir: cache}
	mustRun(t, opts)
	old := entries(t, cache)
	for name := range old {
		if err := os.Chtimes(name, longAgo, longAgo); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Remove(filepath.Join(cache, "trim.txt")); err != nil { // when it was last trimmed
		t.Fatal(err)
	}
	opts.Patterns = []string{"./spec"}
	mustRun(t, opts)
	if left := len(entries(t, cache)); left != 2 {
		t.Errorf("%d of %d files are left, want the key and the value that were used", left, len(old))
	}
}

// A file that changes after it has been hashed must not be stored under the old key.
func TestEditDuringARun(t *testing.T) {
	p, edited := project{}, project{"ADAPTER": 1}
	opts := driver.Options{Dir: checkout(t, p.archive()), Patterns: []string{"./spec", "./a"}}
	want := mustRun(t, opts).Run

	opts.CacheDir = t.TempDir()
	opts.Progress = func(done, _ int) {
		if done == 1 { // spec, which a waits for
			edited.write(t, opts.Dir)
		}
	}
	if got := mustRun(t, opts).Run; slices.Equal(digest(got), digest(want)) {
		t.Fatal("the run did not see the edit")
	}
	p.write(t, opts.Dir)
	opts.Progress = nil
	wantSameRun(t, want, mustRun(t, opts).Run)
}
