package constraints_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/constraints"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, constraints.Analyzer) }
