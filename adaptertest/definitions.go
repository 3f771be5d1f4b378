package adaptertest

import (
	"bytes"
	"encoding/json"
	"slices"
	"sync"

	"github.com/adaptlint/adaptlint/internal/fidelity"
)

// A trial is a definition, and an input that is valid for it.
type trial struct {
	Definition
	input string
}

// plainTrial returns a definition that every host can express. The others are
// variations of it.
func plainTrial() trial {
	return trial{
		Definition: Definition{
			Slug:         "find-invoices",
			Name:         "Ledger lookup",
			Description:  "Finds unpaid invoices.",
			InputSchema:  objectWith("debtor"),
			OutputSchema: objectWith("arrears"),
			Approval:     "auto",
		},
		input: `{"debtor":"x"}`,
	}
}

// telltales holds, for each field of plainTrial, a word that is in no other. A
// single word can be found in the artifact however the adapter restyles it.
var telltales = map[Field]string{
	Name:         "ledger",
	Description:  "unpaid",
	InputSchema:  "debtor",
	OutputSchema: "arrears",
}

// objectWith returns the schema of an object with one string property.
func objectWith(property string) json.RawMessage {
	return json.RawMessage(`{"type":"object","properties":{"` + property + `":{"type":"string"}},"required":["` + property + `"]}`)
}

// effectsTrial returns a definition with side effects and that approval class.
func effectsTrial(approval string) trial {
	t := plainTrial()
	t.Mutates = []string{"workspace:reports", "database:invoices", "network:billing"}
	t.Approval = approval
	return t
}

// approvals lists the classes that ask something of the host.
var approvals = []string{"always", "on-mutate"}

// A side is the input or the output of a definition.
type side string

const (
	inputSide  side = "input"
	outputSide side = "output"
)

// trial returns a definition that has the schema on this side.
func (s side) trial(schema json.RawMessage, valid string) trial {
	t := plainTrial()
	if s == inputSide {
		t.InputSchema, t.input = schema, valid
	} else {
		t.OutputSchema = schema
	}
	return t
}

// shapes returns those of the probe's shapes that are about the input schema alone.
var shapes = sync.OnceValue(func() (samples []fidelity.Sample) {
	plain := fidelity.Plain()
	for _, s := range fidelity.Shapes() {
		if s.InputSchema != nil && !s.Strict && !bytes.Equal(s.InputSchema, plain.InputSchema) {
			s.Label, s.Valid = s.Name, []string{schemas.ValidArgument(s)}
			samples = append(samples, s)
		}
	}
	return samples
})

// allTrials returns every variation, since a fault may lie on the branch that
// handles any one of them.
func allTrials() []trial {
	trials := []trial{plainTrial()}
	for _, approval := range approvals {
		trials = append(trials, effectsTrial(approval))
	}
	for _, s := range slices.Concat(slices.Concat(fidelity.Grid()...), shapes()) {
		trials = append(trials, inputSide.trial(s.InputSchema, s.Valid[0]), outputSide.trial(s.InputSchema, s.Valid[0]))
	}
	return trials
}

// fresh returns a copy of the definition that shares no memory with it. Its
// slices have spare capacity, so that an append by the adapter leaves a mark.
func (t trial) fresh() Definition {
	d := t.Definition
	d.InputSchema = slices.Grow(slices.Clone(d.InputSchema), 64)
	d.OutputSchema = slices.Grow(slices.Clone(d.OutputSchema), 64)
	if d.Mutates != nil {
		d.Mutates = slices.Grow(slices.Clone(d.Mutates), 4)
	}
	return d
}

// String returns the line of a failure that gives its input.
func (t trial) String() string {
	text, _ := json.Marshal(t.Definition) // its schemas are the kit's own
	return "definition: " + string(text)
}
