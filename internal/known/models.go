package known

import (
	_ "embed"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// Models is the source of package models, which spells out in plain Go the
// library functions that pass values or functions along.
//
//go:embed models/models.go
var Models string

// ModelPackage is the import path under which the models are compiled. No real
// package can have it.
const ModelPackage = "·models"

// IsModel reports whether the name is that of a stand-in for library code.
func IsModel(name sym.Name) bool { return strings.HasPrefix(string(name), ModelPackage) }

// RunsOnce reports whether the function, or model, runs its callback at most once
// in a program.
func RunsOnce(name sym.Name) bool {
	return name == "sync:Once.Do" || name == ModelPackage+":Do" || name == ModelPackage+":Cached"
}
