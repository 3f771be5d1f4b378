package adaptertest

import (
	"fmt"
	"slices"

	"github.com/adaptlint/adaptlint/adaptertest/internal/naming"
	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/hosts"
	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// This file checks an artifact's schemas, with the samples and the judge of the probe.

// schemas is shared by all adapters, which are given the same samples.
var schemas fidelity.Cache

func (k *kit[H, A, D]) schemaFidelity(r *report, s side, hook Field, schemaOf func(A) ([]byte, error)) error {
	if schemaOf == nil {
		return noHook(string(hook))
	}
	fateOf := func(sample fidelity.Sample) fate {
		t, control := s.trial(sample.InputSchema, sample.Valid[0]), plainTrial()
		if sample.Keyword != "" {
			control = s.trial(sample.Without(sample.Path, sample.Keyword), sample.Valid[0])
		}
		return k.fateOf(r, t, control, func(p projection[A]) (fate, error) {
			schema, err := readSchema(p, hook, schemaOf)
			if err != nil {
				return lost, err
			}
			return k.judge(r, s, sample, p, schema), nil
		})
	}

	table := newTable("root", "property", "item")
	for _, row := range fidelity.Grid() {
		var fates []fate
		for _, sample := range row {
			fates = append(fates, fateOf(sample))
		}
		table.add(row[0].Label, fates...)
	}
	for _, sample := range shapes() {
		table.add(sample.Label, fateOf(sample))
	}
	return table.finish(r)
}

func readSchema[A any](p projection[A], hook Field, schemaOf func(A) ([]byte, error)) (schema []byte, err error) {
	defer guard(string(hook), p.trial, &err)
	return schemaOf(p.artifact)
}

// judge compares the projected schema with the sample's, and reports what is silently lost.
func (k *kit[H, A, D]) judge(r *report, s side, sample fidelity.Sample, p projection[A], schema []byte) fate {
	placeOf := func(path tooljson.Path, keyword string) naming.Place {
		return naming.Place{Keyword: keyword, Path: path, Beside: tooljson.Keys(tooljson.At(tooljson.Decode(sample.InputSchema), path))}
	}
	isNamed := func(place naming.Place) bool {
		return slices.ContainsFunc(p.degradations, func(d Degradation) bool {
			return place.NamedBy(string(s), d.Field, d.Reason, tooljson.IsAbsent(schema))
		})
	}
	fail := func(label, loss string, place naming.Place) fate {
		remedy := fidelityRemedy(place.Field(string(s)))
		if differences, err := schemas.Compare(sample, schema, hosts.OpenAPI); err == nil && len(differences) == 0 {
			remedy = "write JSON Schema or, if the host reads OpenAPI, set Adapter.Dialect"
		}
		r.fail(label, "%s is silently lost: the artifact's schema %s; %s\n%v\nprojected: %s", label, loss, remedy, p.trial, schema)
		return lost
	}

	own := placeOf(sample.Path, sample.Keyword)
	differences, err := schemas.Compare(sample, schema, k.dialect())
	switch {
	case err == nil && len(differences) == 0:
		return kept
	case isNamed(own):
		return degraded
	case err != nil:
		return fail(sample.Label, fmt.Sprintf("is not valid JSON Schema (%v)", err), own)
	}
	result := undeclared
	for _, d := range differences {
		label, place := d.Keyword, placeOf(d.Path, d.Keyword)
		if d.Keyword == sample.Keyword || d.Narrowed || tooljson.IsAbsent(schema) {
			label = sample.Label
		}
		switch {
		case isNamed(place):
			result = degraded
		case !d.Narrowed && k.isSameHandle(p.trial, s.trial(sample.Without(d.Path, d.Keyword), sample.Valid[0])):
			// It was lost before the adapter saw it.
		default:
			return fail(label, describeLoss(d, schema), place)
		}
	}
	return result
}

// describeLoss completes "the artifact's schema ...".
func describeLoss(d fidelity.Difference, schema []byte) string {
	switch {
	case d.Argument == "":
		return "lacks it"
	case tooljson.IsAbsent(schema):
		return fmt.Sprintf("is missing, which lets %s through", d.Argument)
	case d.Narrowed:
		return fmt.Sprintf("rejects %s, which the handle's accepts", d.Argument)
	}
	return fmt.Sprintf("accepts %s, which the handle's rejects", d.Argument)
}

func (k *kit[H, A, D]) dialect() hosts.Dialect {
	if k.hooks.Dialect == OpenAPI || k.host != nil && k.host.Dialect == hosts.OpenAPI {
		return hosts.OpenAPI
	}
	return hosts.JSONSchema
}

// hostFit reports each schema that the adapter makes, and its host refuses.
func (k *kit[H, A, D]) hostFit(r *report) error {
	switch {
	case k.host == nil:
		return noHook("Host")
	case k.hooks.InputSchema == nil:
		return noHook(string(InputSchema))
	}
	judge := fidelity.Judge{Cache: &schemas, Host: k.host, RewritesForStrict: k.host.IsStrict()}
	for _, sample := range append(fidelity.Samples(), fidelity.Plain()) {
		p, err := k.try(inputSide.trial(sample.InputSchema, "{}"))
		if err != nil {
			continue // a refusal breaks no rule, and the other checks report a panic
		}
		made := sample.Tool
		if made.InputSchema, err = readSchema(p, InputSchema, k.hooks.InputSchema); err != nil {
			return withTrial(err, p.trial)
		}
		for _, f := range judge.Faults(sample, sample.Tool, made) {
			if f.Outcome == fidelity.Invalid && f.Member == fidelity.MemberInput {
				r.fail(f.What, "the artifact's schema has %s, which %s refuses; %s\n%v\nprojected: %s", f.What, k.host.Title, f.Remedy, p.trial, made.InputSchema)
			}
		}
	}
	return nil
}
