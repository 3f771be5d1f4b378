package inert

import "testing"

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"plain\n\tindented\n":     "plain\n\tindented\n",
		"a ##[error]x":            `a ##\[error]x`,
		"###[x] ##vso[task.x]":    `###\[x] ##vso\[task.x]`,
		"::error::x\n \u00a0::x":  ":\\:error::x\n \u00a0:\\:x",
		"a::b":                    "a::b",
		"a\r::error::\x1b[2J\xff": `a\r::error::\x1b[2J\xff`,
		"a\u202eb\u2028::x":       `a\u202eb\u2028::x`,
	} {
		if got := Text(text); got != want {
			t.Errorf("Text(%q) = %q, want %q", text, got, want)
		}
		if again := Text(want); again != want {
			t.Errorf("Text(%q) = %q, want it unchanged", want, again)
		}
	}
}
