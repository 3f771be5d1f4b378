package config

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// items returns the setting's value as text, or nothing if it has its default.
func (s setting) items() (items []string) {
	switch field := s.field.(type) {
	case *[]string:
		return *field
	case *string:
		return only(*field != "", *field)
	case *int:
		return only(*field != 0, strconv.Itoa(*field))
	case **bool: // true by default
		return only(*field != nil && !**field, "false")
	case *map[string]string:
		for _, key := range slices.Sorted(maps.Keys(*field)) {
			items = append(items, strings.ToLower(key)+": "+(*field)[key])
		}
	}
	return items
}

// set gives the setting the value in n.
func (d decoder) set(s setting, n *yaml.Node) (err error) {
	if isNull(n) {
		return nil
	}
	switch field := s.field.(type) {
	case *[]string:
		*field, err = d.list(s, n)
	case *string:
		*field, err = d.text(s, n, "a string")
	case *int:
		if plain := unquoted(n); plain.ShortTag() == "!!float" || plain.Decode(field) != nil || *field < 0 {
			return d.errorf(n.Line, "%s: %w", s.key, errNoCount)
		}
	case **bool:
		if unquoted(n).Decode(field) != nil {
			return d.errorf(n.Line, "%s: want true or false", s.key)
		}
	case *map[string]string:
		*field, err = d.pairs(s, n)
	}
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

func (d decoder) list(s setting, n *yaml.Node) (list []string, err error) {
	var nodes []yaml.Node
	if n.Decode(&nodes) != nil {
		nodes = []yaml.Node{*n} // a list of one
	}
	seen := make(map[string]bool)
	for _, item := range nodes {
		text, err := d.text(s, &item, "a string or a list of strings")
		if err != nil {
			return nil, err
		}
		if !seen[text] {
			seen[text] = true
			list = append(list, text)
		}
	}
	return list, nil
}

func (d decoder) pairs(s setting, n *yaml.Node) (map[string]string, error) {
	entries, err := d.entries(s.key, n)
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	pairs := make(map[string]string)
	for _, e := range entries {
		var value string
		if e.value.Decode(&value) != nil {
			return nil, d.errorf(e.line, "%s: %q: want a string", s.key, e.key)
		}
		if err := s.check(e.key + ": " + value); err != nil {
			return nil, d.errorf(e.line, "%s: %w", s.key, err)
		}
		pairs[e.key] = value
	}
	return pairs, nil
}
