package track_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/harness/slow"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/track"
)

// No tracker may depend on seeing an event before or after another, unless it is given that one's result.
func TestOrderOfTrackers(t *testing.T) {
	check := func() string {
		cfg := config.Config{Enable: config.Analyzers}
		run, err := driver.Check(driver.Options{Dir: "../../testdata/rules", Patterns: strings.Fields(slow.Pick("./degradation/... ./hostfit/... ./precedence/...", "./...")), Config: &cfg})
		if err != nil {
			t.Fatal(err)
		}
		if len(run.Findings) == 0 {
			t.Fatal("the fixtures have no findings")
		}
		text, err := json.MarshalIndent(run, "", " ")
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	forwards := check()
	track.AttachBackwards(t)
	if diff := cmp.Diff(forwards, check()); diff != "" {
		t.Errorf("(-forwards +backwards)\n%s", diff)
	}
}
