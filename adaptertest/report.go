package adaptertest

import (
	"errors"
	"fmt"
	"testing"
)

// A rule is one of the five that an adapter must keep.
type rule struct {
	name   string
	checks []check
}

// A check tests one side of a rule. It returns an error if it cannot go on.
type check struct {
	name string
	run  func(*report) error
}

// A skip is the error of a check that does not apply.
type skip string

func (s skip) Error() string { return string(s) }

func noHook(name string) error { return skip("set Adapter." + name + " to check this") }

// A report is the outcome of a check.
type report struct {
	log      string
	failures []string
	skipped  skip
	causes   map[string]bool
}

func (c check) outcome() *report {
	r := &report{causes: make(map[string]bool)}
	if err := c.run(r); err != nil && !errors.As(err, &r.skipped) {
		r.fail(err.Error(), "%v", err)
	}
	return r
}

// fail records a failure, unless one with the same cause came before: one fault
// may show in hundreds of definitions.
func (r *report) fail(cause, format string, args ...any) {
	if !r.causes[cause] {
		r.causes[cause] = true
		r.failures = append(r.failures, fmt.Sprintf(format, args...))
	}
}

// failIfPanic records err if it is a panic, and reports whether it was.
func (r *report) failIfPanic(err error) bool {
	p, ok := errors.AsType[*panicError](err)
	if ok {
		r.fail(p.hook+p.value, "%v", p)
	}
	return ok
}

func (r *report) tell(t *testing.T) {
	t.Helper()
	if r.log != "" {
		t.Log(r.log)
	}
	for _, failure := range r.failures {
		t.Error(failure)
	}
	if r.skipped != "" {
		t.Skip(r.skipped)
	}
}
