package baseline

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// sampleRun has the findings of sample, out of order, and one of purity.
func sampleRun() *result.Run {
	return newRun(finding(1, "$K", "A", "B"), result.Finding{Analyzer: "purity"}, finding(2, "$K", "A"), finding(3, "<none>"))
}

func everything(analyzer, adapter string) bool { return true }

func checkFile(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("%s (-want +got):\n%s", path, diff)
	}
	if files, err := os.ReadDir(filepath.Dir(path)); err != nil || len(files) != 1 {
		t.Errorf("the directory holds %v, %v; want one file", files, err)
	}
}

func TestWriteThenApply(t *testing.T) {
	path, locked := filepath.Join(t.TempDir(), "baseline.json"), []string{"purity"}
	for _, run := range []*result.Run{newRun(), sampleRun()} {
		if _, err := Write(path, run, locked, everything); err != nil {
			t.Fatal(err)
		}
	}
	checkFile(t, path, sample)

	f, err := Read(path)
	if err != nil {
		t.Fatal(err)
	}
	moved := sampleRun()
	for i := range moved.Findings {
		moved.Findings[i].Position = result.Position{File: "b.go", Line: 100 - i}
	}
	if stale := f.Apply(moved, locked); len(stale) > 0 || len(moved.Findings) != 1 || moved.Findings[0].Analyzer != "purity" {
		t.Errorf("got findings %v and stale entries %v, want only the locked finding", moved.Findings, stale)
	}
}

// JSON cannot hold these bytes, and a string constant of Go can.
func TestSubjectThatIsNotUTF8(t *testing.T) {
	run := func() *result.Run { return newRun(finding(1, "$K\xff\xfe", "A"), finding(2, "$K\xfe\xff", "A")) }
	path := filepath.Join(t.TempDir(), "baseline.json")
	if _, err := Write(path, run(), nil, everything); err != nil {
		t.Fatal(err)
	}
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	const entry = `{"analyzer":"nocreds","adapter":"A","subject":"$K\ufffd\ufffd","count":1}`
	const released = `{"version": 1, "baseline": [` + entry + "," + entry + "]}"
	for _, text := range []string{string(written), released} {
		f, err := parse([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		again := run()
		if stale := f.Apply(again, nil); len(stale)+len(again.Findings) > 0 {
			t.Errorf("%s: got findings %v and stale entries %v", text, again.Findings, stale)
		}
	}
}

func TestWriteDestroysNothing(t *testing.T) {
	for _, old := range []string{"package main\n", `{"version": 3}`} {
		dir := t.TempDir()
		file := filepath.Join(dir, "file")
		if err := os.WriteFile(file, []byte(old), 0o644); err != nil {
			t.Fatal(err)
		}
		for path, want := range map[string]string{
			file:                                 "left as it is",
			dir:                                  "not a regular file",
			filepath.Join(dir, "absent", "file"): filepath.Join(dir, "absent", "file") + ": ",
		} {
			if _, err := Write(path, sampleRun(), nil, everything); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("Write(%s): got %v, want an error with %q", path, err, want)
			}
		}
		checkFile(t, file, old)
	}
}
