package registry_test

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/ruletest"
	"github.com/adaptlint/adaptlint/passes"
)

func TestFixtures(t *testing.T) {
	suite, err := passes.New(passes.Config{
		Registry: passes.RegistryConfig{Reserved: []string{"core"}, Capabilities: map[string]string{"Detection": "Detect"}},
	}.Select(map[string]bool{"registry": true}))
	if err != nil {
		t.Fatal(err)
	}
	ruletest.Run(t, suite[0])
}
