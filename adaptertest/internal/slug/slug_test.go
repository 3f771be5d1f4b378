package slug_test

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest/internal/slug"
	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

func TestCheck(t *testing.T) {
	const s = "find-it"
	type (
		object = map[string]any
		ref    string
		tool   struct {
			Name     string
			Metadata object
		}
		origin struct{ AgentprotoSlug ref }
		meta   struct{ AdditionalFields object }
		deep   struct {
			Name   string
			Meta   *meta
			Origin *origin
		}
		plain struct {
			ID          string
			InputSchema object
			Arguments   object
			Enabled     map[string]bool
			cache       object
		}
		private struct {
			name     string
			metadata object
		}
		wrapper struct{ Functions []*plain }
	)
	schema := object{"properties": nil}
	stamped := tool{Metadata: object{"x.agentprotoSlug": s}}

	for _, test := range []struct {
		name     string
		artifact any
		composed bool
		want     string // in the error
	}{
		{"nested", tool{Metadata: object{"x": map[string]string{"agentprotoSlug": s}}}, false, ""},
		{"flat with a dot", &stamped, false, ""},
		{"flat with a slash", tool{Metadata: object{"x/agentprotoSlug": s}}, false, ""},
		{"configured key", tool{Metadata: object{"origin": s}}, false, ""},
		{"map at depth", deep{Meta: &meta{stamped.Metadata}}, false, ""},
		{"converted, in a field at depth", deep{Origin: &origin{s}}, false, ""},
		{"ID beside maps that are not metadata", plain{ID: s, Arguments: schema, cache: object{}}, false, ""},
		{"ID in a wrapper", wrapper{[]*plain{{ID: s, Arguments: schema}}}, false, ""},
		{"in each of a slice", []tool{stamped, stamped}, false, ""},
		{"in a list of one", tool{Metadata: object{"x.agentprotoSlug": []string{s}}}, false, ""},
		{"composed, in a list", tool{Metadata: object{"x.agentprotoSlug": []string{"a", s}}}, true, ""},
		{"composed, joined", tool{Metadata: object{"x.agentprotoSlug": "a," + s}}, true, ""},
		{"composed, in one of a slice", []tool{{}, stamped}, true, ""},

		{"missing", tool{Name: "Find it"}, false, "artifact does not hold it"},
		{"in an unexported map", plain{Arguments: schema, cache: stamped.Metadata}, false, `artifact.ID holds ""`},
		{"in the schema", plain{Arguments: schema, InputSchema: stamped.Metadata}, false, `artifact.ID holds ""`},
		{"no namespace", tool{Metadata: object{"agentprotoSlug": s}}, false, "has no namespace"},
		{"empty namespace", tool{Metadata: object{".agentprotoSlug": s}}, false, "has no namespace"},
		{"empty nested namespace", tool{Metadata: object{"": object{"agentprotoSlug": s}}}, false, "has no namespace"},
		{"misspelt", tool{Metadata: object{"x.agentProtoSlug": s}}, false, "is misspelt"},
		{"other value", tool{Metadata: object{"x.agentprotoSlug": "FIND-IT"}}, false, `holds "FIND-IT"`},
		{"listed with another, but not composed", tool{Metadata: object{"x.agentprotoSlug": []string{"a", s}}}, false, "holds"},
		{"joined, but not composed", tool{Metadata: object{"x.agentprotoSlug": "a," + s}}, false, `holds "a,find-it"`},
		{"composed, part of another slug", tool{Metadata: object{"x.agentprotoSlug": "a,re" + s}}, true, `holds "a,refind-it"`},
		{"name despite metadata", tool{Name: s}, false, "only artifact.Name holds it"},
		{"name despite a nil pointer to metadata", deep{Name: s}, false, "only artifact.Name holds it"},
		{"name despite unexported metadata", private{name: s, metadata: object{}}, false, "only artifact.name holds it"},
		{"display name", plain{ID: "Find it", Arguments: schema}, false, `artifact.ID holds "Find it"`},
		{"missing in one of a slice", []tool{stamped, {}}, false, "artifact[1] does not hold it"},
		{"func", func() {}, false, slug.ErrNowhere.Error()},
	} {
		t.Run(test.name, func(t *testing.T) {
			rule := slug.Rule{
				Slug:     s,
				Keys:     []string{"origin"},
				Composed: test.composed,
				IsSchema: func(v *snapshot.Value) bool { return v.Find("properties") != nil },
			}
			err := rule.Check(snapshot.Take(test.artifact, nil))
			if (err == nil) != (test.want == "") || err != nil && !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}
