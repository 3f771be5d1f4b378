package config

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// maxSize bounds a settings file, in bytes.
const maxSize = 1 << 20

var (
	ownNames      = []string{".adaptlint.yml", ".adaptlint.yaml"}
	golangciNames = []string{".golangci.json", ".golangci.toml", ".golangci.yaml", ".golangci.yml"} // in its order
	// pluginBlock is the way to the plugin's settings in golangci-lint's file.
	pluginBlock = []string{"linters", "settings", "custom", "adaptlint", "settings"}
)

// FileNames returns the names of the files that may hold settings.
func FileNames() []string { return slices.Concat(ownNames, golangciNames) }

// ownFile returns the file in dir that holds settings, or "" if there is none.
func ownFile(dir string) (string, error) {
	switch own := existing(dir, ownNames); len(own) {
	case 1:
		return own[0], nil
	case 2:
		return "", fmt.Errorf("%s and %s both exist; keep one", own[0], own[1])
	}
	if file := golangciFile(dir); mentionsPlugin(file) {
		return file, nil
	}
	return "", nil
}

// isGolangci reports whether the file's name says that it is golangci-lint's.
func isGolangci(file string) bool { return strings.Contains(filepath.Base(file), "golangci") }

func existing(dir string, names []string) []string {
	var files []string
	for _, name := range names {
		// A dangling link counts, so that it is an error to read rather than no settings.
		if file := filepath.Join(dir, name); project.Exists(file) {
			files = append(files, file)
		}
	}
	return files
}

// golangciFile returns the one of golangci-lint's files in dir that it reads, or "".
func golangciFile(dir string) string { return cmp.Or(existing(dir, golangciNames)...) }

// NearestGolangci returns the file that golangci-lint would read in dir, or "".
func NearestGolangci(dir string) string {
	for dir := range project.Ancestors(dir) {
		if file := golangciFile(dir); file != "" {
			return file
		}
	}
	return ""
}

// ShowsGenerated reports whether a file of golangci-lint is known to turn off its
// filter for generated code.
func ShowsGenerated(file string) bool {
	data, err := readFile(file)
	var golangci struct {
		Linters struct{ Exclusions struct{ Generated string } }
	}
	return err == nil && yaml.Unmarshal(data, &golangci) == nil && golangci.Linters.Exclusions.Generated == "disable"
}

// mentionsPlugin reports whether a file of golangci-lint may hold our settings.
// The faults of one that cannot are none of our business.
func mentionsPlugin(file string) bool {
	if file == "" {
		return false
	}
	data, err := readFile(file)
	if err != nil {
		return true // for Read to report
	}
	if filepath.Ext(file) != ".toml" {
		if root, err := (decoder{file}).parse(data); err == nil {
			block, err := decoder{file}.descend(root, pluginBlock)
			return err != nil || block != nil
		}
	}
	return bytes.Contains(data, []byte("adaptlint"))
}

// Read returns the settings in a file: ours or, if its name says so,
// golangci-lint's. An empty name gives the defaults. A baseline that the file
// names is found from the file's directory.
func Read(file string) (Config, error) {
	if file == "" {
		return Config{}, nil
	}
	data, err := readFile(file)
	if err != nil {
		return Config{}, err
	}
	c, err := decode(file, data)
	if c.Baseline != "" && !filepath.IsAbs(c.Baseline) {
		c.Baseline = filepath.Join(filepath.Dir(file), filepath.FromSlash(c.Baseline))
	}
	return c, err
}

func readFile(file string) ([]byte, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxSize+1))
	if len(data) > maxSize {
		return nil, fmt.Errorf("%s: the file is larger than 1 MB", file)
	}
	return data, err
}

func decode(file string, data []byte) (Config, error) {
	if filepath.Ext(file) == ".toml" {
		return Config{}, fmt.Errorf("%s: only the plugin can read settings from TOML; copy them to %s", file, ownNames[0])
	}
	d := decoder{file}
	root, err := d.parse(data)
	if err != nil {
		return Config{}, err
	}
	if isGolangci(file) {
		if root, err = d.descend(root, pluginBlock); err != nil {
			return Config{}, err
		} else if root == nil {
			return Config{}, fmt.Errorf("%s: there is no %s", file, strings.Join(pluginBlock, "."))
		}
	}
	return d.config(root)
}

// descend follows the keys down from n. It returns nil if one is missing.
func (d decoder) descend(n *yaml.Node, keys []string) (*yaml.Node, error) {
	what := "the top level"
	for _, key := range keys {
		entries, err := d.entries(what, n)
		i := slices.IndexFunc(entries, func(e entry) bool { return e.key == key })
		if i < 0 {
			return nil, err
		}
		what, n = key, entries[i].value
	}
	return n, nil
}
