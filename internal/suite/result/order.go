package result

import "cmp"

// Compare orders positions by file, line and column.
func (p Position) Compare(q Position) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// CompareFindings gives the order in which findings are shown.
func CompareFindings(a, b Finding) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Analyzer, b.Analyzer), cmp.Compare(a.Message, b.Message))
}

// CompareAdapters gives the order in which adapters are shown.
func CompareAdapters(a, b Adapter) int {
	return cmp.Or(a.Compare(b.Position), cmp.Compare(a.Name, b.Name))
}
