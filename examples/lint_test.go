package examples_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
)

// The settings in .adaptlint.yml make an unproven verdict a finding.
func TestLint(t *testing.T) {
	adaptertest.Lint(t, "./...")
}
