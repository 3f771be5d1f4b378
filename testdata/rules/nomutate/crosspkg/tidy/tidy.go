// Package tidy holds helpers that work in place.
package tidy

import (
	"maps"
	"slices"
	"strings"

	"example.com/rules/quill"
)

type Builder struct{ t quill.Tool }

func New() *Builder                                   { return &Builder{quill.Tool{Labels: map[string]string{}}} }
func (b *Builder) Adopt(m map[string]string) *Builder { b.t.Labels = m; return b }
func (b *Builder) Merge(m map[string]string) *Builder { maps.Copy(b.t.Labels, m); return b }
func (b *Builder) Label(k, v string) *Builder         { b.t.Labels[k] = v; return b }
func (b *Builder) Build() *quill.Tool                 { return &b.t }

type Option func(*quill.Tool)

func Labels(m map[string]string) Option { return func(t *quill.Tool) { t.Labels = m } }
func CopiedLabels(m map[string]string) Option {
	return func(t *quill.Tool) { t.Labels = maps.Clone(m) }
}
func Label(k string) Option { return func(t *quill.Tool) { t.Labels[k] = k } }
func Tool(opts ...Option) *quill.Tool {
	t := &quill.Tool{}
	for _, o := range opts {
		o(t)
	}
	return t
}

type Set map[string]string

func (s Set) Add(k string)      { s[k] = k }
func (s Set) Has(k string) bool { return s[k] != "" }
func Lower(xs ...string) {
	for i := range xs {
		xs[i] = strings.ToLower(xs[i])
	}
}
func Normal(xs []string, inPlace bool) {
	if !inPlace {
		xs = slices.Clone(xs)
	}
	slices.Sort(xs)
}
