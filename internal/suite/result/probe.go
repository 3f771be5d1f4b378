package result

import "strings"

// A Probe is what running the converters showed, besides findings.
type Probe struct {
	Converters []Converter
	// Groups names the groups of samples, in the order of a table's columns.
	Groups []string
	// SetAside lists the user's tools that are no valid definitions.
	SetAside []InvalidTool
}

// A Converter is an adapter, a bridge or a schema helper that the probe came upon.
type Converter struct {
	Position
	Name    string // as for an [Adapter]
	Host    string // empty if it is unknown
	Skipped string // why it was not called, if it was not
	// HelperOf names the skipped converters in whose place it was called.
	HelperOf []string
	Results  []SampleResult
}

// A SampleResult is what a converter made of one sample.
type SampleResult struct {
	Sample  string
	Group   string // one of [Probe.Groups], or empty for one of the user's tools
	Outcome string
	// Severity is 0 if the sample was kept, and rises with the harm of the outcome.
	Severity int
	// Wrong is set if the outcome is one that makes a finding.
	Wrong bool
	Why   string // what was lost or refused
	// Inherited is set if all that is wrong with it is wrong with the plain sample too.
	Inherited bool
}

// An InvalidTool is one of the user's that no converter was given.
type InvalidTool struct{ File, Name, Reason string }

// A Witness is an input that shows a finding, with what came of it.
type Witness struct {
	Sample        string
	Input, Output string // JSON; Output is empty if nothing came out
	Effect        string // such as `{"unit":"k"} is now accepted`
	// All lists what the finding covers, if that is more than this witness shows.
	All []string
}

// ProbePrefix starts the subject of each finding of the probe, and the reason of a
// directive that is there only for the probe. A check never sees those findings, so it
// must not take their waivers and baseline entries for stale.
const ProbePrefix = "probe: "

// IsForProbe reports whether a subject, or a directive's reason, has the [ProbePrefix].
func IsForProbe(text string) bool { return strings.HasPrefix(text, ProbePrefix) }
