// Package flow is the root of the abstract interpreter. It holds no code: this page
// explains how its packages work together.
//
// # One function, from source to verdict
//
//	func ToHostTool(h *ToolHandle, r Resolvers) *Tool {
//		c := *h
//		rename(c.Schema)
//		return &Tool{Name: h.Name, Input: c.Schema}
//	}
//
//	func rename(s *Schema) { s.Title = "input" }
//
// Package lower has turned each function into instructions on registers. Package interp
// runs them on the values of package memory, in place of real ones.
//
//  1. Nothing is known of h, so its value is an origin: a name for whatever the caller
//     passes. Selecting a field of an origin gives another, such as h.Schema.
//  2. c := *h allocates an object in the abstract heap, and stores the origin in it. An
//     object is named by its site: an instruction, with the calls that led to it. So a
//     helper that is called twice allocates two objects.
//  3. c.Schema has not been stored to, so it comes from what c began as: it is h.Schema.
//     That is all it takes to know that the copy is shallow.
//  4. The interpreter steps into rename with that value. There are no summaries of
//     first-party code, and so options and closures need no code of their own.
//  5. The store lands in an origin, which others can see. The interpreter announces a
//     Write event, without knowing whether that is good or bad.
//  6. The tracker in track/writes listens, and keeps the writes whose origin is part of a
//     handle, each with its path of calls.
//  7. The rule nomutate reads that list and reports "writes h.Schema.Title". With an
//     empty list the verdict is pass, unless the trace has a gap about memory.
//
// # Values and paths
//
// A value is a set of alternatives (constants, origins, addresses and functions) with
// labels, which say what it was computed from. Where paths meet, their values are
// joined, unless the paths differ in an error or a flag that is still to be tested
// (trace partitioning). A store replaces the old value if it can go to only one place
// (a strong update), and otherwise adds to it. Loops and recursion run to a fixed point,
// for which the objects of earlier rounds are merged (the recency abstraction).
//
// # What is not known
//
// A callee that cannot be followed goes through interp.Call.Unknown, and a limit through
// interp.Point.OverLimit. Either leaves a gap, which says what is unknown from there on.
// Unknown also forgets the memory that the arguments reach, and lets the path go on, so
// that a gap never hides what comes after it.
//
// # The packages
//
//	event     typed lists of listeners
//	listset   short slices as sets
//	site      calling contexts, and the paths that findings show
//	cfg       the order of blocks, loops and liveness
//	origin    names for the values that come from outside
//	gaps      the places where a trace could not go on
//	memory    values, labels, the heap, and their joins
//	interp    instructions, calls, goroutines and package variables; its Observer and Policy
//	library   calls that are answered from tables and models
//	trace     the result, as rules and "adaptlint trace" see it
//	pointsto  a coarser analysis of its own, for the code that sets an adapter up
package flow
