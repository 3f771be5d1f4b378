// Package load type-checks and analyzes packages from source, and does no work
// that a result does not need.
//
// It stands in for go/packages and go/analysis/checker, which between them would
// compile the dependencies, check and analyze every one, and keep all syntax to
// the end. Here the go command is asked for metadata alone ([List]), and a
// package is then taken only as far as something asks:
//
//  1. Every package gets a key, from its files' contents and its imports' keys.
//  2. A first-party package gets a record: what its importers must be told and,
//     for a root, the report. If the cache has that, nothing is parsed.
//     Otherwise the package is checked whole and analyzed, and its syntax dropped.
//  3. To check a package takes the types of its imports. They come from outlines
//     (see package outline), which import far less than the packages do.
//  4. When a trace leaves its package, the callee's library answers. Unless the
//     cache remembers the answer, that checks its package: whole if it is first-party,
//     and otherwise the declarations and only those bodies that the answer depends on.
//
// Steps 2 and 4 exchange only names and plain data, so it does not matter that a
// package may be checked once for each of 2, 3 and 4.
package load
