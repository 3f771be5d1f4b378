// Package executor registers values that have Name, Descriptor and Execute.
package executor

import (
	"errors"
	"strings"

	"example.com/rules/registry/spread/hub"
)

type git struct {
	id     string
	extra  []hub.Action
	detect bool
}

func (g *git) Name() string { return g.id }

func (g *git) Descriptor() hub.Descriptor {
	return hub.Descriptor{
		Actions:      append([]hub.Action{{Name: "log", Help: "Show it"}, {Name: "diff"}}, g.extra...),
		Capabilities: map[string]bool{"detection": g.detect},
		CanHandle:    func(url string) bool { return strings.HasSuffix(url, ".git") },
	}
}

func (g *git) Execute(action string, params map[string]any) ([]string, error) {
	switch strings.ToLower(action) {
	case "log", "diff":
		if params["format"] == "short" {
			return []string{"git", action, "--oneline"}, nil
		}
		return []string{"git", action}, nil
	default:
		return nil, errors.New("unknown action")
	}
}

type anything struct{ hub.Named }

func (anything) Descriptor() hub.Descriptor {
	return hub.Descriptor{Actions: []hub.Action{{Name: "get"}}, CanHandle: func(string) bool { return true }}
}

func (a anything) Execute(action string, _ map[string]any) ([]string, error) {
	return nil, a.dispatch(action)
}

func (anything) dispatch(verb string) error {
	switch verb { // want `handles "put" although`
	case "get":
	case "put":
	}
	return nil
}

func Install(r, other *hub.AdapterRegistry, extra []hub.Action) {
	r.Register(&git{id: "git"})
	r.Register(&git{id: "git-plus", extra: extra})
	r.Register(&git{id: "gitLab"})                                        // want `"gitLab", which is not lower-case kebab-case`
	r.Register(&git{id: "git"})                                           // want `registers "git" twice`
	r.Register(&git{id: "git-push", extra: []hub.Action{{Name: "push"}}}) // want `lists "push" among its actions`
	r.Register(&git{id: "git-detect", detect: true})                      // want `capability detection, but git has no method Detect`
	r.Register(anything{"anything"})                                      // want `true for every input`
	other.Register(&git{id: "git"})
}

func InstallEach(r *hub.AdapterRegistry) {
	for _, a := range []hub.Adapter{hub.Named("one"), hub.Named("two"), hub.Named("core")} {
		r.Register(a) // want `"core", which is reserved`
	}
}
