package config

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/module"
)

// A list is a setting that holds strings.
type list struct {
	key   string // with its section, as in "registry.reserved"
	items *[]string
	check func(item string) error
}

// The keys that are not lists.
const (
	keyMinAdapters  = "min-adapters"
	keyBridges      = "bridges"
	keyRegistry     = "registry"
	keyCapabilities = "registry.capabilities"
)

func (c *Config) lists() []list {
	return []list{
		{"enable", &c.Enable, checkAnalyzer},
		{"disable", &c.Disable, checkAnalyzer},
		{"locked", &c.Locked, checkAnalyzer},
		{"require-proof", &c.RequireProof, checkAnalyzer},
		{"handles", &c.Handles, checkType},
		{"resolvers", &c.Resolvers, checkType},
		{"slug-keys", &c.SlugKeys, checkText},
		{"allow-env", &c.AllowEnv, checkEnv},
		{"secret-sources", &c.SecretSources, checkSymbol},
		{"secret-names", &c.SecretNames, checkWord},
		{"exclude", &c.Exclude, checkExclude},
		{"registry.functions", &c.Registry.Functions, checkSymbol},
		{"registry.reserved", &c.Registry.Reserved, checkWord},
	}
}

// keys returns every key, each with its section.
func keys() []string {
	all := []string{keyMinAdapters, keyBridges, keyRegistry, keyCapabilities}
	for _, l := range new(Config).lists() {
		all = append(all, l.key)
	}
	return all
}

// Validate reports the first setting that is wrong, by its key.
func (c Config) Validate() error {
	for _, l := range c.lists() {
		for _, item := range *l.items {
			if err := l.check(item); err != nil {
				return fmt.Errorf("%s: %w", l.key, err)
			}
		}
	}
	if c.MinAdapters < 0 {
		return fmt.Errorf("%s: %d is negative", keyMinAdapters, c.MinAdapters)
	}
	for flag, method := range c.Registry.Capabilities {
		if err := checkCapability(flag, method); err != nil {
			return fmt.Errorf("%s: %w", keyCapabilities, err)
		}
	}
	return nil
}

func checkAnalyzer(name string) error {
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
		return nil // its commas part alternatives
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

func checkExclude(glob string) error {
	if strings.Contains(glob, `\`) {
		return fmt.Errorf("%q holds a backslash; globs use / on every system", glob)
	}
	return checkGlob(glob)
}

func checkCapability(flag, method string) error {
	if !token.IsIdentifier(flag) || !token.IsIdentifier(method) {
		return fmt.Errorf("%q: %q does not map a field's name to a method's", flag, method)
	}
	return nil
}
