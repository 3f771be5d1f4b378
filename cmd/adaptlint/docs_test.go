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

const readme = "../../README.md"

func readText(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestReadmeShowsRealOutput(t *testing.T) {
	output, _ := exec.Command("go", "run", ".", "-C", "../../testdata/sample").CombinedOutput() // it has findings
	shown := strings.TrimSuffix(string(output), "exit status 1\n")
	if !strings.Contains(readText(t, readme), "```text\n"+shown+"```") {
		t.Errorf("the README should show:\n%s", shown)
	}
}

func TestReadmeShowsRealWitness(t *testing.T) {
	output, _ := exec.Command("go", "run", ".", "probe", "-C", "../../testdata/converter").CombinedOutput() // it has a finding
	shown := strings.TrimSuffix(string(output), "exit status 1\n")
	if !strings.Contains(readText(t, readme), "```text\n"+shown+"```") {
		t.Errorf("the README should show:\n%s", shown)
	}
}

// samplePullRequest returns a repository whose origin/main is the sample behind a
// gate, and whose working tree has the change that the manual reviews.
func samplePullRequest(t *testing.T) string {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../testdata/sample")); err != nil {
		t.Fatal(err)
	}
	// The hash of the commit is in the output, so nothing of this machine may enter it.
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	for _, role := range []string{"GIT_AUTHOR_", "GIT_COMMITTER_"} {
		t.Setenv(role+"NAME", "test")
		t.Setenv(role+"EMAIL", "test@example.com")
		t.Setenv(role+"DATE", "2026-01-01T00:00:00Z")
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

func TestManualShowsRealReview(t *testing.T) {
	dir := samplePullRequest(t)
	for page, format := range map[string]string{readme: "text", "../../docs/reviewing.md": "markdown"} {
		shown, _ := exec.Command("go", "run", ".", "-C", dir, "review", "main", "-format", format).Output() // it is blocked
		if !strings.Contains(readText(t, page), "```"+format+"\n"+string(shown)+"```") {
			t.Errorf("%s should show:\n%s", page, shown)
		}
	}
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]*))?\)`)
	codeSpan    = regexp.MustCompile("(?s)```.*?```|`[^`]*`")
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
)

func TestLinksLeadSomewhere(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	for _, page := range append(pages, readme) {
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
