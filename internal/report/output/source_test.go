package output

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func TestSplitMasked(t *testing.T) {
	// A ^ marks the position.
	for _, test := range []struct{ name, src, want string }{
		{"string", `^set("Authorization", "Bearer x")`, `^set("Authorization", "…")`},
		{"before the marker", `k := "secret"; ^use(k)`, `k := "…"; ^use(k)`},
		{"escaped quote", `^f("a\"secret", "")`, `^f("…", "")`},
		{"raw string from above", "k := `one\r\nsecret`; ^use(k)\r\n", "…`; ^use(k)"},
		{"raw string going on", "^f(`secret\nmore`)", "^f(`…"},
		{"comment", "^f() // secret", "^f() //…"},
		{"block comment", "/* secret */ ^f()", "/*…*/ ^f()"},
		{"directive", "f() ^//adaptlint:ignore nocreds", "f() ^//adaptlint:ignore nocreds"},
	} {
		above, _, _ := strings.Cut(test.src, "^")
		pos := result.Position{File: "a.go", Line: 1 + strings.Count(above, "\n"), Column: len(above) - strings.LastIndex(above, "\n")}
		s := sources{"a.go": strings.SplitAfter(strings.Replace(test.src, "^", "", 1), "\n")}
		before, after, _ := s.splitMasked(pos, "ToTool sets the Authorization header")
		if got := before + "^" + after; got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

// A //line directive can put a position anywhere.
func TestSplitOutOfRange(t *testing.T) {
	s := sources{"a.go": {"short\n"}}
	for _, pos := range []result.Position{
		{File: "a.go", Line: 2, Column: 1},
		{File: "a.go", Line: 1, Column: 7},
		{File: "a.go", Line: 1},
		{File: "missing.go", Line: 1, Column: 1},
	} {
		if _, _, ok := s.splitMasked(pos, ""); ok {
			t.Errorf("%v has a source line", pos)
		}
	}
}
