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

func newDocument(v *view) document {
	doc := document{Version: 1, Findings: v.jsonFindings(), Adapters: []jsonAdapter{}, Excluded: v.Excluded, Settings: []jsonSetting{}, Unchecked: v.jsonUnchecked()}
	_, doc.Waivers = v.jsonGrounds(v.otherGrounds())
	for _, s := range v.Narrowing {
		doc.Settings = append(doc.Settings, jsonSetting{v.relative(s.File), s.Key, s.Value})
	}
	for _, a := range v.Adapters {
		doc.Adapters = append(doc.Adapters, v.jsonAdapter(a))
	}
	return doc
}

func (v *view) jsonFindings() []jsonFinding {
	all := []jsonFinding{}
	for i, fingerprint := range v.fingerprints() {
		all = append(all, v.jsonFinding(v.Findings[i], fingerprint))
	}
	return all
}

func (v *view) jsonUnchecked() jsonUnchecked {
	out := jsonUnchecked{[]jsonNearMiss{}, v.paths(v.Unchecked.NestedModules), v.paths(v.Unchecked.OtherBuilds), v.paths(v.Unchecked.Skipped), []jsonFailure{}}
	for _, miss := range v.NearMisses {
		out.NearMisses = append(out.NearMisses, jsonNearMiss{miss.Name, v.jsonPlace(miss.Position), miss.Reason})
	}
	for _, failed := range v.Unchecked.Failed {
		out.Failed = append(out.Failed, jsonFailure{failed.Package, v.shorten(failed.Reason)})
	}
	return out
}

func (v *view) jsonPlace(pos result.Position) jsonPlace {
	return jsonPlace{v.relative(pos.File), pos.Line}
}

func (v *view) jsonFinding(f result.Finding, fingerprint string) jsonFinding {
	path := []jsonStep{}
	for _, s := range f.Path {
		path = append(path, jsonStep{v.jsonPlace(s.Position), s.Func, s.Note})
	}
	return jsonFinding{f.Analyzer, list(f.Adapters), v.jsonPlace(f.Position), f.Column, f.Message, fingerprint, path, newJSONWitness(f.Witness)}
}

func (v *view) jsonAdapter(a result.Adapter) jsonAdapter {
	out := jsonAdapter{
		Name:         a.Name,
		Kind:         a.Kind,
		jsonPlace:    v.jsonPlace(a.Position),
		Verdicts:     make(map[string]result.Verdict),
		Handles:      list(a.Handles),
		Artifact:     a.Artifact,
		Resolvers:    list(a.Resolvers),
		Capabilities: list(a.Capabilities),
		Inputs:       []jsonInput{},
		Allowances:   []jsonAllowance{},
	}
	for _, input := range a.Inputs {
		setAt := []jsonPlace{}
		for _, pos := range input.SetAt {
			setAt = append(setAt, v.jsonPlace(pos))
		}
		out.Inputs = append(out.Inputs, jsonInput{input.Name, v.jsonPlace(input.Position), slices.Compact(setAt)})
	}
	for _, rule := range v.rules {
		out.Verdicts[rule] = verdict(a, rule)
	}
	grounds := v.grounds(a)
	out.Gaps, out.Waivers = v.jsonGrounds(grounds)
	for _, g := range grounds {
		for _, allowance := range g.allowances {
			out.Allowances = append(out.Allowances, jsonAllowance{g.rule, v.jsonPlace(allowance.Position), allowance.Setting, allowance.Subject})
		}
	}
	return out
}

func (v *view) jsonGrounds(all []grounds) (gaps, waivers []jsonGround) {
	for _, g := range all {
		for _, gap := range g.gaps {
			gaps = append(gaps, jsonGround{g.rule, v.jsonPlace(gap.Position), gap.Reason, ""})
		}
		for _, w := range g.waivers {
			waivers = append(waivers, jsonGround{g.rule, v.jsonPlace(w.Position), w.Reason, w.Message})
		}
	}
	return list(gaps), list(waivers)
}

// list spares readers of the JSON a null where they expect an array.
func list[T string | jsonGround](s []T) []T { return append([]T{}, s...) }

// writeJSON also escapes the unprintable characters that encoding/json lets
// through, since JSON is read on terminals too.
func writeJSON[T document | probeDocument | reviewDocument | sarifLog](s *Stream, value T) error {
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
