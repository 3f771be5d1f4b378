package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

// gitEnv lets git commit, whatever the developer's configuration.
var gitEnv = []string{
	"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
	"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
	"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
}

// samplePullRequest returns a repository whose origin/main is the sample behind a
// gate, and whose working tree has a change that reads a token and allows that.
func samplePullRequest(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/sample")); err != nil {
		t.Fatal(err)
	}
	for _, variable := range gitEnv {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv(name, value)
	}
	git := func(args ...string) {
		if out, err := exec.Command("git", append([]string{"-C", dir}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
	}
	if err := os.WriteFile(filepath.Join(dir, ".adaptlint.yml"), []byte("locked: [nocreds]\nrequire-proof: [nocreds]\nmin-adapters: 1\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	git("init", "--initial-branch=main")
	git("add", ".")
	git("commit", "--message=Add the adapter")
	git("update-ref", "refs/remotes/origin/main", "HEAD")
	patch, err := filepath.Abs("../../testdata/sample.patch")
	if err != nil {
		t.Fatal(err)
	}
	git("apply", patch)
	return dir
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	codeSpan    = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md", "../../examples/README.md") {
		for _, link := range localLink.FindAllStringSubmatch(codeSpan.ReplaceAllString(readText(t, page), "code"), -1) {
			target, anchor := page, link[2]
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(readText(t, target)), anchor) {
				t.Errorf("%s: %s has no heading for #%s", page, target, anchor)
			}
		}
	}
}

func anchors(markdown string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(markdown, -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}
