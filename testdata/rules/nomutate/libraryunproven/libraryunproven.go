// Package libraryunproven uses results of library calls.
package libraryunproven

import (
	"bytes"
	"crypto/sha256"
	"reflect"
	"regexp"
	"slices"
	"sort"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type BlobHandle struct {
	Slug    string
	Raw     []byte
	Tags    []string
	Rows    [][]string
	Weights []int
	Extra   map[string]any
	Notes   strings.Builder
	Pattern *regexp.Regexp
}

// Splits writes to a piece of the handle's bytes.
func Splits(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, line := range bytes.Split(h.Raw, []byte("\n")) {
		line[0] = ' ' // want `Raw`
	}
	before, _, _ := bytes.Cut(h.Raw, []byte("="))
	clear(before) // want `Raw`
	return &quill.Tool{Name: h.Slug}
}

// Rows sorts the rows of a joined copy.
func Rows(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	rows := slices.Concat(h.Rows, nil)
	slices.Sort(rows[0])                                   // want `Rows`
	slices.Reverse(slices.MaxFunc(h.Rows, slices.Compare)) // want `Rows`
	return &quill.Tool{Name: h.Slug}
}

// FreshText edits slices that package strings made.
func FreshText(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	words := strings.Fields(strings.Join(h.Tags, " "))
	slices.Sort(words)
	found := h.Pattern.FindAllString(h.Slug, -1)
	slices.Reverse(found)
	twice := slices.Repeat(h.Tags, 2)
	twice[0] = ""
	return &quill.Tool{Tags: append(words, found...)}
}

// Searches only reads.
func Searches(h *BlobHandle, r agentproto.HostResolvers) *quill.Tool {
	sum := sha256.New()
	sum.Write(h.Raw)
	i := sort.SearchStrings(h.Tags, "a")
	ordered := sort.IsSorted(sort.StringSlice(h.Tags)) && sort.SliceIsSorted(h.Weights, func(a, b int) bool { return a < b })
	kind := reflect.TypeOf(h.Extra["default"]).Kind()
	return &quill.Tool{Input: []any{sum.Sum(nil), i, ordered, kind, h.Notes.String()}}
}
