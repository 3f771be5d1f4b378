// Package pointsto finds where values go in a package and the first-party code that it
// calls, with no regard for the order of statements. It knows no rule.
//
// The interpreter starts at one function, and so knows nothing of what its caller
// passes. Running it from main would cost too much. This package answers the smaller
// question of what may be stored where:
//
//	func New(suffix string) *Factory { return &Factory{suffix: suffix} }
//	func main()                      { New("?k=" + os.Getenv("KEY")) }
//
// gives a [Graph] in which the [Cell] for the field suffix has an [Edge] from New's
// parameter, that from the concatenation, and that from the result of os.Getenv. A client
// walks the edges backwards from a cell that it cares about.
//
// It is an inclusion-based (Andersen's) analysis. Only what decides where the edges go is
// propagated: addresses, functions, values in interfaces, and constant strings, which
// may be keys. Fields and constant keys are told apart. Each call gets a [Frame] of its
// own, so that getenv("REGION") and getenv("API_KEY") do not mix, until a budget runs out.
//
// The code of dependencies and of the standard library is not entered. Such a [Call] is
// kept in the graph, for the client to judge.
package pointsto
