package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// FromPlugin decodes the plugin's settings as golangci-lint hands them over.
func FromPlugin(settings any) (Config, error) {
	var node yaml.Node
	if err := node.Encode(settings); err != nil {
		return Config{}, err
	}
	lowerKeys(&node)
	return decoder{}.config(&node)
}

// A decoder turns YAML into settings. It takes them from the library one key at
// a time, so that an error can give the line, the key and the nearest valid name.
type decoder struct {
	file string // empty if the nodes have no lines worth giving
}

func (d decoder) errorf(line int, format string, args ...any) error {
	err := fmt.Errorf(format, args...)
	if d.file == "" {
		return err
	}
	return fmt.Errorf("%s:%d: %w", d.file, line, err)
}

// parse returns the root of the only document in data.
func (d decoder) parse(data []byte) (*yaml.Node, error) {
	root := new(yaml.Node)
	for documents := yaml.NewDecoder(bytes.NewReader(data)); ; {
		var doc yaml.Node
		switch err := documents.Decode(&doc); {
		case errors.Is(err, io.EOF):
			lowerKeys(root)
			return root, nil
		case err != nil:
			return nil, fmt.Errorf("%s: %w", d.file, err)
		case isNull(doc.Content[0]):
		case !isNull(root):
			return nil, d.errorf(doc.Line, `a second document starts here; remove the "---"`)
		default:
			root = doc.Content[0]
		}
	}
}

// lowerKeys puts every key in lower case, as golangci-lint does for the plugin.
func lowerKeys(n *yaml.Node) {
	for i, child := range n.Content {
		if n.Kind == yaml.MappingNode && i%2 == 0 {
			child.Value = strings.ToLower(child.Value)
		}
		lowerKeys(child)
	}
}

func isNull(n *yaml.Node) bool { return n.ShortTag() == "!!null" }

// An entry is one pair of a mapping.
type entry struct {
	key   string
	line  int
	value *yaml.Node
}

// entries returns, in the file's order, the pairs of n, which is the value of what.
func (d decoder) entries(what string, n *yaml.Node) ([]entry, error) {
	if !isNull(n) && n.ShortTag() != "!!map" {
		return nil, d.errorf(n.Line, `%s: want "key: value" pairs`, what)
	}
	var values map[string]yaml.Node
	if err := n.Decode(&values); err != nil {
		return nil, d.errorf(n.Line, "%s: %w", what, err)
	}
	// Errors give the line of the key, since a list may start on the one below.
	lines := make(map[string]int)
	for pair := range slices.Chunk(n.Content, 2) {
		lines[pair[0].Value] = pair[0].Line
	}
	var all []entry
	for _, key := range slices.Sorted(maps.Keys(values)) {
		line := cmp.Or(lines[key], values[key].Line) // lines lacks the keys that "<<" merged in
		all = append(all, entry{key, line, new(values[key])})
	}
	slices.SortStableFunc(all, func(a, b entry) int { return a.line - b.line })
	return all, nil
}

func (d decoder) config(root *yaml.Node) (c Config, err error) {
	err = d.section(&c, "", root)
	return c, err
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
	settings := c.settings()
	for _, e := range entries {
		key := prefix + e.key
		i := slices.IndexFunc(settings, func(s setting) bool { return s.key == key })
		switch {
		case i >= 0 && strings.Contains(e.key, "."):
			err = d.errorf(e.line, "write %q as nested keys", key)
		case i >= 0:
			err = d.set(settings[i], e.value)
		case slices.Contains(keys(), key):
			err = d.section(c, key, e.value)
		default:
			err = d.errorf(e.line, "unknown key %q; did you mean %q?", key, Nearest(key, keys()))
		}
		if err != nil {
			return err
		}
		for _, name := range c.Disable {
			if slices.Contains(slices.Concat(c.Enable, c.Locked, c.RequireProof), name) {
				return d.errorf(e.line, "%s: %s is disabled, so it cannot also be in enable, locked or require-proof", key, name)
			}
		}
	}
	return nil
}

// text returns a scalar that passes the setting's check.
func (d decoder) text(s setting, n *yaml.Node, want string) (string, error) {
	var text string
	if isNull(n) || n.Decode(&text) != nil {
		return "", d.errorf(n.Line, "%s: want %s", s.key, want)
	}
	text = strings.TrimSpace(text)
	err := s.check(text)
	if lower := strings.ToLower(text); err != nil && s.check(lower) == nil {
		return lower, nil // an analyzer's name in another letter case
	} else if err != nil {
		return "", d.errorf(n.Line, "%s: %w", s.key, err)
	}
	return text, nil
}
