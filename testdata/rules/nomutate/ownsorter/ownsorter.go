// Package ownsorter sorts with its own sort.Interface.
package ownsorter

import (
	"sort"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Field struct {
	Name  string
	Hints []string
}

type FormHandle struct {
	Slug   string
	Fields []Field
}

type byName []Field

func (s byName) Len() int { return len(s) }

func (s byName) Less(i, j int) bool { return s[i].Name < s[j].Name }

func (s byName) Swap(i, j int) { s[i], s[j] = s[j], s[i] } // want `Fields`

// OwnSorter sorts with its own sort.Interface.
func OwnSorter(h *FormHandle, r agentproto.HostResolvers) *quill.Tool {
	sort.Stable(byName(h.Fields))
	return &quill.Tool{Name: h.Slug}
}
