// Package hub is a framework whose plug-ins describe themselves.
package hub

type Action struct{ Name, Help string }

type Descriptor struct {
	Actions      []Action
	Capabilities map[string]bool
	CanHandle    func(url string) bool
}

type Adapter interface {
	Name() string
	Descriptor() Descriptor
	Execute(action string, params map[string]any) ([]string, error)
}

type AdapterRegistry struct{ all map[string]Adapter }

func New() *AdapterRegistry { return &AdapterRegistry{all: map[string]Adapter{}} }

func (r *AdapterRegistry) Register(a Adapter) { r.all[a.Name()] = a }

var Default, Spare = New(), New()

// Named is a plug-in that does nothing.
type Named string

func (n Named) Name() string                                   { return string(n) }
func (Named) Descriptor() Descriptor                           { return Descriptor{} }
func (Named) Execute(string, map[string]any) ([]string, error) { return nil, nil }
