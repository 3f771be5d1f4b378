// Package merge combines values for adapters in other packages.
package merge

import (
	"log"

	"example.com/rules/quill"
)

// Overrides are the values that a host may offer.
type Overrides struct {
	Name        *string
	Description *string
}

// Deref returns *p, or the fallback if p is nil.
func Deref[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

// Apply puts the host's description in place.
func (o *Overrides) Apply(t *quill.Tool) {
	if o != nil && o.Description != nil {
		t.Description = *o.Description
	}
}

// Fill uses the host's name if the tool has none, and warns otherwise.
func (o *Overrides) Fill(t *quill.Tool, logger *log.Logger) {
	if o == nil || o.Name == nil || *o.Name == t.Name {
		return
	}
	if t.Name != "" {
		logger.Printf("name %q is ignored", *o.Name)
		return
	}
	t.Name = *o.Name
}
