package adaptertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
	"github.com/adaptlint/adaptlint/internal/hosts"
)

// A kit calls an adapter's hooks on behalf of the checks, and turns their
// panics into errors.
type kit[H, A, D any] struct {
	hooks Adapter[H, A, D]
	ctx   context.Context
	host  *hosts.Host // nil if the hooks name none
}

// newKit plants the secrets, and makes sure that the hooks work at all, since
// an adapter that refused everything would break no rule.
func newKit[H, A, D any](ctx context.Context, hooks Adapter[H, A, D], setenv func(name, value string)) (*kit[H, A, D], error) {
	if hooks.Handle == nil || hooks.Project == nil {
		return nil, errors.New("set Adapter.Handle and Adapter.Project")
	}
	for _, name := range []string{"Field", "Reason", "Handle"} {
		t := indirect(reflect.TypeFor[D]())
		if f, ok := fieldOf(t, name); !ok || f.Type.Kind() != reflect.String {
			return nil, fmt.Errorf("%s has no string field %s; let Adapter.Project return []adaptertest.Degradation", t, name)
		}
	}
	if hooks.Dialect != JSONSchema && hooks.Dialect != OpenAPI {
		return nil, fmt.Errorf("unknown Adapter.Dialect %d", hooks.Dialect)
	}
	host, err := hosts.Named(hooks.Host)
	if err != nil && hooks.Host != "" {
		return nil, fmt.Errorf("in Adapter.Host: %w", err)
	}
	for _, field := range hooks.Overridable {
		if telltales[field] == "" {
			return nil, fmt.Errorf("unknown field %q in Adapter.Overridable", field)
		}
	}

	// Before the first projection, in case the adapter caches what it reads.
	plantSecrets(hooks.SecretEnv, setenv)

	k := &kit[H, A, D]{hooks, ctx, host}
	p, err := k.try(plainTrial())
	if err == nil && hooks.Call != nil {
		_, err = k.call(p)
	}
	if err != nil {
		return nil, fmt.Errorf("the hooks must work for a plain definition, but %w", withTrial(err, plainTrial()))
	}
	return k, nil
}

func (k *kit[H, A, D]) rules() []rule {
	var conflicts []check
	for _, field := range allFields {
		conflicts = append(conflicts, check{string(field), func(r *report) error { return k.conflict(r, field) }})
	}
	return []rule{
		{"Mutation", []check{
			{"Project", k.mutationByProject},
			{"Call", k.mutationByCall},
			{"Override", k.mutationByOverride},
			{"Concurrent", k.mutationByConcurrentProject},
		}},
		{"Credentials", []check{
			{"Planted", k.plantedSecrets},
			{"Emptied", k.emptiedEnvironment},
		}},
		{"Identity", []check{
			{"EveryPath", func(r *report) error { return k.recoverSlugs(r, allTrials()) }},
			{"AwkwardSlugs", func(r *report) error { return k.recoverSlugs(r, awkwardTrials()) }},
		}},
		{"Fidelity", []check{
			{"InputSchema", func(r *report) error { return k.schemaFidelity(r, inputSide, InputSchema, k.hooks.InputSchema) }},
			{"OutputSchema", func(r *report) error { return k.schemaFidelity(r, outputSide, OutputSchema, k.hooks.OutputSchema) }},
			{"Host", k.hostFit},
			{"Effects", k.effectsFidelity},
		}},
		{"Precedence", conflicts},
	}
}

// A projection is what the adapter made of a trial.
type projection[A any] struct {
	trial
	artifact     A
	degradations []Degradation
}

// try builds a handle and projects it.
func (k *kit[H, A, D]) try(t trial) (projection[A], error) {
	h, err := k.handle(t)
	if err != nil {
		return projection[A]{}, err
	}
	return k.project(t, h)
}

func (k *kit[H, A, D]) handle(t trial) (h H, err error) {
	defer guard("Handle", t, &err)
	return k.hooks.Handle(t.fresh())
}

func (k *kit[H, A, D]) project(t trial, h H) (p projection[A], err error) {
	defer guard("Project", t, &err)
	artifact, degradations, err := k.hooks.Project(h)
	if v := reflect.ValueOf(artifact); err == nil && (!v.IsValid() || v.IsZero()) {
		err = errors.New("it returned no artifact") // which is a refusal too
	}
	p = projection[A]{trial: t, artifact: artifact}
	for _, d := range degradations {
		v := reflect.Indirect(reflect.ValueOf(d))
		text := func(name string) string { return v.FieldByName(name).String() }
		p.degradations = append(p.degradations, Degradation{text("Field"), text("Reason"), text("Handle")})
	}
	return p, err
}

func (k *kit[H, A, D]) override(t trial, h H, host Definition) (artifact A, warnings []string, err error) {
	defer guard("Override", t, &err)
	return k.hooks.Override(h, host)
}

func (k *kit[H, A, D]) call(p projection[A]) (result []byte, err error) {
	defer guard("Call", p.trial, &err)
	ctx, cancel := context.WithCancel(k.ctx)
	defer cancel()
	return k.hooks.Call(ctx, p.artifact, json.RawMessage(p.input))
}

// A panicError is a panic in a hook.
type panicError struct {
	hook, value, stack string
	trial              trial
}

func (p *panicError) Error() string {
	return fmt.Sprintf("the %s hook panicked: %s; return an error for what cannot be handled\n%v\n%s", p.hook, p.value, p.trial, p.stack)
}

// guard, when deferred, turns a panic into an error, and names the hook in any
// other error.
func guard(hook string, t trial, err *error) {
	if v := recover(); v != nil {
		*err = &panicError{hook, fmt.Sprint(v), string(debug.Stack()), t}
	} else if *err != nil {
		*err = fmt.Errorf("the %s hook failed: %w", hook, *err)
	}
}

// withTrial adds the trial to err, unless it is a panic and has it already.
func withTrial(err error, t trial) error {
	if isPanic(err) {
		return err
	}
	return fmt.Errorf("%w\n%v", err, t)
}

func isPanic(err error) bool {
	_, ok := errors.AsType[*panicError](err)
	return ok
}

// record takes a snapshot of an artifact. It leaves out the handles and
// resolvers that the artifact keeps for later, which its host never sees.
func (k *kit[H, A, D]) record(artifact A) *snapshot.Value {
	own := indirect(reflect.TypeOf(artifact))
	handle := indirect(reflect.TypeFor[H]())
	return snapshot.Take(artifact, func(t reflect.Type) bool {
		if t == own || t.Kind() != reflect.Struct {
			return false
		}
		name, _, _ := strings.Cut(t.Name(), "[")
		return t == handle || strings.HasSuffix(name, "Handle") || strings.HasSuffix(name, "Resolvers")
	})
}

// indirect returns the type that t points to, or t.
func indirect(t reflect.Type) reflect.Type {
	for t != nil && t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	return t
}

func fieldOf(t reflect.Type, name string) (reflect.StructField, bool) {
	if t.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	return t.FieldByName(name)
}
