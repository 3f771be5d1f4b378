package review

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

const (
	isNew    = "is new"
	isEdited = "is edited"
)

// compareUnchecked tells of unchecked code that is new, and of that which was
// edited: a fault added there changes nothing else that a review shows.
func (c *comparison) compareUnchecked() {
	base, head := c.Base, c.Head
	misses := make(map[string]result.Position)
	for _, miss := range base.NearMisses {
		misses[c.nameNow(miss.Name)] = miss.Position
	}
	for _, miss := range head.NearMisses {
		if _, told := c.before[miss.Name]; told { // it was checked in the base, so compareAdapters tells of it
			continue
		}
		if how := c.sources.howDeclared(misses[miss.Name], miss.Position); how != "" {
			status := "no rule checks it"
			if _, isBridge := c.after[miss.Name]; isBridge {
				status = "is no adapter"
			}
			c.add(Change{
				Position: miss.Position, Kind: Unchecked, Function: miss.Name,
				Text: fmt.Sprintf("%s, and %s: %s. If it is an adapter, mark it //adaptlint:adapter", how, status, miss.Reason),
			})
		}
	}

	c.paths(base.Unchecked.OtherBuilds, head.Unchecked.OtherBuilds, fileDigest,
		"and belongs to another build. Read it, or add that build to the setting builds")
	c.paths(base.Unchecked.Skipped, head.Unchecked.Skipped, packageDigest,
		"and is imported, but ./... skips it. Read it, or name it among the packages")
	c.paths(base.Unchecked.NestedModules, head.Unchecked.NestedModules, moduleDigest,
		"and is a module of its own. Review it too, with -all-modules")
	for _, file := range c.Unseen {
		c.add(Change{Kind: Unchecked, Subject: c.shown(file), Text: "is new or edited, and the sparse checkout leaves it out. Add its directory with git sparse-checkout add"})
	}
	c.borrowed()
	c.failures(head, "")
	c.failures(base, " in the base")
	for _, held := range c.Held {
		c.failures(held, " under the base's settings")
	}
}

// borrowed tells of the ignored files in the packages that adapters reach. Both
// trees were checked with the same ones, so a fault that is new there seems old.
func (c *comparison) borrowed() {
	reached := make(map[string]bool)
	for _, a := range c.Head.Adapters {
		for _, path := range a.Packages {
			reached[path] = true
		}
	}
	for _, file := range c.Borrowed {
		dir := filepath.Dir(file)
		if reached[project.Package{Dir: dir, Module: project.ModuleAround(dir)}.ImportPath()] {
			c.add(Change{Kind: Unchecked, Subject: c.shown(file), Text: "is ignored by git, so the base was checked with the working tree's copy, and an edit to it cannot show"})
		}
	}
}

// failures tells once of each package that does not load.
func (c *comparison) failures(run *result.Run, where string) {
	for _, failed := range run.Unchecked.Failed {
		if !slices.ContainsFunc(c.review.Failed, func(f result.Failure) bool { return f.Package == failed.Package }) {
			reason := strings.ReplaceAll(failed.Reason, c.Base.Root, c.Head.Root)
			c.add(Change{Kind: Unchecked, Subject: failed.Package, Text: "does not load" + where + ": " + strings.Join(strings.Fields(reason), " ")})
			c.review.Failed = append(c.review.Failed, result.Failure{Package: failed.Package, Reason: reason})
		}
	}
}

// paths tells of the unchecked files or directories that are new or edited. before and
// after list those of each tree, sorted.
func (c *comparison) paths(before, after []string, digest func(string) string, text string) {
	for _, name := range after {
		var how string
		old := c.inBase(name)
		switch _, listed := slices.BinarySearch(before, old); {
		case digest(old) == "":
			how = isNew
		case digest(old) != digest(name):
			how = isEdited
		case !listed:
			how = "is newly left out"
		default:
			continue
		}
		c.add(Change{Kind: Unchecked, Subject: c.shown(name), Text: how + ", " + text})
	}
}

// leftOut reports whether an adapter of the base is still declared, in a file
// that the check of the working tree leaves out.
func (c *comparison) leftOut(old result.Adapter) bool {
	if c.functions[old.Name] != "" {
		return false
	}
	name, home := result.BareName(old.Name), c.inHead(old.File)
	files := slices.Concat(c.Head.Unchecked.OtherBuilds, sourcesIn(filepath.Dir(home)))
	for _, dir := range c.Head.Unchecked.Skipped {
		files = append(files, sourcesIn(dir)...)
	}
	return slices.ContainsFunc(files, func(file string) bool {
		return c.sources.declares(file, name) && (file == home || !c.sources.declares(c.inBase(file), name))
	})
}

// sourcesIn returns the Go files of a directory, without its tests.
func sourcesIn(dir string) (files []string) {
	entries, _ := os.ReadDir(dir) // the package may be gone
	for _, e := range entries {
		if filepath.Ext(e.Name()) == ".go" && !strings.HasSuffix(e.Name(), "_test.go") {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	return files
}

// packageDigest returns "" if the directory has no Go files.
func packageDigest(dir string) string {
	var all strings.Builder
	for _, file := range sourcesIn(dir) {
		all.WriteString(filepath.Base(file) + fileDigest(file))
	}
	return all.String()
}

// fileDigest returns "" if there is no such file.
func fileDigest(name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(strings.ReplaceAll(string(data), "\r\n", "\n"))))
}

// moduleDigest covers the files that a check of the module would read. It returns
// "" if there are none.
func moduleDigest(dir string) string {
	var all strings.Builder
	// A directory that cannot be read is missing from the digest, and so shows as an edit.
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch base := path.Base(name); {
		case err != nil:
		case entry.IsDir() && name != "." && (base[0] == '.' || base[0] == '_' || base == "testdata"):
			return fs.SkipDir
		case strings.HasSuffix(base, "_test.go"):
		case path.Ext(base) == ".go" || base == "go.mod" || strings.HasPrefix(base, ".adaptlint") || strings.HasPrefix(base, ".golangci"):
			all.WriteString(name + fileDigest(dir+"/"+name))
		}
		return nil
	})
	return all.String()
}
