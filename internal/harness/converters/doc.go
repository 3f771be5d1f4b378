// Package converters tests the verdicts on bridges against the probe. It generates
// converters, has the rules read each and the probe run it, and compares the answers.
// It has only tests; docs/soundness.md gives the method.
package converters
