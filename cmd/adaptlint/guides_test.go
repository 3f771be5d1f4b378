package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// TestGuides follows the README and each guide as a reader would, starting in the
// checkout. A fenced block is a step, according to its language:
//
//	sh    is run. It must succeed, unless its output is shown.
//	text  is the output of the block before it. A line "..." stands for any lines.
//	diff  edits the file that the sentence before it names last, as in "Edit `a.go`:".
//
// Any other block is saved as the file that is named in that way.
func TestGuides(t *testing.T) {
	for _, program := range []string{"bash", "git"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	env := readerEnv(t)
	for _, page := range []string{"README.md", "docs/converters.md", "docs/first-adapter.md", "docs/reviewing.md"} {
		t.Run(filepath.Base(page), func(t *testing.T) {
			r := reader{dir: checkout, env: append([]string{"HOME=" + t.TempDir()}, env...)}
			// The README ends on a finding, and a guide on a green CI.
			if passed := r.follow(t, readText(t, filepath.Join(checkout, page))); !passed && page != "README.md" {
				t.Error("the last command failed")
			}
		})
	}
}

// readerEnv returns the variables that let a reader in a new home directory use the
// developer's Go caches, and install the command without replacing the developer's.
func readerEnv(t *testing.T) []string {
	t.Helper()
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOENV").Output()
	if err != nil {
		t.Fatal(err)
	}
	var goEnv map[string]string
	if err := json.Unmarshal(out, &goEnv); err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	env := []string{
		"GOBIN=" + bin,
		"PATH=" + bin + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"GOFLAGS=-buildvcs=false",
		"ADAPTLINT_CACHE=" + t.TempDir(),
		"XDG_CONFIG_HOME=" + t.TempDir(),
	}
	for name, value := range goEnv {
		env = append(env, name+"="+value)
	}
	return append(env, gitEnv...)
}

// A reader is someone at a shell.
type reader struct {
	dir string
	env []string
}

// fencedBlock matches a block's language and text, after the name of its file, if it has one.
var fencedBlock = regexp.MustCompile("(?ms)(?:`([^`\\s]+)`:\n\n)?^```(\\w*)\n(.*?)^```$")

// follow takes the page's steps, and reports whether its last command succeeded.
func (r *reader) follow(t *testing.T, page string) (passed bool) {
	t.Helper()
	var output string
	blocks := fencedBlock.FindAllStringSubmatch(page, -1)
	for i, block := range blocks {
		file, language, text := block[1], block[2], block[3]
		switch {
		case language == "sh":
			output, passed = r.run(t, text)
			if shown := i+1 < len(blocks) && blocks[i+1][2] == "text"; !passed && !shown {
				t.Fatalf("%sfailed:\n%s", text, output)
			}
		case language == "text":
			if !shows(text, output) {
				t.Errorf("the page shows:\n%s\nbut the output is:\n%s", text, output)
			}
		case file == "":
			t.Fatalf("no file is named for:\n%s", text)
		default:
			file = filepath.Join(r.dir, file)
			if language == "diff" {
				text = edited(t, readText(t, file), text)
			}
			if err := os.WriteFile(file, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
		}
	}
	return passed
}

// run runs the commands until one fails, and stays in the directory where they end.
func (r *reader) run(t *testing.T, commands string) (output string, passed bool) {
	t.Helper()
	lastDir := filepath.Join(t.TempDir(), "dir")
	cmd := exec.Command("bash", "--noprofile", "--norc", "-ec", `trap 'printf %s "$PWD" >"$0"' EXIT; `+commands, lastDir)
	cmd.Dir = r.dir
	cmd.Env = append(cmd.Environ(), r.env...)
	out, err := cmd.CombinedOutput()
	r.dir = readText(t, lastDir)
	return string(out), err == nil
}

// shows reports whether text is the output, given that a line "..." stands for any lines.
func shows(text, output string) bool {
	var pattern strings.Builder
	for line := range strings.Lines(text) {
		if line == "...\n" {
			pattern.WriteString(`(?:.*\n)+`)
		} else {
			pattern.WriteString(regexp.QuoteMeta(line))
		}
	}
	return regexp.MustCompile("^" + pattern.String() + "$").MatchString(output)
}

// edited applies a diff that has no line numbers, so each hunk must fit in just one place.
func edited(t *testing.T, text, diff string) string {
	t.Helper()
	for hunk := range strings.SplitSeq(diff, "@@\n") {
		var before, after string
		for line := range strings.Lines(hunk) {
			if line[0] != '+' {
				before += line[1:]
			}
			if line[0] != '-' {
				after += line[1:]
			}
		}
		if n := strings.Count(text, before); n != 1 {
			t.Fatalf("this hunk fits in %d places:\n%s\nof:\n%s", n, hunk, text)
		}
		text = strings.Replace(text, before, after, 1)
	}
	return text
}
