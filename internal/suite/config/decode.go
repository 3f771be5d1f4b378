package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxSize bounds a settings file, in bytes, and in nodes once its aliases are
// expanded.
const maxSize = 1 << 20

// FromPlugin decodes the plugin's settings as golangci-lint hands them over.
func FromPlugin(settings any) (Config, error) {
	var node yaml.Node
	if err := node.Encode(settings); err != nil {
		return Config{}, err
	}
	return decoder{}.config(&node)
}

// A decoder turns YAML into settings. It walks the nodes itself so that an
// error can give the line, the key and the nearest valid name.
type decoder struct {
	file string // empty if the nodes have no lines worth giving
}

func (d decoder) errorf(at *yaml.Node, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if d.file == "" {
		return err
	}
	return fmt.Errorf("%s:%d: %w", d.file, at.Line, err)
}

// parse returns the root of the only document in data.
func (d decoder) parse(data []byte) (*yaml.Node, error) {
	root := new(yaml.Node)
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := documents.Decode(&doc); {
		case errors.Is(err, io.EOF):
			return root, d.checkAliases(root)
		case err != nil:
			return nil, fmt.Errorf("%s: %w%s", d.file, err, syntaxHint(data))
		case isNull(doc.Content[0]):
		case !isNull(root):
			return nil, d.errorf(&doc, `a second document starts here; remove the "---"`)
		default:
			root = doc.Content[0]
		}
	}
}

// syntaxHints names the causes that the parser's errors do not.
var syntaxHints = []struct {
	sign *regexp.Regexp
	hint string
}{
	{regexp.MustCompile(`\x{a0}`), "replace the no-break spaces with plain ones"},
	{regexp.MustCompile(`(?m)^ *\t`), "indent with spaces, not tabs"},
	{regexp.MustCompile("(?m)^```"), "remove the Markdown fence"},
	{regexp.MustCompile(`[\s\[,]\*`), "quote a glob that starts with *"},
}

func syntaxHint(data []byte) string {
	for _, h := range syntaxHints {
		if h.sign.Match(data) {
			return "; " + h.hint
		}
	}
	return ""
}

// checkAliases refuses aliases that expand without end, or nearly so.
func (d decoder) checkAliases(root *yaml.Node) error {
	seen := 0
	for stack := []*yaml.Node{root}; len(stack) > 0; {
		last := len(stack) - 1
		children := resolve(stack[last]).Content
		if seen += len(children); seen > maxSize {
			return fmt.Errorf("%s: its aliases expand to more than %d values", d.file, maxSize)
		}
		stack = append(stack[:last], children...)
	}
	return nil
}

func resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

// unquoted lets "3" be a number and "false" a boolean, as templates write them.
func unquoted(n *yaml.Node) *yaml.Node {
	if n.Kind != yaml.ScalarNode || n.Value == "" {
		return n
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: n.Value}
}

// items returns the elements of a sequence; any other value is a list of one.
func items(n *yaml.Node) []*yaml.Node {
	switch {
	case isNull(n):
		return nil
	case n.Kind == yaml.SequenceNode:
		return n.Content
	}
	return []*yaml.Node{n}
}

// An entry is one pair of a mapping.
type entry struct {
	name       string // the key, in lower case as golangci-lint would make it
	key, value *yaml.Node
}

// entries returns the pairs of the mapping n, which is the value of what, with
// those that it merges in by "<<".
func (d decoder) entries(what string, n *yaml.Node) ([]entry, error) {
	if isNull(n) {
		return nil, nil
	}
	if n.Kind != yaml.MappingNode {
		return nil, d.errorf(n, `%s: want "key: value" pairs`, what)
	}
	var own, merged []entry
	seen := make(map[string]bool)
	for pair := range slices.Chunk(n.Content, 2) {
		key, value := resolve(pair[0]), resolve(pair[1])
		if key.ShortTag() == "!!merge" {
			for _, base := range items(value) {
				more, err := d.entries(what, resolve(base))
				if err != nil {
					return nil, err
				}
				merged = append(merged, more...)
			}
			continue
		}
		name := strings.ToLower(key.Value)
		if seen[name] {
			return nil, d.errorf(key, "%s: key %q is given twice", what, key.Value)
		}
		seen[name] = true
		own = append(own, entry{name, key, value})
	}
	for _, e := range merged {
		if !seen[e.name] {
			seen[e.name] = true
			own = append(own, e)
		}
	}
	return own, nil
}

func (d decoder) config(root *yaml.Node) (Config, error) {
	var c Config
	if err := d.section(&c, "", root); err != nil {
		return Config{}, err
	}
	return c, nil
}

// section decodes the top level, whose name is empty, or the named section.
func (d decoder) section(c *Config, name string, n *yaml.Node) error {
	what, prefix := "settings", ""
	if name != "" {
		what, prefix = name, name+"."
	}
	entries, err := d.entries(what, n)
	if err != nil {
		return err
	}
	for _, e := range entries {
		if strings.Contains(e.name, ".") && slices.Contains(keys(), e.name) {
			return d.errorf(e.key, "write %q as nested keys", e.name)
		}
		if err := d.setting(c, prefix+e.name, e); err != nil {
			return err
		}
		for _, name := range c.Disable {
			if slices.Contains(slices.Concat(c.Enable, c.Locked, c.RequireProof), name) {
				return d.errorf(e.key, "%s: %s is disabled, so it cannot also be in enable, locked or require-proof", e.name, name)
			}
		}
	}
	return nil
}

func (d decoder) setting(c *Config, key string, e entry) error {
	switch key {
	case keyMinAdapters:
		if n := unquoted(e.value); n.ShortTag() == "!!float" || n.Decode(&c.MinAdapters) != nil || c.MinAdapters < 0 {
			return d.errorf(e.value, "%s: want a whole number, 0 or more", key)
		}
		return nil
	case keyBridges:
		if unquoted(e.value).Decode(&c.Bridges) != nil {
			return d.errorf(e.value, "%s: want true or false", key)
		}
		return nil
	case keyRegistry:
		return d.section(c, key, e.value)
	case keyCapabilities:
		return d.capabilities(&c.Registry, e.value)
	}
	for _, l := range c.lists() {
		if l.key == key {
			return d.list(l, e.value)
		}
	}
	return d.errorf(e.key, "unknown key %q; did you mean %q?", key, Nearest(key, keys()))
}

func (d decoder) list(l list, n *yaml.Node) error {
	seen := make(map[string]bool)
	for _, item := range items(n) {
		item = resolve(item)
		if item.Kind != yaml.ScalarNode || isNull(item) {
			return d.errorf(item, "%s: want a string or a list of strings", l.key)
		}
		text := strings.TrimSpace(item.Value)
		err := l.check(text)
		if lower := strings.ToLower(text); err != nil && l.check(lower) == nil {
			text, err = lower, nil // an analyzer's name in another letter case
		}
		if err != nil {
			return d.errorf(item, "%s: %w", l.key, err)
		}
		if !seen[text] {
			seen[text] = true
			*l.items = append(*l.items, text)
		}
	}
	return nil
}

func (d decoder) capabilities(r *Registry, n *yaml.Node) error {
	entries, err := d.entries(keyCapabilities, n)
	if err != nil || len(entries) == 0 {
		return err
	}
	r.Capabilities = make(map[string]string)
	for _, e := range entries {
		if err := checkCapability(e.key.Value, e.value.Value); err != nil {
			return d.errorf(e.key, "%s: %w", keyCapabilities, err)
		}
		r.Capabilities[e.key.Value] = e.value.Value
	}
	return nil
}
