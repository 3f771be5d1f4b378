package result

// Unchecked lists the code that a run left out, apart from its near misses.
// Each list is sorted.
type Unchecked struct {
	// NestedModules holds the absolute directories of the modules that lie
	// within a pattern such as ./..., which the go command does not enter.
	NestedModules []string
	// OtherBuilds holds the absolute names of the files that belong to no build
	// that was checked, in the packages that an adapter or bridge reaches.
	OtherBuilds []string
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
