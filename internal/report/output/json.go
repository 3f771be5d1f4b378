package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// A document is the JSON form of a check and of a report. Users rely on its
// keys: add to them, but never remove or rename one.
type document struct {
	Version   int           `json:"version"`
	Findings  []jsonFinding `json:"findings"`
	Adapters  []jsonAdapter `json:"adapters"`
	Waivers   []jsonGround  `json:"waivers"`
	Excluded  []string      `json:"excluded"`
	Settings  []jsonSetting `json:"settings"`
	Unchecked jsonUnchecked `json:"unchecked"`
}

type jsonSetting struct {
	File  string `json:"file"`
	Key   string `json:"key"`
	Value string `json:"value"`
}

type jsonUnchecked struct {
	NearMisses    []jsonNearMiss `json:"nearMisses"`
	NestedModules []string       `json:"nestedModules"`
	OtherBuilds   []string       `json:"otherBuilds"`
	Skipped       []string       `json:"skippedPackages"`
	Failed        []jsonFailure  `json:"failed"`
}

type jsonNearMiss struct {
	Name string `json:"name"`
	jsonPlace
	Reason string `json:"reason"`
}

type jsonFailure struct {
	Package string `json:"package"`
	Reason  string `json:"reason"`
}

type jsonPlace struct {
	File string `json:"file"`
	Line int    `json:"line"`
}

type jsonFinding struct {
	Analyzer string   `json:"analyzer"`
	Adapters []string `json:"adapters"`
	jsonPlace
	Column      int          `json:"column"`
	Message     string       `json:"message"`
	Fingerprint string       `json:"fingerprint"`
	Path        []jsonStep   `json:"path"`
	Witness     *jsonWitness `json:"witness,omitempty"`
}

type jsonStep struct {
	jsonPlace
	Function string `json:"function"`
	Note     string `json:"note"`
}

type jsonAdapter struct {
	Name string      `json:"name"`
	Kind result.Kind `json:"kind"`
	jsonPlace
	Verdicts     map[string]result.Verdict `json:"verdicts"`
	Handles      []string                  `json:"handles"`
	Artifact     string                    `json:"artifact"`
	Resolvers    []string                  `json:"resolvers"`
	Capabilities []string                  `json:"capabilities"`
	Inputs       []jsonInput               `json:"inputs"`
	Gaps         []jsonGround              `json:"gaps"`
	Waivers      []jsonGround              `json:"waivers"`
	Allowances   []jsonAllowance           `json:"allowances"`
}

type jsonInput struct {
	Name string `json:"name"`
	jsonPlace
	SetAt []jsonPlace `json:"setAt"`
}

type jsonAllowance struct {
	Analyzer string `json:"analyzer"`
	jsonPlace
	Setting string `json:"setting"`
	Subject string `json:"subject"`
}

// A jsonGround is a gap or a waiver.
type jsonGround struct {
	Analyzer string `json:"analyzer"`
	jsonPlace
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

func (v *view) document() any {
	settings := each(v.Narrowing, func(s result.Setting) jsonSetting { return jsonSetting{v.relative(s.File), s.Key, s.Value} })
	return document{1, v.jsonFindings(), each(v.Adapters, v.jsonAdapter), v.jsonWaivers(v.otherGrounds()), v.Excluded, settings, v.jsonUnchecked()}
}

func (v *view) jsonFindings() []jsonFinding {
	all := []jsonFinding{}
	for i, f := range v.Findings {
		path := each(f.Path, func(s result.Step) jsonStep { return jsonStep{v.jsonPlace(s.Position), s.Func, s.Note} })
		all = append(all, jsonFinding{f.Analyzer, list(f.Adapters), v.jsonPlace(f.Position), f.Column, f.Message, v.fingerprints[i], path, newJSONWitness(f.Witness)})
	}
	return all
}

func (v *view) jsonUnchecked() jsonUnchecked {
	misses := each(v.NearMisses, func(m result.NearMiss) jsonNearMiss { return jsonNearMiss{m.Name, v.jsonPlace(m.Position), m.Reason} })
	failed := each(v.Unchecked.Failed, func(f result.Failure) jsonFailure { return jsonFailure{f.Package, v.shorten(f.Reason)} })
	return jsonUnchecked{misses, v.paths(v.Unchecked.NestedModules), v.paths(v.Unchecked.OtherBuilds), v.paths(v.Unchecked.Skipped), failed}
}

func (v *view) jsonPlace(pos result.Position) jsonPlace {
	return jsonPlace{v.relative(pos.File), pos.Line}
}

func (v *view) jsonAdapter(a result.Adapter) jsonAdapter {
	grounds := v.grounds(a)
	out := jsonAdapter{
		Name:         a.Name,
		Kind:         a.Kind,
		jsonPlace:    v.jsonPlace(a.Position),
		Verdicts:     make(map[string]result.Verdict),
		Handles:      list(a.Handles),
		Artifact:     a.Artifact,
		Resolvers:    list(a.Resolvers),
		Capabilities: list(a.Capabilities),
		Waivers:      v.jsonWaivers(grounds),
	}
	for _, rule := range v.rules {
		out.Verdicts[rule] = verdict(a, rule)
	}
	out.Inputs = each(a.Inputs, func(in result.Input) jsonInput {
		return jsonInput{in.Name, v.jsonPlace(in.Position), slices.Compact(each(in.SetAt, v.jsonPlace))}
	})
	out.Gaps = each(ofKind(grounds, result.Unproven), func(g ground) jsonGround { return jsonGround{g.rule, v.jsonPlace(g.Position), g.text, ""} })
	out.Allowances = each(ofKind(grounds, allowed), func(g ground) jsonAllowance { return jsonAllowance{g.rule, v.jsonPlace(g.Position), g.why, g.text} })
	return out
}

func (v *view) jsonWaivers(all []ground) []jsonGround {
	return each(ofKind(all, result.Waived), func(g ground) jsonGround { return jsonGround{g.rule, v.jsonPlace(g.Position), g.why, g.text} })
}

func ofKind(all []ground, kind result.Verdict) []ground {
	return slices.DeleteFunc(slices.Clone(all), func(g ground) bool { return g.kind != kind })
}

// list spares readers of the JSON a null where they expect an array.
func list(s []string) []string { return append([]string{}, s...) }

// writeJSON also escapes the unprintable characters that encoding/json lets
// through, since JSON is read on terminals too.
func (s *Stream) writeJSON(value any) error {
	var raw, safe bytes.Buffer
	enc := json.NewEncoder(&raw)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	if err := enc.Encode(value); err != nil {
		return err
	}
	for _, r := range raw.String() {
		if r == '\n' || unicode.IsGraphic(r) {
			safe.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&safe, `\u%04x`, unit)
		}
	}
	// In JSON a backslash before the bracket would be an error.
	return s.verbatim(inert.Brackets(safe.String(), `\u005b`))
}
