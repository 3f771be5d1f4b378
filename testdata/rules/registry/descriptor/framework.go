// Package descriptor registers plug-ins as a descriptor with a factory.
package descriptor

type Capabilities struct{ Detection, Streaming bool }

type Descriptor struct {
	ID, Name     string
	Matches      func(target any) bool
	Enabled      func(target any) bool
	Capabilities Capabilities
	Actions      []string
	New          func() (Adapter, error)
}

type Adapter interface {
	Execute(action, input string) (*Plan, error)
}

type Plan struct {
	Command string
	Args    []string
	Then    *Plan
}

var registered = map[string]Descriptor{}

func RegisterAdapter(d Descriptor) { registered[d.ID] = d }
