package known

import "github.com/adaptlint/adaptlint/internal/sym"

// An Effect is a use of the world outside the program.
type Effect struct {
	Class EffectClass
	API   sym.Name // what is called; empty for a go statement or a store
	// Detail is the variable, file or header, where it is evident. [sym.Hole]
	// stands for any part that is not.
	Detail     string
	FirstParty bool       // the code that has the effect is first-party
	Later      bool       // it is in a function literal that may not run at once
	Via        []sym.Name // in a summary, the calls that lead to it
}

// Callee returns the function that is called for the effect to come about.
func (e Effect) Callee() sym.Name {
	if len(e.Via) > 0 {
		return e.Via[0]
	}
	return e.API
}

// An EffectClass is a kind of [Effect].
type EffectClass uint8

// The classes of effects.
const (
	Environment EffectClass = iota + 1
	SecretStore
	CredentialFile
	Authentication
	Network
	Filesystem
	Process
	Timers
	Clock
	Goroutines
	Globals
)

func (c EffectClass) String() string {
	return [...]string{
		Environment: "environment", SecretStore: "secret store", CredentialFile: "credential file", Authentication: "authentication",
		Network: "network", Filesystem: "filesystem", Process: "process", Timers: "timers", Clock: "clock",
		Goroutines: "goroutines", Globals: "globals",
	}[c]
}

// Capability returns the name under which //adaptlint:allow declares the
// class, or "" for the classes that concern credentials alone.
func (c EffectClass) Capability() string {
	switch c {
	case SecretStore, CredentialFile, Authentication:
		return ""
	case Clock:
		return Timers.String()
	}
	return c.String()
}

// Capabilities lists the names that //adaptlint:allow knows.
var Capabilities = []string{"network", "filesystem", "process", "timers", "goroutines", "globals", "environment"}
