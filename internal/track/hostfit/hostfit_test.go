package hostfit_test

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/track"
	"github.com/adaptlint/adaptlint/internal/track/hostfit"
)

const decls = `import ("encoding/json"; "maps"; "slices"; "sort"; "strings")
var _, _, _, _, _ = json.Marshal, maps.Clone[map[int]int], slices.Sort[[]int], sort.Strings, strings.ToUpper
type Function struct { Name, Description string; Parameters map[string]any }
type Declaration struct { Name, Description string; Parameters *Upper; ParametersJsonSchema any }
type Upper struct { Type UpperType; Properties map[string]*Upper; Required []string }
type UpperType string
const Object UpperType = "OBJECT"
type Free struct { Name, Description string; Parameters any }`

var kinds = map[hostfit.Kind]string{
	hostfit.RequiredOrder: "order of required", hostfit.ToolOrder: "order of tools", hostfit.Null: "null",
	hostfit.Lacking: "lacking", hostfit.OtherForm: "other form", hostfit.NilPointer: "nil pointer", hostfit.NilMap: "nil map",
	hostfit.UpperCase: "upper case", hostfit.Rivals: "rivals",
}

func faults(trace *track.Trace) (lines []string) {
	for _, fault := range trace.HostFit.Faults {
		lines = append(lines, strings.TrimSpace(kinds[fault.Kind]+" "+fault.Place))
	}
	return lines
}

// publish returns the statement that makes a tool whose schema also has the entry.
func publish(entry string) string {
	return `t.Data = &Function{Name: h.Name, Parameters: map[string]any{"properties": map[string]any{}, ` + entry + `}};`
}

const collect = `var names []string; for name := range h.InputSchema.Properties { names = append(names, name) };`

func TestOrder(t *testing.T) {
	guarded := func(list string) string { return `if len(` + list + `) > 0 {` + publish(`"required": `+list) + `}` }
	const tools = `var all []*Function; for name := range h.Labels { all = append(all, &Function{Name: name}) };`
	tracetest.Table(t, decls, faults, tracetest.Cases{
		collect + guarded("names"):                                                               {"order of required"},
		collect + `slices.Sort(names);` + guarded("names"):                                       nil,
		collect + `sort.Sort(sort.StringSlice(names));` + guarded("names"):                       nil,
		collect + `c := slices.Clone(names);` + guarded("c"):                                     {"order of required"},
		collect + `c := slices.Clone(names); slices.Sort(c);` + guarded("c"):                     nil,
		collect + `var c []string; for _, n := range names { c = append(c, n) };` + guarded("c"): {"order of required"},

		// Only one round adds anything.
		`var names []string; for name := range h.InputSchema.Properties { if name == "id" { names = append(names, name) } };` + guarded("names"): nil,

		tools + `t.Data = all`: {"order of tools"},
		tools + `slices.SortFunc(all, func(a, b *Function) int { return strings.Compare(a.Name, b.Name) }); t.Data = all`: nil,
	})
}

func TestNulls(t *testing.T) {
	tracetest.Table(t, decls, faults, tracetest.Cases{
		collect + `slices.Sort(names);` + publish(`"required": names`):                             {"null required"},
		publish(`"required": h.InputSchema.Required`):                                              {"null required"},
		publish(`"required": slices.Clone(h.InputSchema.Required)`):                                {"null required"},
		publish(`"required": append([]string{}, h.InputSchema.Required...)`):                       nil,
		`if h.InputSchema.Required != nil {` + publish(`"required": h.InputSchema.Required`) + `}`: nil,

		// It is no part of a tool.
		`t.Data = map[string]any{"required": h.InputSchema.Required}`: nil,
	})
}

func TestPanics(t *testing.T) {
	const properties = `h.OutputSchema["properties"].(map[string]any)`
	tracetest.Table(t, decls, faults, tracetest.Cases{
		`t.Data = ` + properties:    {"lacking properties"},
		`t.Data, _ = ` + properties: nil,
		`if _, ok := h.OutputSchema["properties"]; ok { t.Data = ` + properties + ` }`:    nil,
		`defer func() { recover() }(); t.Data = ` + properties:                            nil,
		`if items, ok := h.OutputSchema["items"]; ok { t.Data = items.(map[string]any) }`: {"other form items"},

		`m := maps.Clone(h.OutputSchema); m["title"] = h.Name`:                 {"nil map"},
		`m := maps.Clone(h.OutputSchema); if m != nil { m["title"] = h.Name }`: nil,
		`var m map[string]any; m["title"] = h.Name`:                            {"nil map"},
	})
}

func TestDialects(t *testing.T) {
	const upper = `&Upper{Type: Object}`
	tracetest.Table(t, decls, faults, tracetest.Cases{
		`t.Data = &Free{Name: h.Name, Parameters: ` + upper + `}`:        {"upper case Parameters"},
		`t.Data = &Declaration{Name: h.Name, Parameters: ` + upper + `}`: nil,
		publish(`"type": strings.ToUpper(h.InputSchema.Type)`):           {"upper case type"},

		`t.Data = &Declaration{Name: h.Name, Parameters: ` + upper + `, ParametersJsonSchema: map[string]any{}}`: {"rivals ParametersJsonSchema"},
	})
}
