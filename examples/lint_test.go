package examples_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
)

// The settings in .adaptlint.yml make an unproven verdict a finding, too.
func TestLint(t *testing.T) {
	adaptertest.Lint(t, "./...")
}
