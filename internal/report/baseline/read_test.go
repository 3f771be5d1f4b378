package baseline

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const sample = `{
  "version": 2,
  "baseline": [
    {"analyzer":"nocreds","subject":"<none>","count":1},
    {"analyzer":"nocreds","adapter":"A","subject":"$K","count":2},
    {"analyzer":"nocreds","adapter":"B","subject":"$K","count":1}
  ]
}
`

func edited(old, new string) string { return strings.Replace(sample, old, new, 1) }

// damaged maps files to what their errors must say.
var damaged = map[string]string{
	"\n":                                "empty",
	"\xff\xfe{\x00}\x00":                "UTF-8",
	sample[:60]:                         "line 4: not valid JSON",
	sample + sample:                     "line 9: not valid JSON",
	"[]":                                "not a baseline",
	"null":                              "not a baseline",
	`{"version": 1, "findings": []}`:    "not a baseline",
	`{"version": 3, "baseline": "new"}`: "version 3, and this adaptlint reads up to version 2; upgrade",
	edited(`2,`, `0,`):                  "not a baseline",
	edited(`2,`, `"1",`):                `line 2: unexpected string in "version"`,
	edited(`2}`, `2.5}`):                `line 5: unexpected number 2.5 in "count"`,
	edited(`2}`, `0}`):                  `entry 2 ("nocreds" in "A" about "$K") needs a "count"`,
	edited(`2}`, `2,"version":3}`):      `has "version": 3`,
	edited(`"nocreds"`, `""`):           `entry 1 has no "analyzer"`,
	edited(`"adapter"`, `"adaptor"`):    `unknown field "adaptor"`,
	edited(`"B"`, `"A"`):                "entry 3 (\"nocreds\" in \"A\" about \"$K\") repeats",
	edited("[\n", "[\n<<<<<<< HEAD\n"):  "line 4: unresolved merge conflict",
}

func TestParse(t *testing.T) {
	want := []Entry{entry("", "<none>", 1), entry("A", "$K", 2), entry("B", "$K", 1)}
	for _, text := range []string{sample, "\ufeff" + sample, strings.ReplaceAll(sample, "\n", "\r\n")} {
		if f, err := parse([]byte(text)); err != nil || !slices.Equal(f.Entries, want) {
			t.Errorf("parse(%q) = %v, %v; want %v", text, f, err, want)
		}
	}
	for text, want := range damaged {
		if _, err := parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("parse(%q): got %v, want an error with %q", text, err, want)
		}
	}
}

func TestReadMissing(t *testing.T) {
	_, err := Read(filepath.Join(t.TempDir(), "missing.json"))
	if err == nil || !strings.Contains(err.Error(), "missing.json") || !strings.Contains(err.Error(), "-write-baseline") {
		t.Errorf("got %v, want the file's name and the remedy", err)
	}
}

// FuzzParse checks that whatever is accepted means the same once written out.
func FuzzParse(f *testing.F) {
	f.Add([]byte(sample))
	for text := range damaged {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		first, err := parse(data)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\n\x1b") {
				t.Fatalf("the error is not one plain line: %q", err)
			}
			return
		}
		encoded := first.encode()
		second, err := parse(encoded)
		if err != nil || !slices.Equal(first.Entries, second.Entries) {
			t.Fatalf("%v was written as %s and read as %v, %v", first, encoded, second, err)
		}
	})
}
