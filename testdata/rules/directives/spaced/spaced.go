// Package spaced has a directive with a space in it.
package spaced

import (
	"strings"
)

// adaptlint:pure // want `space`
func Shout(s string) string { return strings.ToUpper(s) }
