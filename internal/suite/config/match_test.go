package config

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

func TestExcludes(t *testing.T) {
	const pkg, file = "example.com/x/internal/gen", "/home/legacy/x/internal/gen/tool_gen.go"
	for _, test := range []struct {
		pattern           string
		wantPkg, wantFile bool
	}{
		{"example.com/x/internal/gen", true, true},
		{"example.com/x/...", true, true},
		{"example.com/x/**", true, true},
		{"./internal/...", true, true},
		{"internal/", true, true},
		{"internal/gen/**", true, true},
		{"gen", true, true},
		{"*_gen.go", false, true},
		{"**/gen/*.go", false, true},
		{"internal/gen/tool_gen.go", false, true},
		{"example.com/x", false, false},
		{"internal/*.go", false, false},
		{"en", false, false},
		{"legacy/**", false, false}, // where the checkout is does not count
		{"./internal/gen", true, true},
		{"./internal/*/*_gen.go", false, true},
		{"./...", true, true},
		{"./gen", false, false},
		{"./*_gen.go", false, false},
		{".", false, false},
	} {
		c := Anchor(Config{Exclude: []string{test.pattern}}, "/home/legacy/x", project.Module{Dir: "/home/legacy/x", Path: "example.com/x"})
		if gotPkg, gotFile := c.Excludes(pkg, ""), c.Excludes(pkg, file); gotPkg != test.wantPkg || gotFile != test.wantFile {
			t.Errorf("%q excludes the package: %t, the file: %t; want %t, %t", test.pattern, gotPkg, gotFile, test.wantPkg, test.wantFile)
		}
	}
}

func TestAnchorInAWorkspace(t *testing.T) {
	modules := []project.Module{{Dir: "/[r]/a", Path: "example.com/a"}, {Dir: "/[r]/svc/b", Path: "example.com/b"}}
	for pattern, want := range map[string][]string{
		"./a/gen":      {"example.com/a/gen"},
		"./*/gen":      {"example.com/a/gen"},
		"./svc/...":    {"example.com/b", "example.com/b/gen"},
		"./**/gen":     {"example.com/a/gen", "example.com/b/gen"},
		"../other/...": nil,
		"./gen":        nil,
		".":            nil,
	} {
		c := Anchor(Config{Exclude: []string{pattern}}, "/[r]", modules...)
		all := []string{"example.com/a", "example.com/a/gen", "example.com/b", "example.com/b/gen"}
		if got := slices.DeleteFunc(all, func(pkg string) bool { return !c.Excludes(pkg, "") }); !slices.Equal(got, want) || c.Validate() != nil {
			t.Errorf("%q excludes %q, want %q; %v", pattern, got, want, c.Validate())
		}
	}
}

func TestAllowsEnv(t *testing.T) {
	for name, want := range map[string]bool{"ACME_REGION": true, "B_MODE": true, "MY_ACME_KEY": false, "acme_region": false} {
		if got := everyField.AllowsEnv(name); got != want {
			t.Errorf("AllowsEnv(%q) = %t, want %t", name, got, want)
		}
	}
}

func TestMethod(t *testing.T) {
	r := Registry{Capabilities: map[string]string{"detection": "Detect"}}
	if got, other := r.Method("Detection"), r.Method("Launch"); got != "Detect" || other != "" {
		t.Errorf(`got %q and %q, want "Detect" and ""`, got, other)
	}
}

func TestSelect(t *testing.T) {
	c := Config{Enable: []string{Naming}, Disable: []string{SlugMeta, Degradation, Constraints, Precedence, Purity, HostFit}}
	for _, test := range []struct {
		flags map[string]bool
		want  []string
	}{
		{nil, []string{NoCreds, NoMutate, Naming, Directives}},
		{map[string]bool{NoCreds: false, Naming: false}, []string{NoMutate, Directives}},
		{map[string]bool{Purity: true, PlugIns: true, NoCreds: false}, []string{Purity, PlugIns}},
	} {
		selected := c.Select(test.flags)
		got := slices.DeleteFunc(slices.Clone(Analyzers), func(name string) bool { return !selected.Enabled(name) })
		if !slices.Equal(got, test.want) {
			t.Errorf("flags %v enable %v, want %v", test.flags, got, test.want)
		}
	}
}
