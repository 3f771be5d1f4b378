// Package flow is the engine: it runs a function abstractly, stepping into
// what it calls with the real arguments, and returns a [Trace] of what it saw.
// Rules read the trace and never walk code themselves.
//
// A value is a set of alternatives: constants, functions, pointers into an
// abstract heap, and [Origin]s, which stand for whatever came from outside at
// an access path such as h.InputSchema.Items. Values also carry marks that say
// what they were computed from and under which switch.
//
// The heap has one object for each allocation in each calling context, so that
// a store replaces the old value. Only at the back edge of a loop and in
// recursion do objects age into summaries that stand for many.
//
// Paths are merged where they meet, except that those which disagree on an
// error or a flag that is still to be tested, or on which switch defaults are
// unanswered, are kept apart.
package flow
