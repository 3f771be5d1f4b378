// Package differential tests verdicts against what programs really do. It
// generates adapters, runs each on every path, and compares what happened with
// what the rules said. It has only tests; docs/soundness.md gives
// the method.
package differential
