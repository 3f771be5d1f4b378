package sym

// A ParamSet is a set of parameters, by index. The last bit stands for all
// those beyond it.
type ParamSet uint32

// AllParams is the set of every parameter.
const AllParams = ^ParamSet(0)

// ParamAt returns the set of one parameter.
func ParamAt(i int) ParamSet { return 1 << min(i, 31) }

// Has reports whether the set holds parameter i.
func (s ParamSet) Has(i int) bool { return s&ParamAt(i) != 0 }
