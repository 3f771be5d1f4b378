package probe

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/adaptlint/adaptlint/internal/probe/plan"
	"github.com/adaptlint/adaptlint/internal/sym"
)

//go:embed invoke/*.go
var invokeSource embed.FS

// The overlay puts package invoke in a directory of this name at the root of each
// module, and the generated test in a file of this name in each package.
const (
	invokeDir = "adaptlint_invoke"
	testFile  = "adaptlint_probe_test.go"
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

// binaryName returns the name that go test -c gives the target's binary, without any .exe.
func binaryName(t *target) string {
	dir, name := path.Split(t.Path)
	if dir != "" && sym.IsMajorVersion(name) && name != "v0" && name != "v1" {
		name = path.Base(dir)
	}
	return name + ".test"
}

// build gives each target of a batch its binary in dir, or its failure.
func build(ctx context.Context, dir string, batch []*target, tags string) error {
	batch = slices.DeleteFunc(slices.Clone(batch), func(t *target) bool {
		return !slices.ContainsFunc(t.Converters, func(c plan.Converter) bool { return c.Skipped == "" })
	})
	if err := os.MkdirAll(dir, 0o700); err != nil || len(batch) == 0 {
		return err
	}
	overlay, err := writeOverlay(dir, batch)
	if err != nil {
		return err
	}
	compile := func(targets ...*target) (output string) {
		// Without symbols, linking takes half the time. Panics still name their lines.
		args := []string{"test", "-c", "-vet=off", "-buildvcs=false", "-ldflags=-s -w", "-overlay", overlay, "-o", dir + string(filepath.Separator)}
		if tags != "" {
			args = append(args, "-tags", tags)
		}
		for _, t := range targets {
			args = append(args, t.Path)
		}
		cmd := exec.CommandContext(ctx, "go", args...)
		cmd.Dir, cmd.Env, cmd.WaitDelay = targets[0].site.CommandDir, append(os.Environ(), "GOTMPDIR="+dir), time.Second
		if targets[0].site.NoWorkspace {
			cmd.Env = append(cmd.Env, "GOWORK=off")
		}
		text, err := cmd.CombinedOutput()
		for _, t := range targets {
			t.binary, _ = exec.LookPath(filepath.Join(dir, binaryName(t))) // which adds any .exe
		}
		if _, ran := errors.AsType[*exec.ExitError](err); err != nil && !ran {
			return err.Error()
		}
		return string(text)
	}

	output := compile(batch...)
	for _, t := range batch {
		if t.binary == "" && len(batch) > 1 {
			output = compile(t) // to have its own errors alone
		}
		if t.binary == "" {
			t.failure = "the probe's test does not build: " + firstError(strings.ReplaceAll(output, dir, "."))
		}
	}
	return nil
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

// writeOverlay writes the files that the go command is to see in the tree, and returns the
// name of their index. It hides the packages' own tests, so that no TestMain runs.
func writeOverlay(dir string, batch []*target) (string, error) {
	replace := map[string]string{}
	add := func(name, text string) error {
		if _, done := replace[name]; done && replace[name] != "" {
			return nil
		}
		replace[name] = filepath.Join(dir, strconv.Itoa(len(replace))+"_"+filepath.Base(name))
		return os.WriteFile(replace[name], []byte(text), 0o600)
	}
	sources, err := fs.Glob(invokeSource, "invoke/*.go")
	if err != nil {
		return "", err
	}
	sources = slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
	for _, t := range batch {
		entries, err := os.ReadDir(t.site.Dir)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), "_test.go") {
				replace[filepath.Join(t.site.Dir, entry.Name())] = ""
			}
		}
		code := strings.Replace(t.Code, plan.InvokePath, path.Join(t.site.Module.Path, invokeDir), 1)
		if err := add(filepath.Join(t.site.Dir, testFile), code); err != nil {
			return "", err
		}
		for _, source := range sources {
			text, err := invokeSource.ReadFile(source)
			if err == nil {
				// The constraint gives the file its version of the language, whatever go.mod says.
				err = add(filepath.Join(t.site.Module.Dir, invokeDir, path.Base(source)), fmt.Sprintf("//go:build go1.26\n\n%s", text))
			}
			if err != nil {
				return "", err
			}
		}
	}
	index, err := json.Marshal(struct{ Replace map[string]string }{replace})
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, index, 0o600)
}
