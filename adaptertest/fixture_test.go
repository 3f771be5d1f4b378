package adaptertest_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"

	"github.com/adaptlint/adaptlint/adaptertest"
)

// This file holds a conforming adapter, for the tests to break.

type object = map[string]any

type toolHandle struct {
	Slug, Name, Description string
	Input, Output           object
	Mutates                 []string
	Approval                string

	uses int
}

type tool struct {
	Title, Description string
	Input, Output      object
	Destructive, Gated bool
	Metadata           object

	note string
	run  func() ([]byte, error)
}

// degradation is not the kit's own type, as a user's will not be.
type degradation struct {
	Handle string `json:"handle"`
	Field  string `json:"field"`
	Reason string `json:"reason"`
}

type adapter = adaptertest.Adapter[*toolHandle, *tool, degradation]

func toTool(h *toolHandle) *tool {
	return &tool{
		Title:       h.Name,
		Description: h.Description,
		Input:       h.Input,
		Output:      h.Output,
		Destructive: len(h.Mutates) > 0,
		Gated:       h.Approval != "auto",
		Metadata:    object{"host.agentprotoSlug": h.Slug},
		run:         func() ([]byte, error) { return []byte("done"), nil },
	}
}

func conforming() adapter {
	return adapter{
		Handle: func(d adaptertest.Definition) (*toolHandle, error) {
			h := &toolHandle{Slug: d.Slug, Name: d.Name, Description: d.Description, Mutates: d.Mutates, Approval: d.Approval}
			return h, errors.Join(json.Unmarshal(d.InputSchema, &h.Input), json.Unmarshal(d.OutputSchema, &h.Output))
		},
		Project:      func(h *toolHandle) (*tool, []degradation, error) { return toTool(h), nil, nil },
		InputSchema:  func(t *tool) ([]byte, error) { return json.Marshal(t.Input) },
		OutputSchema: func(t *tool) ([]byte, error) { return json.Marshal(t.Output) },
		Call:         func(_ context.Context, t *tool, _ json.RawMessage) ([]byte, error) { return t.run() },
		Override: func(h *toolHandle, _ adaptertest.Definition) (*tool, []string, error) {
			return toTool(h), []string{"kept the handle's NAME, Description and schemas"}, nil
		},
	}
}

// projecting returns the conforming adapter with a last step added to Project.
func projecting(step func(*toolHandle, *tool) ([]degradation, error)) adapter {
	a := conforming()
	a.Project = func(h *toolHandle) (*tool, []degradation, error) {
		t := toTool(h)
		degradations, err := step(h, t)
		return t, degradations, err
	}
	return a
}

// editing is projecting for a step that reports nothing.
func editing(step func(*toolHandle, *tool)) adapter {
	return projecting(func(h *toolHandle, t *tool) ([]degradation, error) {
		step(h, t)
		return nil, nil
	})
}

// overriding returns the conforming adapter with a last step added to Override.
func overriding(step func(*toolHandle, adaptertest.Definition, *tool)) adapter {
	a := conforming()
	override := a.Override
	a.Override = func(h *toolHandle, host adaptertest.Definition) (*tool, []string, error) {
		t, warnings, err := override(h, host)
		step(h, host, t)
		return t, warnings, err
	}
	return a
}

func with(a adapter, change func(*adapter)) adapter {
	change(&a)
	return a
}

// without returns a copy of a schema that lacks the keyword at every depth from
// the given one on, and calls dropped with the path of each.
func without(schema object, keyword string, depth int, dropped func(path string)) object {
	out := maps.Clone(schema)
	for key, value := range schema {
		if key == keyword && depth <= 0 {
			delete(out, key)
			dropped(key)
		} else if inner, ok := value.(object); ok {
			out[key] = without(inner, keyword, depth-1, func(path string) { dropped(key + "." + path) })
		}
	}
	return out
}

// dropping returns an adapter that drops a keyword of the input schema, and
// gives the degradations that report makes of each path.
func dropping(keyword string, depth int, report func(slug, path string) []degradation) adapter {
	return projecting(func(h *toolHandle, t *tool) (all []degradation, _ error) {
		t.Input = without(h.Input, keyword, depth, func(path string) { all = append(all, report(h.Slug, path)...) })
		return all, nil
	})
}

func silently(_, _ string) []degradation { return nil }

func loudly(slug, path string) []degradation {
	return []degradation{{Handle: slug, Field: "input." + path, Reason: "the host has no such keyword"}}
}
