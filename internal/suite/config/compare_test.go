package config

import (
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWhatLoosensNoCreds(t *testing.T) {
	own := runtime.GOOS + "/" + runtime.GOARCH
	loosens := func(before, after string) bool {
		var both [2]Config
		for i, text := range []string{before, after} {
			var err error
			if both[i], err = decode("f.yml", []byte(text)); err != nil {
				t.Fatal(err)
			}
		}
		return slices.ContainsFunc(Compare(both[0], both[1]), func(c Change) bool { return slices.Contains(c.Loosens, NoCreds) })
	}
	for _, test := range []struct{ tight, loose string }{
		{"", "disable: nocreds"},
		{"locked: nocreds", ""},
		{"require-proof: nocreds", ""},
		{"min-adapters: 3", "min-adapters: 2"},
		{"min-adapters: 3", ""},
		{"handles: x.Def", ""},
		{"", "resolvers: x.Host"},
		{"", "allow-env: HOME"},
		{"allow-env: ACME_REGION", "allow-env: 'ACME_*'"},
		{"secret-sources: x", ""},
		{"secret-names: pin", ""},
		{"", "trusted: x"},
		{"strict-bridges: x", ""},
		{"strict-bridges: x", "strict-bridges: x\nbridges: false"},
		{"builds: [js/wasm, plan9/386]", "builds: js/wasm"},
		{"", "baseline: b.json"},
		{"", "exclude: x"},
	} {
		if !loosens(test.tight, test.loose) {
			t.Errorf("from %q to %q is not looser", test.tight, test.loose)
		}
		if loosens(test.loose, test.tight) {
			t.Errorf("from %q to %q is looser", test.loose, test.tight)
		}
	}
	for after, want := range map[string]bool{
		"builds: js/wasm":                   true,
		"builds: [js/wasm, " + own + "]":    false,
		"disable: purity":                   false,
		"slug-keys: id":                     false,
		"bridges: false":                    false,
		"locked: nocreds\nbaseline: b.json": false,
	} {
		if got := loosens("", after); got != want {
			t.Errorf("adding %q: looser = %t, want %t", after, got, want)
		}
	}
}

func TestNarrowing(t *testing.T) {
	c := Config{Locked: []string{NoCreds}, Disable: []string{Purity, Naming}, AllowEnv: []string{"*"}, Bridges: new(true)}
	want := []Change{{"disable", Purity, true, []string{Purity}}, {"allow-env", "*", true, []string{NoCreds}}}
	if diff := cmp.Diff(want, c.Narrowing()); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
