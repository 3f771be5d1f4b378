package degradation_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/degradation"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, degradation.Analyzer) }
