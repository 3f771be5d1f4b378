// Package adaptertest checks an adapter by running it.
//
// The analyzers reason about code, and must leave reflection and unknown
// function values unproven. [Run] instead projects a few hundred definitions
// and looks at what comes out: whether the handle was modified, whether the
// environment got into the artifact, whether the slug can be recovered, which
// JSON Schema keywords survive, and who wins a conflict with the host. It is
// offline and deterministic.
package adaptertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"testing"
)

// An Adapter tells the kit how to drive an adapter from handles of type H to
// artifacts of type A. Handle and Project are required. A check that needs one
// of the other hooks is skipped without it.
//
// D is the adapter's degradation type: any struct with the string fields Field,
// Reason and Handle, or a pointer to one, such as [Degradation].
//
// The kit reads an artifact's fields, unexported ones too, but not its methods
// or what its closures capture. If the artifact answers only through those, let
// A be a struct of the answers.
type Adapter[H, A, D any] struct {
	// Handle builds a new handle, leaving out what H has no place for. An
	// error says that H cannot declare the definition.
	Handle func(Definition) (H, error)
	// Project calls the adapter. It must be safe for concurrent use.
	Project func(H) (A, []D, error)

	// InputSchema and OutputSchema return the artifact's schemas as JSON.
	InputSchema, OutputSchema func(A) ([]byte, error)
	// Call calls the artifact as its host would, and returns the result.
	Call func(ctx context.Context, artifact A, input json.RawMessage) ([]byte, error)
	// Override is like Project, but the host offers its own value for the one
	// field that is set in host. It returns the text of the adapter's warnings.
	Override func(handle H, host Definition) (artifact A, warnings []string, err error)
	// Overridable lists the fields that Override can offer; nil means all.
	Overridable []Field

	// SecretEnv lists more environment variables to plant secrets in.
	SecretEnv []string
	// SlugKeys lists other metadata keys that may hold the slug, like the
	// setting slug-keys.
	SlugKeys []string
	// Dialect is the language in which the host reads the artifact's schemas.
	Dialect Dialect
	// Host names the host that the artifact is for, as the probe's flag -host does:
	// "openai-strict", say. The input schema is then held to that host's rules.
	Host string
}

// A Dialect is a language of schemas.
type Dialect int

const (
	// JSONSchema is JSON Schema 2020-12.
	JSONSchema Dialect = iota
	// OpenAPI is the schema object of OpenAPI 3.0, and Google's variant of it,
	// such as genai.Schema. It has nullable, types in either case, bounds that
	// may be strings, and exclusiveMinimum and exclusiveMaximum as flags.
	OpenAPI
)

// A Definition is what a handle declares.
type Definition struct {
	Slug        string `json:"slug,omitempty"`
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// InputSchema and OutputSchema are JSON Schema 2020-12.
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	// Mutates lists the side effects of a call, as class:scope.
	Mutates []string `json:"mutates,omitempty"`
	// Approval is "auto", "on-mutate" or "always".
	Approval string `json:"approval,omitempty"`
}

// A Field is a part of a [Definition] that a host might try to override.
type Field string

// The fields on which the handle takes precedence.
const (
	Name         Field = "Name"
	Description  Field = "Description"
	InputSchema  Field = "InputSchema"
	OutputSchema Field = "OutputSchema"
)

// A Degradation names a constraint that the host cannot express. It is for
// adapters that have no such type of their own.
type Degradation struct {
	Field  string // such as "input.dueDate.format"
	Reason string
	Handle string // the slug
}

// Run checks the adapter, in one subtest for each rule: Mutation, Credentials,
// Identity, Fidelity and Precedence. Run it under the race detector.
//
// Run changes the environment for as long as it runs. Like [testing.T.Setenv],
// it cannot be used in parallel tests.
func Run[H, A, D any](t *testing.T, adapter Adapter[H, A, D]) {
	t.Helper()
	k, err := newKit(t.Context(), adapter, t.Setenv)
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range k.rules() {
		t.Run(rule.name, func(t *testing.T) {
			t.Helper()
			for _, c := range rule.checks {
				t.Run(c.name, func(t *testing.T) {
					t.Helper()
					c.outcome().tell(t)
				})
			}
		})
	}
}

// Check is [Run] without a [testing.T]. It returns the failures joined into one
// error, and says nothing of the checks that were skipped.
func Check[H, A, D any](adapter Adapter[H, A, D]) error {
	defer saveEnv()()
	k, err := newKit(context.Background(), adapter, setenv)
	if err != nil {
		return err
	}
	var errs []error
	for _, rule := range k.rules() {
		for _, c := range rule.checks {
			for _, failure := range c.outcome().failures {
				errs = append(errs, fmt.Errorf("%s/%s: %s", rule.name, c.name, failure))
			}
		}
	}
	return errors.Join(errs...)
}
