package known

import _ "embed"

// Models is the source of package models, which spells out in plain Go the
// library functions that pass values or functions along.
//
//go:embed models/models.go
var Models string
