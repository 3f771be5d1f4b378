package output

import (
	"errors"
	"flag"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

var update = flag.Bool("update", false, "rewrite the golden files")

// A mode is one way to print a run.
type mode struct {
	name   string
	print  func(*Stream, string, *result.Run) error
	format string
	opts   Options
}

func modes() []mode {
	all := []mode{
		{"check-80.text", (*Stream).Check, "text", Options{Width: 80}},
		{"report-80.text", (*Stream).Report, "text", Options{Width: 80}},
	}
	for _, format := range CheckFormats {
		all = append(all, mode{"check." + format, (*Stream).Check, format, Options{}})
	}
	for _, format := range ReportFormats {
		all = append(all, mode{"report." + format, (*Stream).Report, format, Options{}})
	}
	for _, format := range ReviewFormats {
		all = append(all, mode{"review." + format, printReview, format, Options{}})
	}
	return all
}

func (m mode) render(t *testing.T, run *result.Run) string {
	t.Helper()
	var out strings.Builder
	if err := m.print(&Stream{w: &out, opts: m.opts}, m.format, run); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// forAll runs test on each fixture in each mode.
func forAll(t *testing.T, test func(t *testing.T, m mode, run *result.Run)) {
	for name, fixture := range fixtures {
		for _, m := range modes() {
			t.Run(name+"/"+m.name, func(t *testing.T) { test(t, m, fixture(newRepo(t))) })
		}
	}
}

func TestGolden(t *testing.T) {
	forAll(t, func(t *testing.T, m mode, run *result.Run) {
		got := m.render(t, run)
		if m.name == "review.sarif" || m.name == "review.github" { // where every finding is new
			if diff := cmp.Diff(mode{print: (*Stream).Check, format: m.format}.render(t, run), got); diff != "" {
				t.Errorf("(-check +review):\n%s", diff)
			}
			return
		}
		file := filepath.Join("testdata", strings.TrimPrefix(t.Name(), "TestGolden/"))
		if *update {
			if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o755), os.WriteFile(file, []byte(got), 0o644)); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(string(want), got); diff != "" {
			t.Errorf("output differs from %s (-want +got); -update rewrites it:\n%s", file, diff)
		}
	})
}

func TestOrderOfInputDoesNotMatter(t *testing.T) {
	forAll(t, func(t *testing.T, m mode, run *result.Run) {
		want := m.render(t, run)
		slices.Reverse(run.Findings)
		slices.Reverse(run.Adapters)
		slices.Reverse(run.Excluded)
		if diff := cmp.Diff(want, m.render(t, run)); diff != "" {
			t.Error(diff)
		}
	})
}

func TestOutputIsInert(t *testing.T) {
	command := regexp.MustCompile(`(?m)^\s*::.*|##\[`)
	forAll(t, func(t *testing.T, m mode, run *result.Run) {
		out := m.render(t, run)
		if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }) {
			t.Errorf("unprintable output: %q", out)
		}
		if strings.Contains(out, "sk-live") {
			t.Errorf("a secret shows:\n%s", out)
		}
		want := 0
		if m.format == "github" {
			want = len(run.Findings)
		}
		if got := command.FindAllString(out, -1); len(got) != want {
			t.Errorf("got workflow commands %q, want %d", got, want)
		}
	})
}

func TestColorOnlyAddsColor(t *testing.T) {
	sequence := regexp.MustCompile("\x1b\\[[0-9;]+m")
	forAll(t, func(t *testing.T, m mode, run *result.Run) {
		want := m.render(t, run)
		m.opts.Color = true
		colored := m.render(t, run)
		if diff := cmp.Diff(want, sequence.ReplaceAllString(colored, "")); diff != "" {
			t.Error(diff)
		}
		if got, want := colored != want, m.format == "text" && (len(run.Findings) > 0 || m.name == "review.text"); got != want {
			t.Errorf("colored = %t, want %t", got, want)
		}
	})
}

func TestTextFitsTheTerminal(t *testing.T) {
	run := typicalRun(newRepo(t))
	for width := 1; width < 160; width++ {
		for _, m := range modes()[:2] {
			m.opts.Width = width
			for line := range strings.Lines(m.render(t, run)) {
				// On a narrower terminal, a single name can be too long.
				if width >= 64 && columns(strings.TrimSuffix(line, "\n")) > width {
					t.Errorf("%s: wider than %d columns: %q", m.name, width, line)
				}
			}
		}
	}
}

func TestFingerprints(t *testing.T) {
	run := typicalRun(newRepo(t))
	before := newView(run).fingerprints
	for i := range run.Findings {
		run.Findings[i].Line += 10
		run.Findings[i].Message += " at line 12"
	}
	if diff := cmp.Diff(before, newView(run).fingerprints); diff != "" {
		t.Errorf("moving the code changed the fingerprints:\n%s", diff)
	}

	twin := run.Findings[0]
	twin.Line++
	run.Findings = append(run.Findings, twin)
	after := newView(run).fingerprints
	added := slices.DeleteFunc(slices.Clone(after), func(s string) bool { return slices.Contains(before, s) })
	if len(added) != 1 {
		t.Errorf("a second like finding turned %q into %q, want one more", before, after)
	}
}

func TestUnknownFormat(t *testing.T) {
	if err := NewStream(io.Discard).Check("markdown", new(result.Run)); err == nil || !strings.Contains(err.Error(), "sarif") {
		t.Errorf("Check: got %v, want a list of the formats", err)
	}
	if err := NewStream(io.Discard).Report("sarif", new(result.Run)); err == nil || !strings.Contains(err.Error(), "markdown") {
		t.Errorf("Report: got %v, want a list of the formats", err)
	}
}

func TestWriteErrorIsReturned(t *testing.T) {
	reader, writer := io.Pipe()
	if err := reader.Close(); err != nil {
		t.Fatal(err)
	}
	run := typicalRun(newRepo(t))
	for _, m := range modes() {
		if err := m.print(NewStream(writer), m.format, run); !errors.Is(err, io.ErrClosedPipe) {
			t.Errorf("%s: got %v, want %v", m.name, err, io.ErrClosedPipe)
		}
	}
}

func TestClosingLine(t *testing.T) {
	r := newRepo(t)
	bridgeOnly := emptyRun(r)
	bridgeOnly.Adapters = []result.Adapter{{Kind: result.KindBridge}}
	const unchecked = "\nadaptlint: not checked: 1 near miss, 1 nested module, 1 file of another build; adaptlint report lists them"
	for want, run := range map[string]*result.Run{
		"adaptlint: 3 packages, 4 adapters, 1 bridge: 4 findings, 1 unproven, 2 waived" + unchecked: typicalRun(r),
		"adaptlint: 1 package, 0 adapters, 0 bridges: 0 findings, 0 unproven\n" + noAdapters:        emptyRun(r),
		"adaptlint: 1 package, 0 adapters, 1 bridge: 0 findings, 0 unproven":                        bridgeOnly,
	} {
		if got := ClosingLine(run); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
