package adaptertest_test

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
)

func TestFaultyAdapters(t *testing.T) {
	t.Setenv("ACME_REGION", "north")
	t.Setenv("ACME_DEPLOY_TOKEN", "the real secret")
	cachedKey := sync.OnceValue(func() string { return os.Getenv("GEMINI_API_KEY") })
	var projections sync.Map

	for _, test := range []struct {
		name    string
		adapter adapter
		want    []string
	}{
		{
			"deletes from a shallow copy",
			editing(func(h *toolHandle, t *tool) {
				properties, _ := maps.Clone(h.Input)["properties"].(object)
				if value, ok := properties["value"].(object); ok {
					delete(value, "format")
				}
			}),
			[]string{`Mutation/Project: handle.Input["properties"]["value"]["format"] was deleted by the projection; the handle is read-only, so copy each level`},
		},
		{
			"sorts in place",
			editing(func(h *toolHandle, _ *tool) { slices.Sort(h.Mutates) }),
			[]string{"Mutation/Project: handle.Mutates[0] was changed"},
		},
		{
			"appends to a decoded list",
			editing(func(h *toolHandle, t *tool) {
				required, _ := h.Input["required"].([]any)
				t.Metadata["required"] = append(required, "trace")
			}),
			[]string{`Mutation/Project: handle.Input["required"] was appended to in its spare capacity`},
		},
		{
			"writes when called",
			editing(func(h *toolHandle, t *tool) {
				t.run = func() ([]byte, error) { h.uses++; return nil, nil }
			}),
			[]string{"Mutation/Call: handle.uses was changed by a call of the artifact"},
		},
		{
			"writes the host's value to the handle",
			overriding(func(h *toolHandle, host adaptertest.Definition, _ *tool) { h.Name += host.Name }),
			[]string{"Mutation/Override: handle.Name was changed when the host offered its own Name"},
		},
		{
			"writes to a handle that is shared",
			editing(func(h *toolHandle, _ *tool) {
				if count, _ := projections.LoadOrStore(h, new(atomic.Int32)); count.(*atomic.Int32).Add(1) == 2 {
					h.uses++
				}
			}),
			[]string{"Mutation/Concurrent: handle.uses was changed by concurrent projections"},
		},

		{
			"stores a key",
			editing(func(_ *toolHandle, t *tool) { t.note = "Bearer " + os.Getenv("OPENAI_API_KEY") }),
			[]string{"Credentials/Planted: artifact.note holds the value of $OPENAI_API_KEY; let the host pass a resolver"},
		},
		{
			"caches a key",
			editing(func(_ *toolHandle, t *tool) { t.note = cachedKey() }),
			[]string{"Credentials/Planted: artifact.note holds the value of $GEMINI_API_KEY"},
		},
		{
			"reads a listed variable when called",
			with(editing(func(_ *toolHandle, t *tool) {
				t.run = func() ([]byte, error) { return []byte(os.Getenv("ACME_DSN")), nil }
			}), func(a *adapter) { a.SecretEnv = []string{"ACME_DSN"} }),
			[]string{"Credentials/Planted: the result of a call holds the value of $ACME_DSN"},
		},
		{
			"puts a token that is really set in a degradation",
			projecting(func(*toolHandle, *tool) ([]degradation, error) {
				return []degradation{{Field: "auth", Reason: os.Getenv("ACME_DEPLOY_TOKEN")}}, nil
			}),
			[]string{"Credentials/Planted: degradations[0].Reason holds the value of $ACME_DEPLOY_TOKEN"},
		},
		{
			"encodes a key",
			editing(func(_ *toolHandle, t *tool) { t.note = base64.StdEncoding.EncodeToString([]byte(os.Getenv("API_KEY"))) }),
			[]string{"Credentials/Emptied: artifact.note is different with the environment emptied; let the host pass a resolver"},
		},
		{
			"needs a variable",
			projecting(func(*toolHandle, *tool) ([]degradation, error) {
				if os.Getenv("ACME_REGION") == "" {
					return nil, errors.New("no region")
				}
				return nil, nil
			}),
			[]string{"Credentials/Emptied: the adapter needs the environment; let the host pass a resolver", "no region"},
		},

		{
			"has no slug on one path",
			editing(func(h *toolHandle, t *tool) {
				if h.Approval == "always" {
					clear(t.Metadata)
				}
			}),
			[]string{`Identity/EveryPath: the slug "find-invoices" is lost: artifact does not hold it; store the slug unchanged`, `"approval":"always"`},
		},
		{
			"lower-cases the slug",
			editing(func(h *toolHandle, t *tool) { t.Metadata["host.agentprotoSlug"] = strings.ToLower(h.Slug) }),
			[]string{`Identity/AwkwardSlugs: the slug "Find_Invoices" is lost: artifact.Metadata["host.agentprotoSlug"] holds "find_invoices"; store the slug unchanged`},
		},
		{
			"has the slug only in the handle that it keeps",
			editing(func(h *toolHandle, t *tool) { t.Metadata = object{"source": h} }),
			[]string{"Identity/EveryPath: ", "artifact does not hold it"},
		},

		{
			"drops a keyword",
			dropping("minimum", 0, silently),
			[]string{`Fidelity/InputSchema: minimum is silently lost: the artifact's schema accepts 1.25, which the handle's rejects; project it, return a Degradation for "input.minimum", or fail`},
		},
		{
			"drops a keyword only deep down",
			dropping("format", 3, silently),
			[]string{`format uuid is silently lost`, `"input.rows.items.value.format"`},
		},
		{
			"leaves a $ref dangling",
			dropping("$defs", 0, silently),
			[]string{"$ref with $defs is silently lost: the artifact's schema is not valid JSON Schema"},
		},
		{
			"names the wrong field",
			dropping("pattern", 0, func(slug, _ string) []degradation { return loudly(slug, "title") }),
			[]string{"pattern is silently lost"},
		},
		{
			"does not say whose degradation it is",
			dropping("pattern", 0, func(_, path string) []degradation { return loudly("", path) }),
			[]string{"is incomplete; set its Field, Reason and Handle"},
		},
		{
			"rejects everything",
			editing(func(_ *toolHandle, t *tool) { t.Input = object{"not": object{}} }),
			[]string{"which the handle's accepts"},
		},
		{
			"drops the output schema",
			editing(func(_ *toolHandle, t *tool) { t.Output = nil }),
			[]string{"Fidelity/OutputSchema: type object is silently lost: the artifact's schema is missing"},
		},
		{
			"drops mutates",
			editing(func(_ *toolHandle, t *tool) { t.Destructive = false }),
			[]string{`Fidelity/Effects: mutates is silently lost: the artifact is the same without it; project it, return a Degradation for "mutates"`},
		},
		{
			"drops one approval class, amid noise",
			editing(func(h *toolHandle, t *tool) { t.Gated, t.note = h.Approval == "always", serial() }),
			[]string{"Fidelity/Effects: approval is silently lost", `"approval":"on-mutate"`},
		},
		{
			"panics on a union",
			editing(func(h *toolHandle, t *tool) {
				if kind, ok := h.Input["type"]; ok {
					t.note = kind.(string)
				}
			}),
			[]string{"Fidelity/InputSchema: the Project hook panicked: interface conversion", "return an error", `"inputSchema":{"type":["string","null","integer"]}`, "check_test.go"},
		},
		{
			"has a schema that cannot be read",
			with(conforming(), func(a *adapter) { a.InputSchema = func(*tool) ([]byte, error) { return nil, errors.New("garbled") } }),
			[]string{"Fidelity/InputSchema: the InputSchema hook failed: garbled"},
		},

		{
			"lets the host win",
			overriding(func(_ *toolHandle, host adaptertest.Definition, t *tool) { t.Description += host.Description }),
			[]string{"Precedence/Description: the host's Description won in artifact.Description; use the handle's"},
		},
		{
			"gives up the handle's schema",
			overriding(func(_ *toolHandle, host adaptertest.Definition, t *tool) {
				if host.InputSchema != nil {
					t.Input, t.note = nil, string(host.InputSchema)
				}
			}),
			[]string{`Precedence/InputSchema: the host's InputSchema won in artifact.Input["properties"]["debtor"]`},
		},
		{
			"warns without naming the field",
			with(conforming(), func(a *adapter) {
				a.Override = func(h *toolHandle, _ adaptertest.Definition) (*tool, []string, error) {
					return toTool(h), []string{"conflict"}, nil
				}
			}),
			[]string{"Precedence/Name: no warning names the Name", "Precedence/OutputSchema: no warning", `warn and say "description"`},
		},
		{
			"fails on a conflict",
			with(conforming(), func(a *adapter) {
				a.Override = func(*toolHandle, adaptertest.Definition) (*tool, []string, error) {
					return nil, nil, errors.New("conflict")
				}
			}),
			[]string{"Precedence/Name: a conflict is not an error", "keep the handle's Name and warn"},
		},

		{"has no hooks", adapter{}, []string{"set Adapter.Handle and Adapter.Project"}},
		{
			"lists an unknown field",
			with(conforming(), func(a *adapter) { a.Overridable = []adaptertest.Field{"Slug"} }),
			[]string{`unknown field "Slug"`},
		},
		{
			"refuses everything",
			projecting(func(*toolHandle, *tool) ([]degradation, error) { return nil, errors.New("no") }),
			[]string{"the hooks must work for a plain definition, but the Project hook failed: no"},
		},
		{
			"cannot be called",
			editing(func(_ *toolHandle, t *tool) { t.run = nil }),
			[]string{"the hooks must work for a plain definition, but the Call hook panicked"},
		},
	} {
		t.Run(test.name, func(t *testing.T) {
			got := fmt.Sprint(adaptertest.Check(test.adapter))
			for _, want := range test.want {
				if !strings.Contains(got, want) {
					t.Errorf("want %q in:\n%s", want, got)
				}
			}
			if strings.Contains(got, "the real secret") {
				t.Errorf("a secret was printed:\n%s", got)
			}
		})
	}
}

var serials atomic.Int64

func serial() string { return fmt.Sprint(serials.Add(1)) }

func TestConformingAdapters(t *testing.T) {
	for name, a := range map[string]adapter{
		"keeps everything":   conforming(),
		"degrades a keyword": dropping("format", 0, loudly),
		"refuses what is not an object": projecting(func(h *toolHandle, _ *tool) ([]degradation, error) {
			if h.Input["type"] != "object" {
				return nil, errors.New("not an object")
			}
			return nil, nil
		}),
		"returns nil for what it cannot project": with(conforming(), func(a *adapter) {
			a.Project = func(h *toolHandle) (*tool, []degradation, error) {
				if h.Input["not"] != nil {
					return nil, loudly(h.Slug, "not"), nil
				}
				return toTool(h), nil, nil
			}
		}),
		"degrades its effects": projecting(func(h *toolHandle, t *tool) ([]degradation, error) {
			t.Destructive, t.Gated = false, false
			return []degradation{{h.Slug, "sideEffects", "no flag"}, {h.Slug, "Approval", "no gate"}}, nil
		}),
		"asks for approval in the call": editing(func(h *toolHandle, t *tool) {
			t.Gated = false
			t.run = func() ([]byte, error) {
				if h.Approval != "auto" {
					return nil, errors.New("declined")
				}
				return nil, nil
			}
		}),
		"has a serial number and a list in map order": editing(func(h *toolHandle, t *tool) {
			t.note, t.Metadata["keywords"] = serial(), slices.Collect(maps.Keys(h.Input))
		}),
		"keeps the host's options to itself": overriding(func(_ *toolHandle, host adaptertest.Definition, t *tool) {
			t.note = host.Name
		}),
		"has its own slug key": with(
			editing(func(h *toolHandle, t *tool) { t.Metadata = object{"origin": h.Slug} }),
			func(a *adapter) { a.SlugKeys = []string{"origin"} }),
		"has a handle with no place for a keyword": with(conforming(), func(a *adapter) {
			a.Handle = func(d adaptertest.Definition) (*toolHandle, error) {
				h, err := conforming().Handle(d)
				h.Input = without(h.Input, "not", 0, func(string) {})
				return h, err
			}
		}),
	} {
		t.Run(name, func(t *testing.T) {
			if err := adaptertest.Check(a); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestCheckRestoresEnvironment(t *testing.T) {
	t.Setenv("API_KEY", "mine")
	before := slices.Sorted(slices.Values(os.Environ()))
	if err := adaptertest.Check(conforming()); err != nil {
		t.Fatal(err)
	}
	if after := slices.Sorted(slices.Values(os.Environ())); !slices.Equal(before, after) {
		t.Error("the environment has changed")
	}
}

func TestDegradationType(t *testing.T) {
	err := adaptertest.Check(adaptertest.Adapter[*toolHandle, *tool, string]{
		Handle:  conforming().Handle,
		Project: func(h *toolHandle) (*tool, []string, error) { return toTool(h), nil, nil },
	})
	if want := "string has no string field Field"; !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestCallsGetValidInput(t *testing.T) {
	inputs := make(map[string]bool)
	err := adaptertest.Check(with(conforming(), func(a *adapter) {
		a.Call = func(ctx context.Context, _ *tool, input json.RawMessage) ([]byte, error) {
			inputs[string(input)] = true
			return nil, ctx.Err()
		}
	}))
	if err != nil || !inputs[`{"debtor":"x"}`] || !inputs[`{"value":"red"}`] {
		t.Errorf("got error %v and inputs %v", err, inputs)
	}
}
