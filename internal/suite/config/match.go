package config

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// AllowsEnv reports whether the named environment variable may be read.
func (c Config) AllowsEnv(name string) bool {
	return slices.ContainsFunc(c.AllowEnv, func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, name)
	})
}

// ChecksBridges reports whether bridges are checked.
func (c Config) ChecksBridges() bool {
	return c.Bridges == nil || *c.Bridges
}

// Method returns the method that a capability flag promises, or "". The flag
// matches in any letter case, since golangci-lint lower-cases every key.
func (r Registry) Method(flag string) string {
	for key, method := range r.Capabilities {
		if strings.EqualFold(key, flag) {
			return method
		}
	}
	return ""
}

// Trusts reports whether the settings trust a function of a dependency, by its
// package or by its own name. member is as in "Client.Do".
func (c Config) Trusts(importPath, member string) bool {
	owner, _, _ := strings.Cut(member, ".")
	return matchesAny(c.Trusted, importPath, importPath+"."+owner, importPath+"."+member)
}

// IsStrict reports whether the bridges of the package are held to more.
func (c Config) IsStrict(importPath string) bool {
	return slices.ContainsFunc(c.StrictBridges, func(pattern string) bool {
		return doublestar.MatchUnvalidated(endGlob(pattern), importPath)
	})
}

// matchesAny reports whether some glob matches the whole of some name.
func matchesAny(globs []string, names ...string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if dir, ok := strings.CutSuffix(glob, "/..."); ok {
			glob = dir + "/**"
		}
		return slices.ContainsFunc(names, func(name string) bool { return doublestar.MatchUnvalidated(glob, name) })
	})
}
