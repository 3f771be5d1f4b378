package constraints_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/ruletest"
	"github.com/adaptlint/adaptlint/passes/constraints"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, constraints.Analyzer) }
