package nomutate_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/nomutate"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, nomutate.Analyzer) }
