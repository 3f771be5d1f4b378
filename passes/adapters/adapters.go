// Package adapters defines the Analyzer that finds adapters and bridges and
// follows them for the rules. It reports nothing, and its result is of use to
// adaptlint's own analyzers only.
package adapters

import "github.com/adaptlint/adaptlint/internal/suite/rule"

// Analyzer is the instance with the default settings, which every rule's
// Analyzer requires.
var Analyzer = rule.Adapters
