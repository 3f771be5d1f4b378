package code

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Summary says what a function and all that it reaches may do.
type Summary struct {
	Effects []known.Effect
	// Opaque says why some of what it reaches is unknown, if any is.
	Opaque string
	// Packages lists the other non-standard packages that it calls into, and
	// ends in "..." if there are too many to list.
	Packages []string
	// Writes, Returns and Calls are the parameters whose memory it may write,
	// whose memory its results may share, and that it may call.
	Writes, Returns, Calls sym.ParamSet
	// Sets lists the package variables that it may change.
	Sets []sym.Name
	// Recovers is set if it calls recover itself.
	Recovers bool
	// Weight is a rough count of the syntax that it reaches, up to a limit.
	Weight int32
}

// Has reports whether some effect is of the class.
func (s *Summary) Has(class known.EffectClass) bool {
	return slices.ContainsFunc(s.Effects, func(e known.Effect) bool { return e.Class == class })
}
