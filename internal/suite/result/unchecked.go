package result

// Unchecked lists the code that a run left out, apart from its near misses.
// Each list is sorted.
type Unchecked struct {
	// NestedModules holds the absolute directories of the modules that lie
	// within a pattern such as ./..., which the go command does not enter.
	NestedModules []string
	// OtherBuilds holds the absolute names of the files that belong to no build
	// that was checked, if an adapter or bridge reaches their package or they may hold one.
	OtherBuilds []string
	// Skipped holds the absolute directories of the packages that are imported, but
	// that a pattern such as ./... passes over, as when go.mod ignores them.
	Skipped []string
	// Failed holds the packages that could not be checked. It is empty unless
	// the run was told to keep going.
	Failed []Failure
}

// A Failure is a package that could not be checked.
type Failure struct {
	// Package is an import path or, for a module that the go command cannot
	// list at all, a pattern such as "./tools/...".
	Package string
	Reason  string // may have several lines
}
