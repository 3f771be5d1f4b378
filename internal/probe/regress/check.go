package regress

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/probe/trial"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// A test has no validator, and cannot know how the fault will be mended. So it looks at
// the smallest part of the output that shows the fault, and fails while that is as the
// probe saw it: a keyword that is missing, or one that has a certain value.

// A symptom is a part of the artifact's JSON, by the keys and indexes that lead to it.
type symptom struct {
	keys []string
	// value is its text, or empty if it is missing.
	value string
}

// outputCheck returns the statements that look at the JSON in the variable text.
func outputCheck(f *trial.Finding) string {
	problem := strconv.Quote(strings.ReplaceAll(strings.SplitN(f.Message, ";", 2)[0], "%", "%%") + ":\n%s")
	if f.Witness.Output == nil || f.Fault.Member == "" {
		// No tool came out, or none that encodes, so the test fails before it gets here.
		return fmt.Sprintf("if string(text) == \"null\" {\nt.Errorf(%s, text)\n}\n", problem)
	}
	document := tooljson.Decode(f.Script.Text)
	var conditions []string
	for _, s := range symptoms(f, document) {
		conditions = append(conditions, fmt.Sprintf("at(%s) == %s", strings.Join(arguments(document, s.keys), ", "), invoke.Quote(s.value)))
	}
	return fmt.Sprintf(lookup, strings.Join(conditions, " && "), problem)
}

const lookup = `
// at returns the JSON under the keys and indexes, or "" if there is none.
at := func(path ...interface{}) string {
var value interface{}
_ = json.Unmarshal(text, &value) // no text is no schema
for _, step := range path {
var found bool
switch container := value.(type) {
case map[string]interface{}:
key, _ := step.(string)
value, found = container[key]
case []interface{}:
i, _ := step.(int)
if found = i < len(container); found {
value = container[i]
}
}
if !found {
return ""
}
}
part, _ := json.Marshal(value)
return string(part)
}
if %s {
t.Errorf(%s, text)
}
`

func symptoms(f *trial.Finding, document any) []symptom {
	observe := func(keys ...string) symptom {
		value, found := tooljson.Lookup(document, keys)
		if !found {
			return symptom{keys, ""}
		}
		return symptom{keys, asTestEncodes(value)}
	}
	fault, root := f.Fault, f.Script.Root
	if fault.Member != fidelity.MemberInput {
		if key := memberKey(fault.Member, document); key != "" && len(root) > 0 {
			return []symptom{observe(key)}
		}
		return []symptom{observe()}
	}
	if !f.Script.Direct {
		return []symptom{observe()}
	}

	// The output may have another structure than the input, in which the path was found.
	node := slices.Concat(root, fault.Path.Keys())
	if schema, _ := tooljson.Lookup(document, node); schema == nil || fault.Keyword == "" {
		return []symptom{observe(root...)}
	}
	keyword := observe(append(slices.Clip(node), fault.Keyword)...)
	switch ref, _ := tooljson.Lookup(document, keyword.keys); {
	case fault.Property != "":
		return []symptom{observe(append(keyword.keys, fault.Property)...)}
	case fault.Keyword == "$ref" && ref != nil:
		target, _ := tooljson.PointerKeys(ref)
		return []symptom{keyword, observe(slices.Concat(root, target)...)}
	case fault.Outcome == fidelity.Lost && (fault.Narrowed || slices.Contains(translatable, fault.Keyword)):
		return []symptom{observe(node...)}
	}
	return []symptom{keyword}
}

// translatable lists the keywords that a fix may well express by others.
var translatable = []string{"type", "const", "$ref", "anyOf", "oneOf", "allOf", "dependentRequired"}

// memberKey returns the key of an encoded tool that holds the member, if it is evident.
func memberKey(member string, document any) string {
	if member != fidelity.MemberOutput {
		tool, _ := document.(tooljson.Object)
		if _, ok := tool[member]; ok || member != fidelity.MemberStrict {
			return member
		}
		return ""
	}
	for _, key := range []string{"outputSchema", "output_schema", "responseJsonSchema"} {
		if _, ok := tooljson.Lookup(document, []string{key}); ok {
			return key
		}
	}
	return ""
}

// asTestEncodes returns the text that the test's helper gives for the value.
func asTestEncodes(value any) string {
	var plain any
	_ = json.Unmarshal([]byte(tooljson.Format(value)), &plain) // it was decoded from JSON
	text, _ := json.Marshal(plain)
	return string(text)
}

// arguments returns the keys as Go code, in which an index of a list is a number.
func arguments(document any, keys []string) (args []string) {
	for i, key := range keys {
		container, _ := tooljson.Lookup(document, keys[:i])
		if _, isList := container.([]any); !isList {
			key = strconv.Quote(key)
		}
		args = append(args, key)
	}
	return args
}
