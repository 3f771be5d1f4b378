package config

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A field is a field of a [Config], of one of the types below.
type field interface {
	// decode sets it from n, which is not null.
	decode(d decoder, s setting, n *yaml.Node) error
	// items returns it as text, or nothing if it has its default.
	items() []string
}

type listField struct{ to *[]string }

func (f listField) items() []string { return *f.to }

func (f listField) decode(d decoder, s setting, n *yaml.Node) error {
	var nodes []yaml.Node
	if n.Decode(&nodes) != nil {
		nodes = []yaml.Node{*n} // a list of one
	}
	seen := make(map[string]bool)
	for _, item := range nodes {
		text, err := d.text(s, &item, "a string or a list of strings")
		if err != nil {
			return err
		}
		if !seen[text] {
			seen[text] = true
			*f.to = append(*f.to, text)
		}
	}
	return nil
}

type textField struct{ to *string }

func (f textField) items() []string {
	if *f.to == "" {
		return nil
	}
	return []string{*f.to}
}

func (f textField) decode(d decoder, s setting, n *yaml.Node) (err error) {
	*f.to, err = d.text(s, n, "a string")
	return err
}

// unquoted lets "3" be a number and "false" a boolean, as templates write them.
func unquoted(n *yaml.Node) *yaml.Node {
	var text string
	if n.Decode(&text) != nil || text == "" {
		return n
	}
	return &yaml.Node{Kind: yaml.ScalarNode, Value: text}
}

type countField struct{ to *int }

func (f countField) items() []string {
	if *f.to == 0 {
		return nil
	}
	return []string{strconv.Itoa(*f.to)}
}

func (f countField) decode(d decoder, s setting, n *yaml.Node) error {
	if plain := unquoted(n); plain.ShortTag() == "!!float" || plain.Decode(f.to) != nil || *f.to < 0 {
		return d.errorf(n.Line, "%s: %w", s.key, errNoCount)
	}
	return nil
}

// A switchField is true by default.
type switchField struct{ to **bool }

func (f switchField) items() []string {
	if *f.to == nil || **f.to {
		return nil
	}
	return []string{"false"}
}

func (f switchField) decode(d decoder, s setting, n *yaml.Node) error {
	if unquoted(n).Decode(f.to) != nil {
		return d.errorf(n.Line, "%s: want true or false", s.key)
	}
	return nil
}

// The items of a mapField are "key: value".
type mapField struct{ to *map[string]string }

func (f mapField) items() (pairs []string) {
	for _, key := range slices.Sorted(maps.Keys(*f.to)) {
		pairs = append(pairs, strings.ToLower(key)+": "+(*f.to)[key])
	}
	return pairs
}

func (f mapField) decode(d decoder, s setting, n *yaml.Node) error {
	entries, err := d.entries(s.key, n)
	if err != nil || len(entries) == 0 {
		return err
	}
	*f.to = make(map[string]string)
	for _, e := range entries {
		var value string
		if e.value.Decode(&value) != nil {
			return d.errorf(e.line, "%s: %q: want a string", s.key, e.key)
		}
		if err := s.check(e.key + ": " + value); err != nil {
			return d.errorf(e.line, "%s: %w", s.key, err)
		}
		(*f.to)[e.key] = value
	}
	return nil
}
