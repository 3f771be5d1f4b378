// Package stress tests that the suite ends, without a panic, on code that is
// large or was never meant for it. It has only tests.
package stress
