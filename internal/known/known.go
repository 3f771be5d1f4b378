// Package known holds what adaptlint knows without analysing it: the standard
// library, well-known libraries, and what names tend to mean. It is all
// tables, so that adding an API is a line.
package known

import (
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// An API is what is known of one function or method. Arguments are numbered
// from 0, counting a receiver.
type API struct {
	Role Role
	// Arg and Dst are the arguments that Role is about.
	Arg, Dst int
	// Effect is what a call always does.
	Effect EffectClass
	// Copies lists, for a role of Clones, the only fields whose copies are deep.
	Copies []string
	// Detail says how to read the argument DetailArg.
	Detail    Detail
	DetailArg int
}

// A Role is what a function does with its arguments.
type Role uint8

// The roles.
const (
	Unlisted Role = iota
	Inert         // it has no role, and its code need not be followed
	InPlace       // it writes the memory of Arg
	Merges        // it copies Arg into Dst, at any depth
	Encodes       // it returns Arg as bytes
	Decodes       // it decodes Arg into Dst
	Clones        // it returns a deep copy of Arg
	Logs          // it logs or counts
	Exits         // it does not return
	Waits         // it waits for goroutines
	Reflects      // it reaches Arg by reflection
	Escapes       // it runs code that cannot be seen
	Fails         // it returns a new error
	Panics        // it logs, and then panics
)

// A Detail is the meaning of a string argument.
type Detail uint8

// The details.
const (
	NoDetail     Detail = iota
	VariableName        // of the environment
	FilePath
	HeaderName
	CommandName
)

// A row gives many functions one description. paths lists packages, and names their
// members, with spaces between. "*" is all members, "T.*" all methods of T, and "Read*"
// all that start so. A path that ends in "/..." covers the packages below it.
type row struct {
	paths, names string
	api          API
}

type prefixRule struct {
	prefix string
	api    API
}

// tables returns the rows by name and, for names that end in "*", by path.
var tables = sync.OnceValues(func() (map[sym.Name]API, map[string][]prefixRule) {
	exact, prefixes := map[sym.Name]API{}, map[string][]prefixRule{}
	for _, r := range slices.Concat(credentialAPIs, capabilityAPIs, dataAPIs, loggingAPIs) {
		for path := range strings.SplitSeq(r.paths, " ") { // the builtins have the path ""
			for name := range strings.FieldsSeq(r.names) {
				if prefix, ok := strings.CutSuffix(name, "*"); ok {
					prefixes[path] = append(prefixes[path], prefixRule{prefix, r.api})
				} else {
					exact[sym.Name(path+":"+name)] = r.api
				}
			}
		}
	}
	return exact, prefixes
})

// Lookup returns what is known of the function. The most specific row wins,
// and among equals the first.
func Lookup(name sym.Name) (API, bool) {
	exact, prefixes := tables()
	name = Canonical(name)
	if api, ok := exact[name]; ok {
		return api, true
	}
	path, member := name.Split()
	rules := prefixes[path]
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '/') {
		rules = append(slices.Clip(rules), prefixes[path[:end]+"/..."]...)
	}
	for _, rule := range rules {
		if strings.HasPrefix(member, rule.prefix) {
			return rule.api, true
		}
	}
	return API{}, false
}

// Canonical returns name without the major versions in its import path.
func Canonical(name sym.Name) sym.Name {
	path, member := name.Split()
	if !strings.Contains(path, "/v") {
		return name
	}
	kept := slices.DeleteFunc(strings.Split(path, "/"), sym.IsMajorVersion)
	return sym.Name(strings.Join(kept, "/") + ":" + member)
}

// Effects returns what a call of the function does, given the strings that its
// detail argument may be.
func (api API) Effects(name sym.Name, details []string) []Effect {
	var effects []Effect
	add := func(class EffectClass, detail string) {
		effects = append(effects, Effect{Class: class, API: name, Detail: detail})
	}
	if api.Effect != 0 {
		add(api.Effect, "")
	}
	for _, detail := range details {
		switch api.Detail {
		case VariableName:
			add(Environment, detail)
		case FilePath:
			effects = append(effects, EffectsOfOpening(name, detail)...)
		case HeaderName:
			if (Namer{}).IsCredentialHeader(detail) {
				add(Authentication, detail)
			}
		case CommandName:
			effects = append(effects, effectsOfRunning(name, detail)...)
		}
	}
	return effects
}

// Writes returns the arguments that a function of the role writes.
func (api API) Writes() sym.ParamSet {
	switch api.Role {
	case InPlace, Reflects:
		return sym.ParamAt(api.Arg)
	case Decodes, Merges:
		return sym.ParamAt(api.Dst)
	}
	return 0
}

// IsStandardType reports whether the type, or what it points to, is a named one of
// the standard library.
func IsStandardType(id sym.TypeID) bool {
	name := id.Named()
	return strings.Contains(string(name), ":") && InStandardLibrary(name.Package())
}

// InStandardLibrary reports whether the import path is that of a standard
// package. A module's path need not have a dot, so the first element decides.
func InStandardLibrary(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return first == "" || standardRoots.Has(first)
}

var standardRoots = sym.SetOf(`archive bufio builtin bytes cmp compress container context crypto database debug embed
	encoding errors expvar flag fmt go hash html image index internal io iter log maps math mime net os path plugin
	reflect regexp runtime simd slices sort strconv strings structs sync syscall testing text time unicode unique
	unsafe uuid vendor weak`)
