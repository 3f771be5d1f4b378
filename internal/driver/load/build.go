package load

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// A Build says how to run the go command. What it leaves empty comes from the
// environment.
type Build struct {
	Dir          string // absolute
	GOOS, GOARCH string
	Tags         string   // as for go build, in place of those in GOFLAGS
	MoreTags     []string // beside those
	NoWorkspace  bool     // ignore go.work
}

// A goCommand runs the go command for one build.
type goCommand struct {
	dir     string
	env     []string
	flags   []string
	vars    struct{ GOVERSION, GOOS, GOARCH, GOFLAGS, GOMOD, GOMODCACHE, GOWORK string }
	sizes   types.Sizes
	overlay project.Overlay // go list heeds it, but names each file as if there were none
}

// newGoCommand reads the go command's settings, and makes sure that it works on
// modules.
func newGoCommand(b Build) (*goCommand, error) {
	c := &goCommand{dir: b.Dir}
	if b.GOOS != "" {
		c.env = append(c.env, "GOOS="+b.GOOS, "GOARCH="+b.GOARCH)
	}
	if b.NoWorkspace {
		c.env = append(c.env, "GOWORK=off")
	}
	stdout, _, err := c.run("env", "-json", "GOVERSION", "GOOS", "GOARCH", "GOFLAGS", "GOMOD", "GOMODCACHE", "GOWORK")
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(stdout, &c.vars); err != nil {
		return nil, fmt.Errorf("go env: %w", err)
	}
	switch c.sizes = types.SizesFor("gc", c.vars.GOARCH); {
	case c.sizes == nil:
		return nil, fmt.Errorf("unknown GOARCH %q", c.vars.GOARCH)
	case c.vars.GOMOD == "":
		return nil, errors.New("GO111MODULE turns modules off, and only modules can be checked")
	case c.vars.GOMOD == os.DevNull && !filepath.IsAbs(c.vars.GOWORK):
		return nil, fmt.Errorf("no go.mod in %s or above it; run adaptlint inside a Go module", c.dir)
	}

	c.flags = []string{"-buildvcs=false", "-pgo=off"} // a profile would list each import again for its program
	if b.Tags != "" || len(b.MoreTags) > 0 {
		tags := strings.Fields(strings.ReplaceAll(cmp.Or(b.Tags, project.Flag(c.vars.GOFLAGS, "tags")), ",", " "))
		c.flags = append(c.flags, "-tags="+strings.Join(append(tags, b.MoreTags...), ","))
	}
	if file := project.Flag(c.vars.GOFLAGS, "overlay"); file != "" {
		c.overlay, err = project.ReadOverlay(c.dir, file)
	}
	return c, cmp.Or(toolchain.Check(c.vars.GOVERSION), err)
}

// run returns what the go command printed, and its warnings.
func (c *goCommand) run(args ...string) ([]byte, string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = c.dir, &stdout, &stderr
	cmd.Env = append(cmd.Environ(), c.env...)
	if err := cmd.Run(); err != nil {
		return nil, "", errors.New(cmp.Or(strings.TrimSpace(stderr.String()), err.Error()))
	}
	return stdout.Bytes(), stderr.String(), nil
}

// list runs go list on the patterns.
func (c *goCommand) list(flags []string, patterns ...string) ([]byte, string, error) {
	return c.run(slices.Concat([]string{"list", "-e"}, c.flags, flags, []string{"--"}, patterns)...)
}

// cgoEnv returns the settings that bear on what cgo makes of a package.
func (c *goCommand) cgoEnv() (string, error) {
	stdout, _, err := c.run("env", "CC", "CGO_CFLAGS", "CGO_CPPFLAGS")
	return string(stdout), err
}

// files returns the paths at which to read the named files of a directory. As
// under go vet, a stand-in goes by its own name, so that findings and fixes are
// about the text that was checked.
func (c *goCommand) files(dir string, names ...[]string) []string {
	paths := slices.Concat(names...)
	for i, name := range paths {
		path := project.Absolute(dir, name)
		paths[i] = cmp.Or(c.overlay.Replace[path], path)
	}
	return paths
}
