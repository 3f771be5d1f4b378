package config

import "slices"

// The names of the analyzers.
const (
	NoCreds     = "nocreds"
	NoMutate    = "nomutate"
	SlugMeta    = "slugmeta"
	Degradation = "degradation"
	Constraints = "constraints"
	Precedence  = "precedence"
	Purity      = "purity"
	HostFit     = "hostfit"
	Naming      = "naming"
	// PlugIns is the registry analyzer, whose settings are a [Registry].
	PlugIns    = "registry"
	Directives = "directives"
)

// Analyzers lists every analyzer, in the suite's order.
var Analyzers = []string{
	NoCreds, NoMutate, SlugMeta, Degradation, Constraints, Precedence, Purity, HostFit, Naming, PlugIns, Directives,
}

// offByDefault lists those that run only if they are enabled.
var offByDefault = []string{Naming, PlugIns}

// Enabled reports whether the named analyzer runs.
func (c Config) Enabled(name string) bool {
	if slices.Contains(c.Disable, name) {
		return false
	}
	return !slices.Contains(offByDefault, name) || slices.Contains(c.Enable, name)
}

// Select returns c with the -<analyzer> flags applied. As in go vet, if any
// flag is true only those analyzers run; otherwise the false ones do not.
func (c Config) Select(flags map[string]bool) Config {
	only := false
	for _, on := range flags {
		only = only || on
	}
	var enable, disable []string
	for _, name := range Analyzers {
		on, given := flags[name]
		if on || !given && !only && c.Enabled(name) {
			enable = append(enable, name)
		} else {
			disable = append(disable, name)
		}
	}
	c.Enable, c.Disable = enable, disable
	return c
}
