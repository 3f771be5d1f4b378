package toolchain

import (
	"strings"
	"testing"
)

func TestCheck(t *testing.T) {
	for _, test := range []struct {
		built, running string
		ok             bool
	}{
		{"go1.26.0", "go1.26.8", true},
		{"go1.27.3", "go1.26.8", true},
		{"go1.26.8", "go1.27.3", false},
		{"go1.26.8", "go1.27rc1", false},
		{"go1.26.8 X:boringcrypto", "go1.27.3-X:nodwarf5", false},
		{"go1.26.8", "devel go1.28-abcdef Mon Jan 4", false},
		{"go1.28-devel_abcdef Mon Jan 4", "go1.28.1", true},
		{"go1.26.8", "", true}, // a build system other than the go command
	} {
		if err := check(test.built, test.running); (err == nil) != test.ok {
			t.Errorf("built with %q and run under %q: got error %v", test.built, test.running, err)
		}
	}
}

func TestRemedyInPreCommit(t *testing.T) {
	t.Setenv("PRE_COMMIT", "1")
	if err := check("go1.26.8", "go1.27.3"); err == nil || !strings.Contains(err.Error(), "pre-commit clean") {
		t.Errorf("got %v, want the command that rebuilds the hook", err)
	}
}
