package slugmeta_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/slugmeta"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, slugmeta.Analyzer) }
