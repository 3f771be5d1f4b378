package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the valid words that is fewest edits away from
// word, ignoring letter case, or "" if there are none.
func Nearest(word string, valid []string) string {
	if len(valid) == 0 {
		return ""
	}
	distance := func(to string) int {
		return levenshtein.ComputeDistance(strings.ToLower(word), strings.ToLower(to))
	}
	return slices.MinFunc(valid, func(a, b string) int { return cmp.Compare(distance(a), distance(b)) })
}
