package known

import (
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file is about the methods that libraries call on the values that they are given.

// Hooks lists the methods that code which is not followed may call on a value of type any.
var Hooks = []string{"Error", "LogValue", "MarshalJSON", "MarshalText", "String", "UnmarshalJSON"}

var (
	printing = strings.Fields("Error Format GoString String")
	encoding = strings.Fields("MarshalJSON MarshalText MarshalYAML IsZero")
	decoding = strings.Fields("UnmarshalJSON UnmarshalText UnmarshalYAML")
	logging  = strings.Fields("LogValue MarshalLog MarshalLogObject MarshalLogArray MarshalZerologObject Write Fire Handle")

	contracts = sym.SetOf("Error Unwrap Is As Timeout Temporary Deadline Done Err Value Lock Unlock")
)

// Hooks returns the methods that a function of the role may call on its arguments.
func (api API) Hooks() []string {
	switch api.Role {
	case Logs, Exits, Panics:
		return slices.Concat(printing, encoding, logging)
	case Fails:
		return printing
	case Encodes:
		return encoding
	case Decodes:
		return decoding
	}
	return nil
}

// IsFoundByReflection reports whether libraries look for the method on the fields and
// elements of a value too.
func IsFoundByReflection(method string) bool {
	return slices.Contains(printing, method) || strings.HasPrefix(method, "Marshal") || DecodesItself(method) ||
		slices.Contains([]string{"LogValue", "AppendText", "AppendBinary", "IsZero", "GobEncode"}, method)
}

// IsOutputByReflection reports whether a library that calls the method prints or encodes the
// fields of a value which lacks it.
func IsOutputByReflection(method string) bool {
	return method == "Format" || method == "LogValue" || strings.HasPrefix(method, "Marshal") || method == "GobEncode"
}

// DecodesItself reports whether the method fills its receiver from data.
func DecodesItself(method string) bool {
	return strings.HasPrefix(method, "Unmarshal") || method == "GobDecode"
}

// Describes reports whether the method tells of its receiver or fills it from data,
// as opposed to acting as Read or RoundTrip do.
func Describes(method string) bool { return IsFoundByReflection(method) || KeepsContract(method) }

// KeepsContract reports whether the method is one of an error, a context or a lock,
// which every program calls on values that it knows nothing else about.
func KeepsContract(method string) bool { return contracts.Has(method) }

// ReturnsMore reports whether a library goes on with what the method returns.
func ReturnsMore(method string) bool {
	return slices.Contains([]string{"Unwrap", "LogValue", "MarshalYAML", "Open"}, method)
}
