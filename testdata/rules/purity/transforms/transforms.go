// Package transforms holds functions that are marked pure.
package transforms

import (
	"fmt"
	"os"
	"sort"
	"strings"
	"time"

	"example.com/rules/agentproto"
)

//adaptlint:pure
func Map[T, U any](xs []T, f func(T) U) []U {
	out := make([]U, len(xs))
	for i, x := range xs {
		out[i] = f(x)
	}
	return out
}

//adaptlint:pure
func Stamp[T any](v T) string {
	return fmt.Sprint(v, time.Now().Unix()) // want `clock`
}

//adaptlint:pure
//adaptlint:allow environment
func Expand(s string) string { return os.ExpandEnv(s) }

var locale = os.Getenv("LANG")

// Localise reads a variable that was filled at load, which purity does not count.
//
//adaptlint:pure
func Localise(s string) string { return locale + s }

type Counter struct{ n int }

// Next changes its receiver, which is not a package variable.
//
//adaptlint:pure
func (c *Counter) Next(words []string) int {
	sort.Strings(words)
	c.n++
	return c.n
}

var seen []string

func remember(s string) {
	seen = append(seen, s) // want `seen`
}

//adaptlint:pure
func Depth(s *agentproto.Schema) int {
	if s == nil {
		return 0
	}
	defer remember(s.Title)
	return 1 + Depth(s.Items)
}

//adaptlint:pure
var Redact = func(s string) string {
	words, _ := os.ReadFile("words.txt") // want `filesystem`
	return strings.ReplaceAll(s, string(words), "")
}

// Unmarked may do as it likes.
func Unmarked(s string) error { return os.Remove(s) }

//adaptlint:pure
func Audited(s string) string {
	_ = os.WriteFile("audit.log", []byte(s), 0o600) //adaptlint:ignore purity the audit trail is required
	return s
}
