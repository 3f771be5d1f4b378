package config

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestFindAndRead(t *testing.T) {
	// Each file's min-adapters says which one it is.
	own := func(n int) string { return fmt.Sprintf("min-adapters: %d", n) }
	plugin := func(n int) string {
		return fmt.Sprintf("linters: {settings: {custom: {adaptlint: {settings: {%s}}}}}", own(n))
	}
	type files map[string]string
	for _, test := range []struct {
		name    string
		files   files
		want    int
		wantErr string
	}{
		{name: "none"},
		{name: "own", files: files{"m/.adaptlint.yml": own(1)}, want: 1},
		{name: "yaml", files: files{"m/.adaptlint.yaml": own(1)}, want: 1},
		{name: "plugin's", files: files{"m/.golangci.yml": plugin(2)}, want: 2},
		{name: "own first", files: files{"m/.adaptlint.yml": own(1), "m/.golangci.yml": plugin(2)}, want: 1},
		{name: "plugin's above the module", files: files{".golangci.yaml": plugin(2)}, want: 2},
		{name: "plugin's above another file", files: files{".golangci.yml": plugin(2), "m/.golangci.yml": "version: '2'"}, want: 2},
		{name: "nested", files: files{"m/.adaptlint.yml": own(1), "m/p/.adaptlint.yml": own(2)}, want: 1},
		{name: "workspace first", files: files{"go.work": "", ".golangci.yml": plugin(2), "m/.adaptlint.yml": own(1)}, want: 2},
		{name: "module in a workspace", files: files{"go.work": "", "m/.adaptlint.yml": own(1)}, want: 1},
		{name: "broken, but not ours", files: files{"m/.golangci.yml": "linters: ["}},
		{name: "broken", files: files{"m/.golangci.yml": "adaptlint: ["}, wantErr: ".golangci.yml: yaml:"},
		{name: "both spellings", files: files{"m/.adaptlint.yml": "", "m/.adaptlint.yaml": ""}, wantErr: "keep one"},
		{name: "TOML", files: files{"m/.golangci.toml": "[linters.settings.custom.adaptlint]"}, wantErr: "copy them to .adaptlint.yml"},
		{name: "too large", files: files{"m/.adaptlint.yml": strings.Repeat("#", maxSize+1)}, wantErr: "larger than 1 MB"},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Setenv("GOWORK", "")
			tree := fstest.MapFS{"m/go.mod": {}, "m/p/p.go": {}}
			for name, text := range test.files {
				tree[name] = &fstest.MapFile{Data: []byte(text)}
			}
			dir := t.TempDir()
			if err := os.CopyFS(dir, tree); err != nil {
				t.Fatal(err)
			}
			var c Config
			source, err := Find(filepath.Join(dir, "m", "p"))
			if err == nil {
				c, err = source.Read()
			}
			if (err != nil) != (test.wantErr != "") || err != nil && !strings.Contains(err.Error(), test.wantErr) {
				t.Fatalf("got error %v, want %q", err, test.wantErr)
			}
			if c.MinAdapters != test.want {
				t.Errorf("read file %d (%s), want %d", c.MinAdapters, source.File, test.want)
			}
		})
	}
}
