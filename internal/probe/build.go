package probe

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/moby/sys/atomicwriter"
	"github.com/rogpeppe/go-internal/cache"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// batches groups the targets that one go command can build. It names each binary after
// its package, so no two of those may be alike.
func batches(targets []*target) (all [][]*target) {
	for _, t := range targets {
		i := slices.IndexFunc(all, func(batch []*target) bool {
			return batch[0].site.CommandDir == t.site.CommandDir &&
				!slices.ContainsFunc(batch, func(other *target) bool { return strings.EqualFold(binaryName(other), binaryName(t)) })
		})
		if i < 0 {
			i, all = len(all), append(all, nil)
		}
		all[i] = append(all[i], t)
	}
	return all
}

// binaryName returns the name that go test -c gives the target's binary.
func binaryName(t *target) string {
	dir, name := path.Split(t.Path)
	if dir != "" && sym.IsMajorVersion(name) && name != "v0" && name != "v1" {
		name = path.Base(dir)
	}
	if runtime.GOOS == "windows" {
		return name + ".test.exe"
	}
	return name + ".test"
}

// build gives each target of a batch its binary in dir, or its failure.
func (r *runner) build(ctx context.Context, dir string, batch []*target) error {
	batch = slices.DeleteFunc(slices.Clone(batch), func(t *target) bool { return !t.hasCalls() })
	if err := os.MkdirAll(dir, 0o700); err != nil || len(batch) == 0 {
		return err
	}
	site := batch[0].site
	// A flag on the command line replaces that in GOFLAGS, and so must include it.
	goflags, err := goCommand(ctx, site, dir, "env", "GOFLAGS").Output()
	if err != nil {
		return fmt.Errorf("go env: %w", err)
	}
	var own project.Overlay
	if file := project.Flag(string(goflags), "overlay"); file != "" {
		if own, err = project.ReadOverlay(site.CommandDir, file); err != nil {
			return err
		}
	}
	overlay, err := writeOverlay(dir, batch, own)
	if err != nil {
		return err
	}
	// Without symbols, linking takes half the time. Panics still name their lines.
	ldflags := strings.TrimSpace(project.Flag(string(goflags), "ldflags") + " -s -w")
	args := []string{"test", "-c", "-vet=off", "-buildvcs=false", "-ldflags=" + ldflags, "-overlay", overlay, "-o", dir + string(filepath.Separator)}
	if r.Tags != "" {
		args = append(args, "-tags", r.Tags)
	}
	// Only a command that succeeds vouches for the binaries in dir, which may be old ones.
	compile := func(targets ...*target) (failure string) {
		args := slices.Clone(args)
		for _, t := range targets {
			args = append(args, t.Path)
		}
		output, err := goCommand(ctx, site, dir, args...).CombinedOutput()
		if _, ran := errors.AsType[*exec.ExitError](err); ran {
			return firstError(strings.ReplaceAll(string(output), dir, "."))
		} else if err != nil {
			return err.Error()
		}
		return ""
	}

	for _, t := range batch {
		t.binary = filepath.Join(dir, binaryName(t))
		defer r.reuseBinary(t)()
	}
	if compile(batch...) == "" {
		return nil
	}
	for _, t := range batch { // one by one, so that each has its own errors alone
		_ = os.Remove(t.binary) // if there is one
		if failure := compile(t); failure != "" {
			t.failure = "the probe's test does not build: " + failure
		}
	}
	return nil
}

func goCommand(ctx context.Context, site driver.Site, scratch string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Dir, cmd.Env, cmd.WaitDelay = site.CommandDir, append(os.Environ(), "GOTMPDIR="+scratch), time.Second
	if site.NoWorkspace {
		cmd.Env = append(cmd.Env, "GOWORK=off")
	}
	return cmd
}

// reuseBinary copies the target's last binary from the cache to where the new one belongs,
// and returns a function that stores the new one. Go's own cache keeps no binaries, but the
// go command does not link one that is there already with the right build ID. So it alone
// decides what is stale, and a failure here costs only time.
func (r *runner) reuseBinary(t *target) (store func()) {
	if r.CacheDir == "" {
		return func() {}
	}
	dir, err := cache.Open(r.CacheDir)
	if err != nil {
		return func() {}
	}
	// One file for each package, among those that the cache removes once they go unused.
	kept := dir.OutputFile(sha256.Sum256([]byte("the probe's binary for " + t.site.Dir)))
	if data, err := os.ReadFile(kept); err == nil && os.WriteFile(t.binary, data, 0o700) != nil {
		_ = os.Remove(t.binary) // a part of it could still have the right build ID
	}
	old, _ := os.Stat(t.binary)
	return func() {
		if built, err := os.Stat(t.binary); err != nil || os.SameFile(old, built) {
			return
		}
		if data, err := os.ReadFile(t.binary); err == nil {
			_ = atomicwriter.WriteFile(kept, data, 0o666)
		}
	}
}

// firstError returns the first line of the go command's output that says what is wrong.
func firstError(output string) string {
	for line := range strings.Lines(output) {
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "go: downloading") {
			return strings.TrimSpace(line)
		}
	}
	return "the go command made no binary"
}
