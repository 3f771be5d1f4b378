package code

import "slices"

// A Summary says what a function and all that it reaches may do.
type Summary struct {
	Effects []Effect
	// Opaque says why some of what it reaches is unknown, if any is.
	Opaque string
	// Packages lists the other non-standard packages that it calls into, and
	// ends in "..." if there are too many to list.
	Packages []string
	// Writes, Returns and Calls are the parameters whose memory it may write,
	// whose memory its results may share, and that it may call.
	Writes, Returns, Calls ParamSet
	// Weight is a rough count of the syntax that it reaches, up to a limit.
	Weight int32
}

// Has reports whether some effect is of the class.
func (s *Summary) Has(class EffectClass) bool {
	return slices.ContainsFunc(s.Effects, func(e Effect) bool { return e.Class == class })
}

// A ParamSet is a set of parameters, by index. The last bit stands for all
// those beyond it.
type ParamSet uint32

// AllParams is the set of every parameter.
const AllParams = ^ParamSet(0)

// ParamAt returns the set of one parameter.
func ParamAt(i int) ParamSet { return 1 << min(i, 31) }

// Has reports whether the set holds parameter i.
func (s ParamSet) Has(i int) bool { return s&ParamAt(i) != 0 }

// An Effect is a use of the world outside the program.
type Effect struct {
	Class EffectClass
	API   Name // what is called; empty for a go statement or a store
	// Detail is the variable, file or header, where it is evident. [Hole]
	// stands for any part that is not.
	Detail     string
	FirstParty bool   // the code that has the effect is first-party
	Later      bool   // it is in a function literal that may not run at once
	Via        []Name // in a summary, the calls that lead to it
}

// Hole stands for the unknown part of a string.
const Hole = "\x00"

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

// Capability returns the name under which //adaptlint:allow declares the
// class, or "" for the classes that concern credentials alone.
func (c EffectClass) Capability() string {
	return [...]string{
		Environment: "environment",
		Network:     "network",
		Filesystem:  "filesystem",
		Process:     "process",
		Timers:      "timers",
		Clock:       "timers",
		Goroutines:  "goroutines",
		Globals:     "globals",
	}[c]
}

// Capabilities lists the names that //adaptlint:allow knows.
var Capabilities = []string{"network", "filesystem", "process", "timers", "goroutines", "globals", "environment"}
