package revision

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// files maps slash-separated paths to their contents.
type files map[string]string

// A fixture is a git repository in the directory "repo", with nothing beside it.
type fixture struct {
	*testing.T
	dir string
}

// newFixture commits the files to the branch main.
func newFixture(t *testing.T, base files) fixture {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "GOWORK": "", "GOFLAGS": "", "GOENV": "off",
	} {
		t.Setenv(name, value)
	}
	outside, err := filepath.EvalSymlinks(t.TempDir())
	f := fixture{t, filepath.Join(outside, "repo")}
	f.must(err)
	f.must(os.Mkdir(f.dir, 0o777))
	f.git("init --initial-branch=main --template=")
	f.commit("base", base)
	return f
}

func (f fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f fixture) path(name string) string { return filepath.Join(f.dir, name) }

// git runs each command, and returns what the last one prints.
func (f fixture) git(commands ...string) (output string) {
	f.Helper()
	for _, command := range commands {
		cmd := exec.Command("git", strings.Fields("-c user.name=test -c user.email=test@example.com -c protocol.file.allow=always "+command)...)
		cmd.Dir = f.dir
		out, err := cmd.CombinedOutput()
		if err != nil {
			f.Fatalf("git %s: %v\n%s", command, err, out)
		}
		output = strings.TrimSpace(string(out))
	}
	return output
}

// write puts the files in the working tree. In them, $REPO stands for its root.
func (f fixture) write(all files) {
	f.Helper()
	for name, text := range all {
		f.must(os.MkdirAll(filepath.Dir(f.path(name)), 0o777))
		f.must(os.WriteFile(f.path(name), []byte(strings.ReplaceAll(text, "$REPO", filepath.ToSlash(f.dir))), 0o666))
	}
}

func (f fixture) link(name, target string) {
	f.Helper()
	if err := os.Symlink(target, f.path(name)); err != nil {
		f.Skip(err)
	}
}

func (f fixture) commit(message string, all files) {
	f.Helper()
	f.write(all)
	f.git("add .", "commit --allow-empty --message="+message)
}

// fork returns the copy of the commit at which the working tree forked from main.
func (f fixture) fork() *Copy {
	f.Helper()
	c, err := ForkPoint(f.Context(), f.dir, "main")
	f.must(err)
	f.Cleanup(func() { f.must(c.Remove()) })
	return c
}

// tree returns the files below dir.
func (f fixture) tree(dir string) files {
	f.Helper()
	all, root := files{}, os.DirFS(dir)
	f.must(fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(root, name)
		all[name] = string(data)
		return err
	}))
	return all
}

func (f fixture) read(name string) string {
	f.Helper()
	data, err := os.ReadFile(name)
	f.must(err)
	return string(data)
}

func (f fixture) same(what string, got, want any) {
	f.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		f.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func (f fixture) fails(err error, want string) {
	f.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		f.Errorf("got the error %v, want one with %q", err, want)
	}
}
