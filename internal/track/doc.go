// Package track traces a function with every tracker listening.
//
// A tracker is a package below this one. It has one concern, listens to the events of the
// interpreter that bear on it, and leaves a Result of plain data for a rule to judge. It
// decides nothing: whether a write to the handle is a fault is the rule's to say.
//
// # Writing a tracker
//
// Suppose that a rule is to forbid logging a part of the handle, wherever that happens:
//
//	func ToHostTool(h *ToolHandle) *Tool { audit("tool " + h.Name); … }
//	func audit(line string)              { log.Print(line) }
//
// The Example of this package, in example_test.go, is that tracker, with the first three of these steps.
//
// First, pick an event of [interp.Observer]. The arguments of a log escape, so Escape is the
// one. The interpreter follows calls, closures and goroutines by itself; the listener is
// simply called for the log.Print in audit, with At.Path() leading there from the adapter.
// If no event fits, listen to Before, and test the instruction's [code.Op]. The standard
// library has no instructions: its calls come as Library events.
//
// Second, ask the event's values what they are. A [memory.Value] is a set of alternatives,
// one for each thing that it may be. An input is an alternative that came from outside,
// and its [origin.Origin] says from where, such as h.Name. A value that is computed from
// inputs, as line is, has taints instead. [memory.Space.Taint] gives both as labels, and
// [memory.Labeler.Tainting] the origins in those.
//
// Third, record each site once. A loop is run until nothing changes, so one statement
// may be announced many times. A helper that is called from two places has two sites.
//
// Fourth, give the tracker a field in [Trace] and a line in [Trace.attach]. The rule finds
// the result there, as j.Trace.Logged.
//
// Events and gaps also come from the closures and methods that the host calls later, and from
// the initialisers of package variables. At.Phase says which.
//
// # Remembering
//
// Most trackers need more than one event. There are three places to keep what one has shown:
//
//   - For the whole trace, a map in the tracker. Package calls needs nothing else.
//   - On a value, a label of the tracker's own [memory.Family]. It follows the value, and
//     whatever is computed from it. Package effects labels the result of time.Now, and so
//     sees whether it ends up in the artifact or only in a log.
//   - On a path, a label or an [interp.Slot]. Where paths meet, labels are united, and a slot
//     is joined as its tracker says. Package defaults keeps there the defaults that a path
//     has entered.
//
// # What a tracker must not do
//
// It must not change the run, and the events give it no means to. What to follow, and what
// counts as a handle, is settled beforehand by the [interp.Policy] in policy.go; for a bridge,
// package bridges adds to that. So the order of the trackers does not matter, except that one
// which is given another's result comes after it.
//
// It must not take the unknown for harmless. The interpreter leaves a gap wherever it cannot
// go on, and the rule passes those on with DoubtGaps. A tracker with a limit of its own leaves
// one too, with [interp.Moment.Gap]. But a large function of a dependency is known only by its
// [code.Summary], and leaves no gap. If a summary does not tell of your concern, list the Calls
// that are Summarised, and have the rule doubt each.
package track
