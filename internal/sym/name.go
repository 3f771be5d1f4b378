// Package sym names Go's functions, variables and types in a form that outlives
// go/types, so that what is learnt of one package can be told to another.
package sym

import (
	"strings"
	"unicode"
)

// A Name identifies a function, variable or type in any package, as
// "import/path:F" or "import/path:T.Method". Function literals and
// initialisers add a suffix that starts with "$". A builtin has no path, as in ":len".
type Name string

// Split returns the import path and the rest of n.
func (n Name) Split() (path, member string) {
	path, member, _ = strings.Cut(string(n), ":")
	return path, member
}

// Last returns the name of the function or method alone.
func (n Name) Last() string {
	_, member := n.Split()
	return member[strings.LastIndexByte(member, '.')+1:]
}

// String returns n as users write it.
func (n Name) String() string { return strings.Replace(string(n), ":", ".", 1) }

// Short returns n with only the last meaningful element of its import path.
func (n Name) Short() string {
	path, member := n.Split()
	dir, last := "", path
	if i := strings.LastIndexByte(path, '/'); i >= 0 {
		dir, last = path[:i], path[i+1:]
	}
	if IsMajorVersion(last) {
		last = dir[strings.LastIndexByte(dir, '/')+1:]
	}
	if last == "" {
		return member
	}
	last, _, _ = strings.Cut(strings.TrimSuffix(strings.TrimPrefix(last, "go-"), "-go"), ".v") // as in yaml.v3
	return strings.ReplaceAll(strings.TrimSuffix(last, "-sdk"), "-", "") + "." + member
}

// IsMajorVersion reports whether a path element is a module's version suffix.
// v1 never is: it is an API version, as in core/v1.
func IsMajorVersion(element string) bool {
	digits, ok := strings.CutPrefix(element, "v")
	return ok && digits != "" && digits != "1" && strings.Trim(digits, "0123456789") == ""
}

// Home returns the function or variable that n is, or is a literal in.
func (n Name) Home() Name {
	home, _, _ := strings.Cut(string(n), "$")
	return Name(home)
}

// Initialiser returns the name of the function that gives the variable n its value.
func (n Name) Initialiser() Name { return n + "$init" }

// IsInitialiser reports whether n is what [Name.Initialiser] returns.
func (n Name) IsInitialiser() bool { return strings.HasSuffix(string(n), "$init") }

// IsLiteral reports whether n is a function literal, or a wrapper that the
// compiler makes. Neither has a summary: it travels with the function around it.
func (n Name) IsLiteral() bool { return n.Home() != n && !n.IsInitialiser() }

// Variable returns the variable whose initialiser n is.
func (n Name) Variable() Name { return Name(strings.TrimSuffix(string(n), "$init")) }

// Hole stands for the unknown part of a string.
const Hole = "\x00"

// Words splits a name in any naming style into lower-case words. Digits are
// dropped, so that "oauth2" is "oauth".
func Words(name string) []string {
	var words []string
	runes := []rune(name)
	start := 0
	flush := func(end int) {
		if end > start {
			words = append(words, strings.ToLower(string(runes[start:end])))
		}
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r):
			flush(i)
			start = i + 1
		case i > start && unicode.IsUpper(r) &&
			(unicode.IsLower(runes[i-1]) || i+1 < len(runes) && unicode.IsLower(runes[i+1]) && string(runes[i+1:]) != "s"):
			flush(i)
			start = i
		}
	}
	flush(len(runes))
	return words
}

// Package returns the import path of n.
func (n Name) Package() string {
	path, _ := n.Split()
	return path
}

// Receiver returns the type whose method n is, or "".
func (n Name) Receiver() Name {
	path, member := n.Split()
	if receiver, _, ok := strings.Cut(member, "."); ok && n.Home() == n {
		return Name(path + ":" + receiver)
	}
	return ""
}

// Method returns the name of a method of the type n.
func (n Name) Method(name string) Name { return n + "." + Name(name) }
