package directive

import (
	"go/ast"
	"slices"
	"strings"
	"testing"
	"unicode"
)

var comments = []struct {
	text string
	want *Directive
}{
	{"//adaptlint:adapter", &Directive{Verb: Adapter}},
	{"//adaptlint:ignore nomutate,purity a cache\r", &Directive{Verb: Ignore, Names: []string{"nomutate", "purity"}, Reason: "a cache"}},
	{"//adaptlint:ignore\tnomutate, purity  a cache // and a remark", &Directive{Verb: Ignore, Names: []string{"nomutate", "purity"}, Reason: "a cache"}},
	{"//adaptlint:ignore nocreds // no reason", &Directive{Verb: Ignore, Names: []string{"nocreds"}}},
	{"//adaptlint:allow timers see https://example.com", &Directive{Verb: Allow, Names: []string{"timers"}, Reason: "see https://example.com"}},
	{"// adaptlint:pure", &Directive{Verb: Pure, Spaced: true}},
	{"// adaptlint: a linter", nil},
	{"//\tadaptlint:pure", nil},
	{"/*adaptlint:pure*/", nil},
}

func equal(a, b Directive) bool {
	return a.Verb == b.Verb && slices.Equal(a.Names, b.Names) && a.Reason == b.Reason && a.Spaced == b.Spaced
}

func TestParse(t *testing.T) {
	for _, c := range comments {
		got, ok := Parse(&ast.Comment{Text: c.text})
		if ok != (c.want != nil) || ok && !equal(got, *c.want) {
			t.Errorf("%q: got %+v, %t; want %+v", c.text, got, ok, c.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range comments {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		d, ok := Parse(&ast.Comment{Text: text})
		if effective := ok && !d.Spaced; effective != strings.HasPrefix(text, "//"+prefix) {
			t.Fatalf("takes effect: %t", effective)
		}
		rest := text
		for _, word := range append([]string{d.Verb}, d.Names...) {
			var found bool
			if _, rest, found = strings.Cut(rest, word); !found || strings.ContainsFunc(word, unicode.IsSpace) {
				t.Fatalf("%q is not the next word; got %+v", word, d)
			}
		}
		if slices.Contains(d.Names, "") || !strings.Contains(rest, d.Reason) || d.Reason != strings.TrimSpace(d.Reason) {
			t.Fatalf("got %+v", d)
		}
	})
}
