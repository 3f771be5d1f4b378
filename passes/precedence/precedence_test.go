package precedence_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/precedence"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, precedence.Analyzer) }
