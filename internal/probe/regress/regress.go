// Package regress turns a finding of the probe into a plain Go test. The test makes the
// witness's call, needs only what the package already imports, and fails until the
// fault is mended.
package regress

import (
	"errors"
	"fmt"
	"go/format"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/probe/trial"
)

// A Converter says where a test belongs.
type Converter struct {
	Package string // its name
	Label   string // such as "Model.convertTools"
	File    string
}

// A Test is a file to write beside a converter.
type Test struct {
	File string
	Code []byte
	Err  error // why there is none
}

// Write creates the test's file. It never replaces one.
func (t Test) Write() error {
	if t.Err != nil {
		return t.Err
	}
	file, err := os.OpenFile(t.File, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(t.Code)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(t.File))
	}
	return nil
}

// For returns the test for a finding that has a script.
func For(c Converter, f *trial.Finding) Test {
	words := nameWords(c.Label, f.Cause)
	name := camelCase(words)
	// The last word keeps the file's name from ending in one such as "windows".
	t := Test{File: filepath.Join(filepath.Dir(c.File), strings.ToLower(strings.Join(words, "_"))+"_probe_test.go")}
	script := f.Script
	switch needsOutput := f.Fault.Outcome != fidelity.Panic && f.Fault.Outcome != fidelity.Changed; {
	case script == nil:
		t.Err = errors.New("its call could not be repeated")
	case script.NoSetup != "":
		t.Err = errors.New(script.NoSetup)
	case script.NoConvert != "" && needsOutput:
		t.Err = errors.New(script.NoConvert)
	}
	if t.Err != nil {
		return t
	}

	code := script.Types + "\n" + comment(c.Label+" "+f.Message+". Written by adaptlint probe, from the sample: "+f.Witness.Sample+".") +
		"func TestProbe" + name + "(t *testing.T) {\n" + body(f) + "}\n"
	code = strings.ReplaceAll(code, invoke.ScriptPrefix, "probe"+name)
	t.Code, t.Err = format.Source([]byte("package " + c.Package + "\n\n" + imports(script.Imports, code) + code))
	return t
}

var word = regexp.MustCompile(`[A-Za-z0-9]+`)

// nameWords returns the words that name a test, which differ for each finding of a package.
func nameWords(label, cause string) []string {
	cause, _, _ = strings.Cut(cause, " outside ") // a pattern follows
	isFiller := func(w string) bool { return slices.Contains([]string{"a", "an", "the", "that", "is", "go"}, w) }
	words := slices.DeleteFunc(word.FindAllString(cause, -1), isFiller)
	return append(word.FindAllString(label, -1), words[:min(len(words), 10)]...)
}

func camelCase(words []string) (name string) {
	for _, w := range words {
		name += strings.ToUpper(w[:1]) + w[1:]
	}
	return name
}

// comment wraps text. That comes in part from the user's code, and so may hold anything.
func comment(text string) string {
	var lines strings.Builder
	line := "//"
	for w := range strings.FieldsSeq(strings.Map(printable, text)) {
		if len(line)+len(w) > 90 {
			lines.WriteString(line + "\n")
			line = "//"
		}
		line += " " + w
	}
	return lines.String() + line + "\n"
}

func printable(r rune) rune {
	if strconv.IsPrint(r) {
		return r
	}
	return ' '
}

// imports declares those of the script's packages and of the standard ones that the code uses.
func imports(names map[string]string, code string) string {
	names = maps.Clone(names)
	for _, path := range []string{"encoding/json", "reflect", "testing", "time"} {
		names[path] = filepath.Base(path)
	}
	code = stringsAndComments.ReplaceAllString(code, "")
	var standard, others string
	for _, path := range slices.Sorted(maps.Keys(names)) {
		name := names[path]
		switch first, _, _ := strings.Cut(path, "/"); {
		case !regexp.MustCompile(`(^|[^\w.]|\.\.\.)` + name + `\.\w`).MatchString(code):
		case !strings.Contains(first, ".") && name == filepath.Base(path) && slices.Contains(inStandardLibrary, first):
			standard += strconv.Quote(path) + "\n"
		default: // a package's name need not be the end of its path
			others += name + " " + strconv.Quote(path) + "\n"
		}
	}
	return "import (\n" + standard + "\n" + others + ")\n\n"
}

var (
	stringsAndComments = regexp.MustCompile("`[^`]*`|\"(\\\\.|[^\"\\\\])*\"|//.*")
	inStandardLibrary  = strings.Fields("bytes context encoding io iter log net os reflect testing time")
)

// body returns the statements of the test.
func body(f *trial.Finding) string {
	s := f.Script
	switch {
	case f.Panic != nil && f.Panic.Verb == trial.Hangs:
		return s.Setup + fmt.Sprintf(hangCheck, s.Call)
	case f.Panic != nil && f.Panic.Later && s.NoConvert == "":
		return s.Setup + s.Convert + "t.Logf(\"%s\", text)\n"
	case f.Panic != nil:
		return s.Setup + "// It may return an error, but must not panic.\n" + s.Call
	case f.Fault.Outcome == fidelity.Changed:
		return fmt.Sprintf(changeCheck, s.Setup, s.Call, s.Source)
	case f.Fault.Outcome == fidelity.Unstable:
		return fmt.Sprintf(stabilityCheck, s.Setup+s.Convert)
	}
	return s.Setup + s.Convert + outputCheck(f)
}

const hangCheck = `done := make(chan struct{})
go func() {
defer close(done)
%s}()
select {
case <-done:
case <-time.After(5 * time.Second):
t.Fatal("the call does not return")
}
`

const changeCheck = `source := func(convert bool) interface{} {
%sif convert {
%s}
return %s
}
if !reflect.DeepEqual(source(true), source(false)) {
t.Error("the call changes the caller's tool")
}
`

const stabilityCheck = `convert := func() string {
%sreturn string(text)
}
first := convert()
for i := 0; i < 200; i++ {
if again := convert(); again != first {
t.Fatalf("the same input gives both\n%%s\nand\n%%s", first, again)
}
}
`
