package config

import (
	"errors"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"
)

// A setting is one key of the settings.
type setting struct {
	key     string // with its section, as in "registry.reserved"
	field   any    // a pointer into a Config; see [setting.items] for the types
	check   func(item string) error
	loosens loosening
}

// settings is the one list of the keys.
func (c *Config) settings() []setting {
	return []setting{
		{"enable", &c.Enable, CheckAnalyzer, switchesOff},
		{"disable", &c.Disable, CheckAnalyzer, switchesOff},
		{"locked", &c.Locked, CheckAnalyzer, releases},
		{"require-proof", &c.RequireProof, CheckAnalyzer, releases},
		{"min-adapters", &c.MinAdapters, checkCount, lowersMinimum},
		{"handles", &c.Handles, checkType, whenRemoved(Analyzers...)},
		{"resolvers", &c.Resolvers, checkType, whenAdded(Analyzers...)}, // their bodies are not followed
		{"slug-keys", &c.SlugKeys, checkText, whenAdded(SlugMeta)},
		{"allow-env", &c.AllowEnv, checkEnv, allowsMore},
		{"secret-sources", &c.SecretSources, checkSymbol, whenRemoved(NoCreds)},
		{"secret-names", &c.SecretNames, checkWord, whenRemoved(NoCreds)},
		{"trusted", &c.Trusted, checkPathGlob, whenAdded(Analyzers...)},
		{"bridges", &c.Bridges, checkText, dropsBridges},
		{"strict-bridges", &c.StrictBridges, checkPathGlob, whenRemoved(NoCreds, Constraints)},
		{"builds", &c.Builds, checkBuild, dropsBuild},
		{"baseline", &c.Baseline, checkText, waivesUnlocked},
		{"registry.functions", &c.Registry.Functions, checkSymbol, whenRemoved(PlugIns)},
		{"registry.reserved", &c.Registry.Reserved, checkWord, whenRemoved(PlugIns)},
		{"registry.capabilities", &c.Registry.Capabilities, checkCapability, whenRemoved(PlugIns)},
		{"exclude", &c.Exclude, checkPathGlob, whenAdded(Analyzers...)},
	}
}

// keys returns every key with its section, and the sections themselves.
func keys() []string {
	var all []string
	for _, s := range new(Config).settings() {
		if section, _, ok := strings.Cut(s.key, "."); ok && !slices.Contains(all, section) {
			all = append(all, section)
		}
		all = append(all, s.key)
	}
	return all
}

// Validate reports the first setting that is wrong, by its key.
func (c Config) Validate() error {
	for _, s := range c.settings() {
		for _, item := range s.items() {
			if err := s.check(item); err != nil {
				return fmt.Errorf("%s: %w", s.key, err)
			}
		}
	}
	return nil
}

var errNoCount = errors.New("want a whole number, 0 or more")

func checkCount(number string) error {
	if strings.HasPrefix(number, "-") {
		return errNoCount
	}
	return nil
}

var buildForm = regexp.MustCompile(`^[a-z0-9]+/[a-z0-9]+(,[\w.]+)*$`)

func checkBuild(build string) error {
	if !buildForm.MatchString(build) {
		return fmt.Errorf(`%q is not a build; write GOOS/GOARCH or, in quotes, "GOOS/GOARCH,tag,tag"`, build)
	}
	return nil
}

// CheckAnalyzer fails, with the nearest valid name, unless there is such an analyzer.
func CheckAnalyzer(name string) error {
	if err := checkWord(name); err != nil {
		return err
	}
	if !slices.Contains(Analyzers, name) {
		return fmt.Errorf("unknown analyzer %q; did you mean %q?", name, Nearest(name, Analyzers))
	}
	return nil
}

func checkType(name string) error {
	dot := strings.LastIndexByte(name, '.')
	if dot < 0 || module.CheckImportPath(name[:dot]) != nil || !token.IsIdentifier(name[dot+1:]) {
		return fmt.Errorf("%q does not name a type; write import/path.Name", name)
	}
	return nil
}

func checkSymbol(name string) error {
	// Identifiers may hold letters that an import path may not.
	path := name
	for range 2 {
		if dot := strings.LastIndexByte(path, '.'); dot >= 0 && token.IsIdentifier(path[dot+1:]) {
			path = path[:dot]
		}
	}
	if module.CheckImportPath(path) != nil {
		return fmt.Errorf("%q is not of the form import/path, import/path.Func or import/path.Type.Method", name)
	}
	return nil
}

func checkText(text string) error {
	if text == "" {
		return errors.New("an entry is empty")
	}
	return nil
}

// checkWord catches "a, b", which YAML reads as one string.
func checkWord(word string) error {
	if strings.Contains(word, ",") {
		return fmt.Errorf("%q holds a comma; write a list as [a, b]", word)
	}
	return checkText(word)
}

func checkGlob(glob string) error {
	if !doublestar.ValidatePattern(glob) {
		return fmt.Errorf("%q is not a valid glob", glob)
	}
	if strings.Contains(glob, "{") {
		return nil // its commas separate alternatives, as in {a,b}
	}
	return checkWord(glob)
}

func checkEnv(glob string) error {
	if strings.ContainsAny(glob, "$= ") {
		// Not quoted, as what follows "=" may be a secret.
		return errors.New(`write a variable's name alone, without "$", "=" or spaces`)
	}
	return checkGlob(glob)
}

func checkPathGlob(glob string) error {
	if strings.Contains(glob, `\`) {
		return fmt.Errorf("%q holds a backslash; globs use / on every system", glob)
	}
	return checkGlob(glob)
}

func checkCapability(pair string) error {
	flag, method, _ := strings.Cut(pair, ": ")
	if !token.IsIdentifier(flag) || !token.IsIdentifier(method) {
		return fmt.Errorf("%q: %q does not map a field's name to a method's", flag, method)
	}
	return nil
}
