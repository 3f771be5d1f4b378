// Package slow tells a test whether to do the work that only CI waits for.
//
// Ask from within the test. go test does not see a variable that is read while a package
// is initialised, and would reuse the result of a quick run for a slow one.
package slow

import "os"

// Variable is set by .ci/run.
const Variable = "ADAPTLINT_SLOW_TESTS"

// Enabled reports whether [Variable] is set.
func Enabled() bool { return os.Getenv(Variable) != "" }

// Pick returns full if [Variable] is set, and otherwise quick.
func Pick[T any](quick, full T) T {
	if Enabled() {
		return full
	}
	return quick
}
