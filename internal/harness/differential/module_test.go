package differential

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// importable lists the packages that generated code may name.
var importable = slices.Concat(libraries, strings.Fields(`cmp container/ring context flag io/fs log log/slog net/http path/filepath sync
	sync/atomic time example.com/gen/app example.com/gen/conf example.com/gen/tools example.com/gen/adapt example.com/gen/lib example.com/gen/proto example.com/gen/watch`))

var comments = regexp.MustCompile(`/\*.*?\*/`)

// file returns the declarations with the imports that they need. If watching is set,
// their comments become code.
func file(name, decls string, watching bool) []byte {
	if watching {
		decls = strings.NewReplacer("/*", "", "*/", "").Replace(decls)
	}
	text, code := "package "+name+"\n", comments.ReplaceAllString(decls, "")
	for _, p := range importable {
		if regexp.MustCompile(`\b` + path.Base(p) + `\.[A-Z]`).MatchString(code) {
			text += fmt.Sprintf("import %q\n", p)
		}
	}
	return []byte(text + decls)
}

// writeModule writes the programs into a copy of testdata/module.
func writeModule(t *testing.T, programs []*program, watching bool) string {
	t.Helper()
	var local, lib, main, list strings.Builder
	for _, p := range programs {
		local.WriteString(p.local)
		lib.WriteString(p.lib)
		main.WriteString(p.main)
		call := "adapt." + p.name()
		if p.byValue {
			call = "byValue(" + call + ")"
		}
		if p.resolvers != "" {
			call = "withResolvers(" + call + ")"
		}
		fmt.Fprintf(&list, "{%q, %d, %t, %t, %t, %s},\n", p.name(), p.ifs, p.loops, p.inLoop, p.unwatched, call)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata/module")); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string][]byte{
		"adapt/adapt.go": file("adapt", local.String(), watching),
		"lib/lib.go":     file("lib", lib.String(), watching),
		"run/list.go":    file("main", "func setUp() {\n"+main.String()+"}\nvar adapters = []adapter{\n"+list.String()+"}\n", watching),
	} {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, text, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

// A behaviour is what the runs of one adapter showed.
type behaviour struct {
	// Broken gives, for each rule that it breaks, options that show it.
	Broken map[string]json.RawMessage
	// Panicked is set if a library refused its arguments, so that not all of it ran.
	Panicked bool
}

// execute runs the programs on every path, in an empty directory and with an
// environment that holds nothing but a made-up key.
func execute(t *testing.T, programs []*program) map[string]behaviour {
	t.Helper()
	module, home := writeModule(t, programs, true), t.TempDir()
	// Optimising takes longer than running does.
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=example.com/gen/...=-N -l", "-ldflags=-w", "-o", "run.exe", "./run")
	build.Dir = module
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the adapters: %v\n%s", err, out)
	}
	report := filepath.Join(module, "behaviour.json")
	run := exec.CommandContext(t.Context(), filepath.Join(module, "run.exe"), report)
	run.Dir, run.Env = home, []string{"ACME_API_KEY=planted-secret", "ACME_VALUE=planted-secret", "HOME=" + home, "TMPDIR=" + home, "TMP=" + home}
	if out, err := run.CombinedOutput(); err != nil {
		t.Fatalf("running the adapters: %v\n%s", err, out)
	}
	data, err := os.ReadFile(report)
	if err != nil {
		t.Fatal(err)
	}
	var behaviours map[string]behaviour
	if err := json.Unmarshal(data, &behaviours); err != nil {
		t.Fatal(err)
	}
	return behaviours
}
