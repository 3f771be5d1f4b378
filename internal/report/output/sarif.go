package output

import (
	"go/doc/comment"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
	"github.com/adaptlint/adaptlint/internal/suite/project"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// These types are the part of SARIF 2.1.0 that GitHub code scanning reads.
type (
	// An object has one key, since a map would sort several.
	object = map[string]any

	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool       object        `json:"tool"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name           string      `json:"name"`
		Version        string      `json:"version,omitempty"`
		InformationURI string      `json:"informationUri"`
		Rules          []sarifRule `json:"rules,omitempty"`
	}
	sarifRule struct {
		ID               string       `json:"id"`
		ShortDescription sarifMessage `json:"shortDescription"`
		FullDescription  sarifMessage `json:"fullDescription"`
		Help             sarifMessage `json:"help"`
	}
	sarifMessage struct {
		Text     string `json:"text"`
		Markdown string `json:"markdown,omitempty"`
	}
	sarifResult struct {
		RuleID              string            `json:"ruleId"`
		RuleIndex           int               `json:"ruleIndex"`
		Level               string            `json:"level"`
		Message             sarifMessage      `json:"message"`
		Locations           []sarifLocation   `json:"locations"`
		PartialFingerprints map[string]string `json:"partialFingerprints"`
		CodeFlows           []object          `json:"codeFlows,omitempty"`
	}
	sarifLocation struct {
		Physical sarifPhysical  `json:"physicalLocation"`
		Logical  []sarifLogical `json:"logicalLocations,omitempty"`
		Message  sarifMessage   `json:"message,omitzero"`
	}
	sarifPhysical struct {
		Artifact sarifArtifact `json:"artifactLocation"`
		Region   sarifRegion   `json:"region,omitzero"`
	}
	sarifArtifact struct {
		URI  string `json:"uri"`
		Base string `json:"uriBaseId,omitempty"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitempty"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn,omitempty"`
	}
	sarifLogical struct {
		Name string `json:"fullyQualifiedName"`
		Kind string `json:"kind"`
	}
)

func newSARIF(v *view) sarifLog {
	driver := sarifDriver{Name: "adaptlint", Version: v.Version, InformationURI: "https://github.com/adaptlint/adaptlint", Rules: each(v.Analyzers, newSARIFRule)}
	results := []sarifResult{} // an empty list, unlike none, closes the alerts that were fixed
	for i, fingerprint := range v.fingerprints {
		results = append(results, v.sarifResult(v.Findings[i], fingerprint))
	}
	return sarifLog{
		Schema:  "https://json.schemastore.org/sarif-2.1.0.json",
		Version: "2.1.0",
		Runs:    []sarifRun{{Tool: object{"driver": driver}, ColumnKind: "utf16CodeUnits", Results: results}},
	}
}

func newSARIFRule(doc result.Doc) sarifRule {
	help := new(comment.Parser).Parse(doc.Summary + "\n\n" + doc.Text)
	printer := comment.Printer{TextWidth: -1, HeadingID: func(*comment.Heading) string { return "" }}
	return sarifRule{
		ID:               doc.Name,
		ShortDescription: sarifMessage{Text: doc.Summary},
		FullDescription:  sarifMessage{Text: doc.Summary},
		Help:             sarifMessage{Text: string(printer.Text(help)), Markdown: string(printer.Markdown(help))},
	}
}

func (v *view) sarifResult(f result.Finding, fingerprint string) sarifResult {
	location := sarifLocation{Physical: v.sarifPhysical(f.Position)}
	location.Logical = each(f.Adapters, func(name string) sarifLogical { return sarifLogical{name, "function"} })
	message := f.Message
	for _, line := range witnessLines(f.Witness) {
		message += " " + line[0] + line[1]
	}
	r := sarifResult{
		RuleID:    f.Analyzer,
		RuleIndex: slices.IndexFunc(v.Analyzers, func(d result.Doc) bool { return d.Name == f.Analyzer }),
		Level:     "error",
		Message:   sarifText(message),
		Locations: []sarifLocation{location},
		// GitHub's own key, primaryLocationLineHash, is left to its upload
		// action, which warns about any value that it did not compute.
		PartialFingerprints: map[string]string{"adaptlint/v1": fingerprint},
	}
	var steps []object
	for _, s := range f.Path {
		if s.File != "" {
			steps = append(steps, object{"location": sarifLocation{Physical: v.sarifPhysical(s.Position), Message: sarifText(stepText(s))}})
		}
	}
	if len(steps) > 0 {
		r.CodeFlows = []object{{"threadFlows": []object{{"locations": steps}}}}
	}
	return r
}

func (v *view) sarifPhysical(pos result.Position) sarifPhysical {
	u, base := url.URL{Path: project.Relative(v.Root, pos.File)}, "%SRCROOT%"
	if file, ok := v.inModuleCache(pos.File); ok {
		u, base = url.URL{Path: file}, "GOMODCACHE"
	} else if !filepath.IsLocal(u.Path) {
		u, base = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(pos.File), "/")}, ""
	}
	start, end := v.sources.columnRange(pos)
	return sarifPhysical{sarifArtifact{u.String(), base}, sarifRegion{pos.Line, start, pos.Line, end}}
}

// In a SARIF message {0} is a placeholder and [text](target) a link.
var (
	sarifBraces   = strings.NewReplacer("{", "{{", "}", "}}")
	sarifBrackets = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`)
)

func sarifText(s string) sarifMessage {
	s = sarifBraces.Replace(inert.Line(s))
	if strings.Contains(s, "](") { // other brackets are plain text, and common: h.Tags[*]
		s = sarifBrackets.Replace(s)
	}
	return sarifMessage{Text: s}
}
