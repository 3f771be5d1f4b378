package directives_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/directives"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, directives.Analyzer) }
