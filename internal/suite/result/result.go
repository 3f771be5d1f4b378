// Package result holds what a run found, as plain data. The analyzers fill it
// in; the command merges it across packages and the output formats print it.
package result

// A Verdict is what one rule says of one adapter.
type Verdict string

// The verdicts.
const (
	Pass          Verdict = "pass"
	Fail          Verdict = "fail"
	Unproven      Verdict = "unproven"
	Waived        Verdict = "waived"
	NotApplicable Verdict = "n/a"
)

// A Kind says how a function came to be checked.
type Kind string

// The kinds.
const (
	KindAdapter Kind = "adapter"
	KindBridge  Kind = "bridge"
)

// A Position is a place in a source file. File is absolute; Line and Column
// count from 1, Column in bytes.
type Position struct {
	File         string
	Line, Column int
}

// A Step is one stop on the way from an adapter to a fault.
type Step struct {
	Position
	Func string // the function that the step is in, such as "config.Load"
	Note string // what happens there, such as "calls os.Getenv"
}

// A Finding is one fault, as one rule sees it. Several may share a position.
type Finding struct {
	Position
	Analyzer string
	// Adapters holds the full names of the functions that lead here, sorted.
	// It is empty for a finding that belongs to none, such as a bad directive.
	Adapters []string
	// Subject says what the finding is about without saying where, such as
	// "$ACME_API_KEY", so that it stays the same when code moves.
	Subject string
	// Parts is set if the finding is about several things that can be mended one by
	// one, such as the keywords that an adapter drops. See [Finding.Subjects].
	Parts   []string
	Message string // without the closing "(analyzer)"
	Path    []Step
	Fixes   []Fix // alternatives, the best first
	// Witness is set for a finding of the probe.
	Witness *Witness
}

// A Fix is a set of edits that mend a finding if all are made.
type Fix struct {
	Message string
	Edits   []Edit
}

// An Edit replaces the bytes of a file from Start up to End.
type Edit struct {
	File       string // the file on disk, whatever //line says
	FileSize   int    // when it was checked, so that a later change is noticed
	Start, End int
	NewText    string
}

// A Gap is a place where a trail ended in something that cannot be followed.
type Gap struct {
	Position
	Reason string
	Stack  string // of adaptlint, if a rule panicked
}

// A Waiver is a finding that was set aside.
type Waiver struct {
	Position        // of the directive, or of the finding if the baseline waived it
	Reason   string // as its author wrote it
	Message  string // of the finding
}

// An Allowance is something that a setting let through.
type Allowance struct {
	Position
	Setting string // "allow-env" or "trusted"
	Subject string // the variable, as "$LOG_LEVEL", or the function that is trusted
}

// A NearMiss is an exported function that takes a handle or resolvers and
// returns an artifact, but is no adapter and is reached by none.
type NearMiss struct {
	Position
	Name   string // as for an [Adapter]
	Reason string // why it is no adapter
}

// A Judgement is a verdict with its grounds.
type Judgement struct {
	Verdict    Verdict
	Gaps       []Gap // kept whatever the verdict, so that a waiver hides none
	Waivers    []Waiver
	Allowances []Allowance
}

// An Adapter is a function that was checked.
type Adapter struct {
	Position
	Name         string // such as "example.com/x/mcp.ToMCPTool"
	Kind         Kind
	Handles      []string // types, qualified by package name
	Artifact     string
	Resolvers    []string // those that it calls
	Capabilities []string // those that it declares
	Inputs       []Input  // the outside inputs that it reads, by name
	// Packages lists the first-party packages whose code it reaches, its own too.
	Packages []string
	// Judgements is keyed by analyzer. The command fills it from each [Rule].
	Judgements map[string]Judgement
}

// An Input is data that an adapter reads and did not make.
type Input struct {
	Position        // of its first read
	Name     string // as source, such as f.cfg.Endpoint
	// SetAt lists the stores and calls that give it a value.
	SetAt []Position
}

// A Referral is what one package shows of an adapter in another, whose inputs it sets.
type Referral struct {
	Adapter  string // as [Adapter.Name]
	Analyzer string
	Judgement
	Inputs []Input
}

// A Rule is the result of one rule's analyzer on one package.
type Rule struct {
	Findings []Finding // those that stand, as reported to the driver
	// Judgements is keyed by [Adapter.Name]. It is nil for an analyzer that
	// gives no verdicts.
	Judgements map[string]Judgement
	Referrals  []Referral
	// Applied holds the positions of the ignore directives that waived
	// something for this rule.
	Applied []Position
}

// A Run is everything that one invocation of the command found.
type Run struct {
	Dir       string // the working directory
	Root      string // the root of the repository, else of the workspace or module
	Version   string // of adaptlint
	Packages  int    // how many were checked
	Analyzers []Doc  // those that ran, in the suite's order
	Findings  []Finding
	Adapters  []Adapter
	// Referrals are those that are yet to be added to their adapters.
	Referrals  []Referral
	NearMisses []NearMiss
	Excluded   []string // import paths and files that the settings exclude
	Unchecked  Unchecked
	Functions  []string // the full names of all those in the packages checked, sorted
	// Narrowing holds the settings by which less is checked than by default.
	Narrowing []Setting
	// Waivers holds, by analyzer, those that are in no adapter's judgement.
	Waivers map[string][]Waiver
	// Survey is set in one package's run, if the driver was asked for that.
	Survey []byte
	// Probe is set if the converters were run. The findings are then those of the probe.
	Probe *Probe
}

// Count returns how many of the adapters are of the kind.
func (r *Run) Count(kind Kind) int {
	n := 0
	for _, a := range r.Adapters {
		if a.Kind == kind {
			n++
		}
	}
	return n
}

// A Setting is one value of one key of the settings.
type Setting struct {
	File       string // that gives it
	Key, Value string
}

// A Shortfall is a settings file whose min-adapters is not met.
type Shortfall struct {
	File        string
	Found, Want int
}

// A Doc is an analyzer's name and text.
type Doc struct {
	Name    string
	Summary string // one line
	Text    string // the rest, in Go doc comment syntax
}
