package project_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/adaptlint/adaptlint/internal/suite/project"
)

func TestFind(t *testing.T) {
	repo := t.TempDir()
	err := os.CopyFS(repo, fstest.MapFS{
		".git":          {},
		"ws/go.work":    {Data: []byte("use ./a\nuse ./b")},
		"ws/a/go.mod":   {},
		"ws/a/pkg/p.go": {},
		"other.work":    {Data: []byte("use ./ws/a")},
	})
	if err != nil {
		t.Fatal(err)
	}
	ws := filepath.Join(repo, "ws")
	a, b := filepath.Join(ws, "a"), filepath.Join(ws, "b")
	for _, test := range []struct {
		gowork         string
		roots, modules []string
	}{
		{"", []string{ws, a}, []string{a, b}},
		{"off", []string{a}, []string{a}},
		{filepath.Join(repo, "other.work"), []string{repo, a}, []string{a}},
	} {
		t.Setenv("GOWORK", test.gowork)
		p := project.Find(filepath.Join(a, "pkg"))
		modules, err := p.Modules()
		if err != nil || !slices.Equal(p.Roots(), test.roots) || !slices.Equal(modules, test.modules) {
			t.Errorf("GOWORK=%s: got %q and %q (%v), want %q and %q", test.gowork, p.Roots(), modules, err, test.roots, test.modules)
		}
	}
	if got := project.Top(a); got != repo {
		t.Errorf("the top is %s, want %s", got, repo)
	}
}
