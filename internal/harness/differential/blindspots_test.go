package differential

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/adaptlint/adaptlint/internal/driver"
)

func TestBlindSpots(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/blindspots.txtar")
	if err != nil {
		t.Fatal(err)
	}
	files, err := txtar.FS(archive)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	run, err := driver.Check(driver.Options{Dir: dir, Patterns: []string{"./..."}})
	if err != nil {
		t.Fatal(err)
	}
	judged := 0
	for _, a := range run.Adapters {
		if !strings.HasSuffix(a.Name, ".ToHostTool") {
			continue
		}
		judged++
		path := strings.Split(strings.TrimPrefix(a.Name, "example.com/m/"), "/")
		for _, rule := range rules {
			if j := a.Judgements[rule]; (path[0] == rule || path[0] == "all") && string(j.Verdict) != path[1] {
				t.Errorf("%s: %s is %s; gaps: %v", a.Name, rule, j.Verdict, j.Gaps)
			}
		}
	}
	if want := len(archive.Files) - 2; judged != want { // all but go.mod and proto
		t.Errorf("%d adapters were judged, want %d", judged, want)
	}
}
