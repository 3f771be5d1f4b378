package naming_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/naming"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, naming.Analyzer) }
