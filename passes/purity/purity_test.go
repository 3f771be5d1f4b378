package purity_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes/purity"
)

func TestFixtures(t *testing.T) { ruletest.Run(t, purity.Analyzer) }
