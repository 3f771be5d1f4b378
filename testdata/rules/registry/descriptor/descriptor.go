package descriptor // want package:"IDs"

import (
	"errors"
	"fmt"
	"os"
)

func init() {
	RegisterAdapter(Descriptor{ID: "Code_Runner"}) // want `registers "Code_Runner", which is not lower-case kebab-case`
	RegisterAdapter(Descriptor{ID: "code-runner2", Name: "Code Runner"})
	RegisterAdapter(Descriptor{ID: "core"})         // want `registers "core", which is reserved`
	RegisterAdapter(Descriptor{ID: "code-runner2"}) // want `registers "code-runner2" twice`
	RegisterAdapter(Descriptor{ID: os.Args[0]})

	RegisterAdapter(Descriptor{ID: "greedy", Matches: always}) // want `a matcher that is true for every input`
	RegisterAdapter(Descriptor{ID: "choosy", Matches: func(v any) bool { return v != nil }, Enabled: always})

	RegisterAdapter(Descriptor{ID: "blind", Capabilities: Capabilities{Detection: true}, New: newRunner}) // want `capability Detection, but runner has no method Detect`
	RegisterAdapter(Descriptor{ID: "modest", Capabilities: Capabilities{Streaming: true}, New: newRunner})
	RegisterAdapter(Descriptor{ID: "sighted", Capabilities: Capabilities{Detection: true}, New: func() (Adapter, error) { return &detector{}, nil }})

	RegisterAdapter(Descriptor{ID: "exact", Actions: []string{"start", "stop"}, New: newRunner})
	RegisterAdapter(Descriptor{ID: "boastful", Actions: []string{"start", "stop", "pause"}, New: newRunner}) // want `lists "pause" among its actions`
	RegisterAdapter(Descriptor{ID: "shy", Actions: []string{"read"}, New: func() (Adapter, error) { return shy{}, nil }})
	RegisterAdapter(Descriptor{ID: "careless", New: func() (Adapter, error) { return careless{}, nil }})
	RegisterAdapter(Descriptor{ID: "roundabout", New: func() (Adapter, error) { return roundabout{}, nil }})
}

func init() {
	RegisterAdapter(Descriptor{ID: "exact"}) // want `"exact" is registered twice`
	register("Late")                         // want `registers "Late", which is not`
	register("later")
	if len(os.Args) > 1 {
		register("either")
	} else {
		register("either")
	}
}

func register(id string) { RegisterAdapter(Descriptor{ID: id}) }

func always(any) bool { return true }

type runner struct{}

func newRunner() (Adapter, error) { return &runner{}, nil }

func (*runner) Execute(action, input string) (*Plan, error) {
	switch action {
	case "start":
		return &Plan{Command: "runner", Args: []string{"-c", input}}, nil
	case "stop":
		return &Plan{Command: "sh", Args: []string{"-c", `kill "$1"`, "sh", input}}, nil
	}
	return nil, fmt.Errorf("unknown action %q", action)
}

type detector struct{ runner }

func (*detector) Detect() bool { return false }

type shy struct{}

func (shy) Execute(action, _ string) (*Plan, error) {
	switch action { // want `"shy", whose Execute handles "erase" although`
	case "read":
		return &Plan{Command: "cat"}, nil
	case "erase":
		return &Plan{Command: "rm"}, nil
	}
	return nil, errors.ErrUnsupported
}

type careless struct{}

func (careless) Execute(_, input string) (*Plan, error) {
	return &Plan{Command: "/bin/bash", Args: []string{"-lc", "run " + input}}, nil // want `whose Execute gives a shell a command built from its input`
}

type roundabout struct{}

func (roundabout) Execute(_, input string) (*Plan, error) {
	last := &Plan{Command: "sh", Args: []string{"-c", "run " + input}} // want `whose Execute gives a shell a command built from its input`
	last.Then = last
	return &Plan{Then: &Plan{Then: &Plan{Then: &Plan{Then: &Plan{Then: last}}}}}, nil
}
