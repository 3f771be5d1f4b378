// Package config holds the settings: their schema, their validation and the
// files that they are read from.
package config

// Config is the settings of a run. The zero value gives the defaults.
type Config struct {
	// Enable and Disable name analyzers to run or not, beyond the defaults.
	Enable, Disable []string
	// Locked names analyzers that no directive or baseline may waive.
	Locked []string
	// RequireProof names analyzers for which unproven is a finding.
	RequireProof []string
	// MinAdapters is how many adapters the command must find.
	MinAdapters int
	// Handles and Resolvers list more such types, as import/path.Name.
	Handles, Resolvers []string
	// SlugKeys lists other metadata keys that may hold the slug.
	SlugKeys []string
	// AllowEnv lists, as globs, the variables that may be read.
	AllowEnv []string
	// SecretSources lists packages (import/path), functions (import/path.Name)
	// and methods (import/path.Type.Name) that hand out secrets.
	SecretSources []string
	// SecretNames lists more credential-like words.
	SecretNames []string
	// Trusted lists, as globs, the packages and functions of dependencies that a
	// reviewer has read. A gap inside them is accepted; findings stand.
	Trusted []string
	// StrictBridges lists, as globs over import paths, the packages whose bridges
	// also get nocreds, and owe what their target has no place for.
	StrictBridges []string
	// Bridges says whether bridges are checked; nil means that they are.
	Bridges *bool
	// Builds lists the builds that the command checks in one run, each as
	// GOOS/GOARCH with optional ",tag"s. If it is empty, the environment decides.
	Builds []string
	// Baseline names the command's baseline file. No analyzer reads it, so it is
	// left out where the settings are encoded as a cache key.
	Baseline string `json:"-"`
	// Registry configures the analyzer of that name.
	Registry Registry
	// Exclude lists globs over import paths and file names where nothing is
	// reported. One that starts with "./" is relative to the settings file or, if
	// there is none, to the root of the module.
	Exclude []string
}

// Registry is the settings of the registry analyzer.
type Registry struct {
	// Functions lists more registering functions and methods, written as in
	// [Config.SecretSources].
	Functions []string
	// Reserved lists IDs that no plug-in may take.
	Reserved []string
	// Capabilities maps a capability flag to the method that it promises. Look
	// flags up with [Registry.Method].
	Capabilities map[string]string
}
