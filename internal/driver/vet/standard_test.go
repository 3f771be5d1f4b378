package vet

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/front/facts"
)

func TestStandardPackagesBecomeOutlines(t *testing.T) {
	const open = "package os\nimport \"io\"\nimport \"sync\"\nfunc Open() io.Reader { sync.OnceFunc(helper); return nil }\n"
	for _, test := range []struct {
		name   string
		source files
		want   string // the start of the one file that is left, or empty for the source as it is
		gone   string // words that it lacks
	}{
		{
			name:   "bodies and what only they use are dropped",
			source: files{"a.go": open, "b.go": "package os\nfunc helper() {}\n"},
			want:   `package os import "io" func Open() io.Reader`,
			gone:   "sync helper",
		},
		{
			name:   "a major version is not the name",
			source: files{"a.go": "package os\nimport \"math/rand/v2\"\nvar R *rand.Rand\n"},
			want:   `package os import "math/rand/v2" var R *rand.Rand`,
		},
		{
			name:   "one file stays for the package clause",
			source: files{"a.go": "package os\nfunc a() {}\n", "b.go": "package os\nfunc b() {}\n"},
			want:   "package os",
			gone:   "func",
		},
		{name: "a dot import", source: files{"a.go": open, "b.go": "package os\nimport . \"io\"\nvar R Reader\n"}},
		{name: "an import with an unexpected name", source: files{"a.go": "package os\nimport \"internal/odd\"\nvar T other.T\n"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := test.source.write(t, t.TempDir())
			var sources []string
			for _, name := range slices.Sorted(maps.Keys(test.source)) {
				sources = append(sources, filepath.Join(dir, name))
			}
			list, _ := json.Marshal(sources) // strings always encode
			file := describe(t, fmt.Sprintf(`"ImportPath": "os", "Dir": %q, "GoFiles": %s`, dir, list))
			if got, err := mustRead(t, file).prepare(nil, false); err != nil || !slices.Equal(got, []*analysis.Analyzer{facts.Analyzer}) {
				t.Fatalf("got %v, %v; want the facts alone", got, err)
			}

			given := mustRead(t, file).GoFiles
			if test.want == "" {
				if !slices.Equal(given, sources) {
					t.Errorf("unitchecker is given %q, want the source", given)
				}
				return
			}
			if len(given) != 1 || filepath.Dir(given[0]) != filepath.Dir(file) {
				t.Fatalf("unitchecker is given %q, want one file beside %s, where the go command removes it", given, file)
			}
			data, err := os.ReadFile(given[0])
			if err != nil {
				t.Fatal(err)
			}
			text := strings.Join(strings.Fields(string(data)), " ")
			kept := func(word string) bool { return strings.Contains(text, word) }
			if !strings.HasPrefix(text, test.want) || slices.ContainsFunc(strings.Fields(test.gone), kept) {
				t.Errorf("got %s\nwant %s, and none of [%s]", text, test.want, test.gone)
			}
		})
	}
}
