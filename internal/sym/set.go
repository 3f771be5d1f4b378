package sym

import "strings"

// A Set is a set of words or names.
type Set map[string]bool

// SetOf returns the set of the words, which white space separates.
func SetOf(words string) Set {
	s := Set{}
	for word := range strings.FieldsSeq(words) {
		s[word] = true
	}
	return s
}

// Has reports whether the set holds the word.
func (s Set) Has(word string) bool { return s[word] }
