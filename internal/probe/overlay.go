package probe

import (
	"cmp"
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/probe/plan"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

//go:embed invoke/*.go
var invokeSource embed.FS

// The overlay puts package invoke in a directory at the root of each module, and these
// files in each package.
const (
	invokeDir = "adaptlint_invoke"
	testFile  = "adaptlint_probe_test.go"
	fetchFile = "adaptlint_fetch.go"
)

// writeOverlay writes to dir the files that the go command is to see in the tree, on top
// of the user's own overlay, and returns the name of their index.
func writeOverlay(dir string, batch []*target, own project.Overlay) (string, error) {
	texts, replace := map[string]string{}, map[string]string{}
	maps.Copy(replace, own.Replace)
	for _, t := range batch {
		if err := t.addFiles(texts, own); err != nil {
			return "", err
		}
		// The package's own tests are hidden, so that no TestMain runs.
		entries, err := os.ReadDir(t.site.Dir)
		if err != nil {
			return "", err
		}
		names := slices.Collect(maps.Keys(own.Replace))
		for _, entry := range entries {
			names = append(names, filepath.Join(t.site.Dir, entry.Name()))
		}
		for _, name := range names {
			if filepath.Dir(name) == t.site.Dir && strings.HasSuffix(name, "_test.go") {
				replace[name] = ""
			}
		}
	}
	for i, name := range slices.Sorted(maps.Keys(texts)) {
		replace[name] = filepath.Join(dir, strconv.Itoa(i)+"_"+filepath.Base(name))
		if err := os.WriteFile(replace[name], []byte(texts[name]), 0o600); err != nil {
			return "", err
		}
	}
	index, _ := json.Marshal(project.Overlay{Replace: replace}) // it has only strings
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, index, 0o600)
}

// addFiles adds the text of each file that the target's test needs, by its name in the tree.
func (t *target) addFiles(texts map[string]string, own project.Overlay) error {
	texts[filepath.Join(t.site.Dir, testFile)] = strings.Replace(t.Code, plan.InvokePath, path.Join(t.site.Module.Path, invokeDir), 1)
	sources, _ := fs.Glob(invokeSource, "invoke/*.go") // embedded files can always be listed and read
	for _, source := range slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		text, _ := invokeSource.ReadFile(source)
		// The constraint gives the file its version of the language, whatever go.mod says.
		texts[filepath.Join(t.site.Module.Dir, invokeDir, path.Base(source))] = fmt.Sprintf("//go:build go1.26\n\n%s", text)
	}

	type insertion struct {
		file, text string
		offset     int
	}
	var insertions []insertion
	for _, span := range t.Fetches {
		name := filepath.Join(t.site.Dir, span.File)
		insertions = append(insertions, insertion{name, plan.FetchFunc + "(", span.Start}, insertion{name, ")", span.End})
		texts[filepath.Join(t.site.Dir, fetchFile)] = "package " + t.Name + "\n" + plan.FetchCode
	}
	// Last first, so that each leaves the offsets of the rest as they are, also where one
	// span holds another, as in connect().ListTools.
	slices.SortFunc(insertions, func(a, b insertion) int { return b.offset - a.offset })
	for _, in := range insertions {
		if texts[in.file] == "" {
			text, err := os.ReadFile(cmp.Or(own.Replace[in.file], in.file))
			if err != nil {
				return err
			}
			texts[in.file] = string(text)
		}
		text := texts[in.file]
		if in.offset > len(text) {
			return fmt.Errorf("%s has changed since it was read", in.file)
		}
		texts[in.file] = text[:in.offset] + in.text + text[in.offset:]
	}
	return nil
}
