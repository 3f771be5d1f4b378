package config

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestNestedModule(t *testing.T) {
	const root = "enable: naming\nlocked: [nocreds, naming]\nrequire-proof: nocreds\nmin-adapters: 3\nsecret-names: pin\n"
	inherited := Config{Enable: []string{Naming}, Locked: []string{NoCreds, Naming}, RequireProof: []string{NoCreds}, SecretNames: []string{"pin"}}
	type files map[string]string
	for _, test := range []struct {
		name  string
		files files
		want  Config
	}{
		{"without settings", files{".git": "", ".adaptlint.yml": root}, inherited},
		{"in a copy without .git", files{".adaptlint.yml": root}, inherited},
		{"in a repository of its own", files{".adaptlint.yml": root, "a/.git": ""}, Config{}},
		{
			"under the plugin's block of a root module",
			files{"go.mod": "", ".golangci.yml": "linters: {settings: {custom: {adaptlint: {settings: {locked: nocreds, min-adapters: 3}}}}}"},
			Config{Locked: []string{NoCreds}},
		},
		{
			"with settings",
			files{".adaptlint.yml": root, "a/m/.adaptlint.yml": "disable: [nocreds, purity]\nlocked: nomutate\nmin-adapters: 1"},
			Config{Enable: []string{Naming}, Disable: []string{Purity}, Locked: []string{NoMutate, NoCreds, Naming}, RequireProof: []string{NoCreds}, MinAdapters: 1},
		},
		{
			"with a file half-way",
			files{".adaptlint.yml": "locked: nocreds", "a/.adaptlint.yml": "slug-keys: id"},
			Config{Locked: []string{NoCreds}, SlugKeys: []string{"id"}},
		},
		{
			"in a nested workspace",
			files{".adaptlint.yml": "locked: nocreds", "a/go.work": "", "a/.adaptlint.yml": "min-adapters: 2"},
			Config{Locked: []string{NoCreds}, MinAdapters: 2},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOWORK", "")
			tree := fstest.MapFS{"a/m/go.mod": {}}
			for name, text := range test.files {
				tree[name] = &fstest.MapFile{Data: []byte(text)}
			}
			dir := t.TempDir()
			if err := os.CopyFS(dir, tree); err != nil {
				t.Fatal(err)
			}
			source, err := Find(filepath.Join(dir, "a", "m"))
			if err != nil {
				t.Fatal(err)
			}
			got, err := source.Read()
			if diff := cmp.Diff(test.want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
				t.Errorf("error %v, (-want +got):\n%s", err, diff)
			}
		})
	}
}
