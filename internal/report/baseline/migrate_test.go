package baseline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func TestMigrate(t *testing.T) {
	at := func(line int, subject string, parts ...string) result.Finding {
		return result.Finding{Position: result.Position{Line: line}, Adapters: []string{"A"}, Subject: subject, Parts: parts}
	}
	omits := func(parts ...string) result.Finding { return at(1, strings.Join(parts, " "), parts...) }
	type findings = []result.Finding
	for _, test := range []struct {
		name, analyzer, subject string // of an entry of version 1, with a count of 1
		found                   findings
		want                    string // the entries of version 2
		standing                int
	}{
		{"one subject", "nocreds", "$K", findings{at(1, "$K")}, "$K:1", 0},
		{"another variable at the position", "nocreds", "$K", findings{at(1, "$K"), at(1, "$L")}, "$K:1", 1},
		{"two like faults at the position", "nocreds", "os.Getenv", findings{at(1, "os.Getenv"), at(1, "os.Getenv")}, "os.Getenv:2", 0},
		{"two positions", "nocreds", "$K", findings{at(1, "$K"), at(2, "$K")}, "$K:1", 2},
		{"a subject with a space", "purity", "timers time.Now", nil, "timers time.Now:1", 0},
		{"another adapter's name for the handle", "nomutate", "h.Tags", findings{at(1, "tool.Tags")}, "tool.Tags:1", 0},
		{"omissions", "constraints", "Mutates enum", findings{omits("Mutates", "enum")}, "Mutates:1, enum:1", 0},
		{"omissions that are mended", "constraints", "Mutates enum", nil, "Mutates:1, enum:1", 0},
		{"fewer omissions", "constraints", "Mutates enum", findings{omits("enum")}, "enum:1", 0},
		{"one more omission", "constraints", "enum", findings{omits("enum", "required")}, "enum:1", 1},
		{
			"omissions that were never listed", "constraints", "enum", findings{omits("Strict", "dependencies", "enum", "items"+result.NoPlace)},
			"Strict:1, dependencies:1, enum:1, items (no place):1", 0,
		},
		{"only those that were never listed", "constraints", "enum", findings{omits("Strict")}, "enum:1", 1},
		{"a decoding", "constraints", "p.Schema", findings{at(1, "p.Schema", "enum", "format")}, "enum:1, format:1", 0},
		{"a list of deletions", "constraints", "enum", findings{at(1, "dependencies", "enum", "dependencies")}, "dependencies:1, enum:1", 0},
		{"a lost schema", "constraints", "lost required", findings{at(2, "lost required"), omits("required")}, "lost required:1", 1},
	} {
		t.Run(test.name, func(t *testing.T) {
			old, err := parse(fmt.Appendf(nil, `{"version":1,"baseline":[{"analyzer":%q,"adapter":"A","subject":%q,"count":1}]}`, test.analyzer, test.subject))
			if err != nil {
				t.Fatal(err)
			}
			for i := range test.found {
				test.found[i].Analyzer = test.analyzer
			}
			run := &result.Run{Findings: test.found}
			var got []string
			for _, e := range old.Migrate(run).Entries {
				got = append(got, fmt.Sprint(e.Subject, ":", e.Count))
			}
			if diff := cmp.Diff(test.want, strings.Join(got, ", ")); diff != "" {
				t.Errorf("entries (-want +got):\n%s", diff)
			}
			if old.Apply(run, nil); len(run.Findings) != test.standing {
				t.Errorf("these stand, want %d: %v", test.standing, run.Findings)
			}
		})
	}
}
