package origin

import (
	"strconv"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Step is a way from a value to a part of it.
type Step uint8

// The steps.
const (
	Root    Step = iota
	Field        // a struct's field
	Key          // a map's entry under a constant key
	Element      // any element of a slice or map
	AnyKey       // any key of a map
	Getter       // the result of a method
	// Nested stands for every value of a recursive type below the first, which
	// keeps the tree of origins finite.
	Nested
	Index // an element at a constant index; origins know it as Element
)

// A Selector is a step with what the code that takes it knows of it.
type Selector struct {
	Step  Step
	Name  string
	Index int
	Owner sym.TypeID // the struct that a field is in
	Kind  sym.Kind   // of the part
	Flags code.Flags
}

// The selectors that need no name.
var (
	EveryElement = Selector{Step: Element, Kind: sym.Interface}
	EveryKey     = Selector{Step: AnyKey, Kind: sym.String}
)

// KeySelector selects a map's entry.
func KeySelector(name string) Selector { return Selector{Step: Key, Name: name, Kind: sym.Interface} }

func (s Selector) String() string {
	switch s.Step {
	case Field:
		return "." + s.Name
	case Key:
		return "[" + strconv.Quote(s.Name) + "]"
	case Getter:
		return "." + s.Name + "()"
	case AnyKey:
		return "'s keys"
	}
	return "[*]"
}
