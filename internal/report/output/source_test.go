package output

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// marked returns src as a source file, and the position of the ^ in it.
func marked(src string) (sources, result.Position) {
	above, _, _ := strings.Cut(src, "^")
	pos := result.Position{File: "a.go", Line: 1 + strings.Count(above, "\n"), Column: len(above) - strings.LastIndex(above, "\n")}
	return sources{"a.go": newSource(strings.Replace(src, "^", "", 1))}, pos
}

func TestColumnRange(t *testing.T) {
	for body, want := range map[string][2]int{
		"x := ^f(a, b).c; g()":   {6, 15},
		"^x = 1 // why":          {1, 6},
		"^switch x {\n}":         {1, 11},
		"f(\"𝄞\", ^g(\"é\"))":    {9, 15},
		"f() ^//adaptlint:ignor": {5, 22},
	} {
		s, pos := marked("package p\r\nfunc _() {\n" + body + "\n}")
		if start, end := s.columnRange(pos); [2]int{start, end} != want {
			t.Errorf("%s: got columns %d to %d, want %v", body, start, end, want)
		}
	}
}

func TestMaskedExcerpt(t *testing.T) {
	for _, test := range []struct{ name, src, want string }{
		{"string", `^set("Authorization", "Bearer x")`, `^set("Authorization", "…")`},
		{"before the marker", `k := "secret"; ^use(k)`, `k := "…"; ^use(k)`},
		{"escaped quote", `^f("a\"secret", "")`, `^f("…", "")`},
		{"raw string from above", "k := `one\r\nsecret`; ^use(k)\r\n", "…`; ^use(k)"},
		{"raw string going on", "^f(`secret\nmore`)", "^f(`…"},
		{"comment", "^f() // secret", "^f() //…"},
		{"block comment", "/* secret */ ^f()", "/*…*/ ^f()"},
		{"long line", "f(\"" + strings.Repeat("s", 999) + "\", ^" + strings.Repeat("x", 999), `……", ^` + strings.Repeat("x", excerptReach) + "…"},
		{"directive", "f() ^//adaptlint:ignore nocreds", "f() ^//adaptlint:ignore nocreds"},
	} {
		s, pos := marked(test.src)
		at, _ := s.find(pos)
		before, after := at.excerpt(at.masked("ToTool sets the Authorization header"))
		if got := before + "^" + after; got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

// A //line directive can put a position anywhere.
func TestFindOutOfRange(t *testing.T) {
	s := sources{"a.go": newSource("short\n")}
	for _, pos := range []result.Position{
		{File: "a.go", Line: 2, Column: 1},
		{File: "a.go", Line: 1, Column: 7},
		{File: "a.go", Line: 1},
		{File: "missing.go", Line: 1, Column: 1},
	} {
		if _, ok := s.find(pos); ok {
			t.Errorf("%v has a source line", pos)
		}
	}
}
