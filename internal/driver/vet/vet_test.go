package vet

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// files maps slash-separated paths to their contents.
type files map[string]string

// write adds the files to dir, and returns dir.
func (f files) write(t *testing.T, dir string) string {
	t.Helper()
	for name, text := range f {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// newModule returns the root of example.com/m, which has the package a and the given files.
func newModule(t *testing.T, more files) string {
	t.Helper()
	t.Setenv("GOWORK", "off")
	// .git ends the search for settings.
	dir := files{".git": "", "go.mod": "module example.com/m\n\ngo 1.26\n", "a/a.go": "package a\n"}.write(t, t.TempDir())
	return more.write(t, dir)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got the error %v, want one with %q", err, want)
	}
}

func TestInvoked(t *testing.T) {
	for args, want := range map[string]bool{
		"-V=full":                     true,
		"-flags":                      true,
		"/work/b001/vet.cfg":          true,
		"-json -naming b001/vet.cfg":  true,
		"":                            false,
		"./...":                       false,
		"-flags ./...":                false,
		"-config vet.cfg ./...":       false,
		"-baseline velvet.cfg":        false,
		"report -format json -V=full": false,
	} {
		if got := Invoked(strings.Fields(args)); got != want {
			t.Errorf("Invoked(%q) = %t", args, got)
		}
	}
}

func TestCutAnalyzerFlags(t *testing.T) {
	for _, test := range []struct {
		args  string
		flags map[string]bool
		rest  string
	}{
		{"tool -json vet.cfg", nil, "tool -json vet.cfg"},
		{"tool -naming -c=1 --purity vet.cfg", map[string]bool{"naming": true, "purity": true}, "tool -c=1 vet.cfg"},
		{"tool -nocreds=false -naming=1", map[string]bool{"nocreds": false, "naming": true}, "tool"},
		{"tool -nocreds -nocreds=false", map[string]bool{"nocreds": false}, "tool"},
		{"purity -purity.x -puri", nil, "purity -purity.x -puri"},
	} {
		flags, rest, err := cutAnalyzerFlags(strings.Fields(test.args))
		if err != nil || !maps.Equal(flags, test.flags) || !slices.Equal(rest, strings.Fields(test.rest)) {
			t.Errorf("%s: got %v, %q, %v; want %v, %q", test.args, flags, rest, err, test.flags, test.rest)
		}
	}
	_, _, err := cutAnalyzerFlags([]string{"tool", "-purity=maybe"})
	wantError(t, err, `-purity: want true or false, not "maybe"`)
}

func TestCheckEnvironment(t *testing.T) {
	for _, test := range []struct{ modules, version, want string }{
		{"", "go1.26.0", "<nil>"},
		{"off", "go1.26.0", "GO111MODULE turns modules off"},
		{"on", "go1.999.0", "the go command is go1.999.0"},
	} {
		t.Setenv("GO111MODULE", test.modules)
		t.Setenv("GOVERSION", test.version)
		if got := fmt.Sprint(checkEnvironment()); !strings.Contains(got, test.want) {
			t.Errorf("GO111MODULE=%s GOVERSION=%s: got %s, want %s", test.modules, test.version, got, test.want)
		}
	}
}
