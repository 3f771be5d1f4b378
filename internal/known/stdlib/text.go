package stdlib

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

var effectNames = [...]string{
	known.Environment: "environment",
	known.Network:     "network",
	known.Filesystem:  "filesystem",
	known.Process:     "process",
	known.Timers:      "timers",
	known.Clock:       "clock",
	known.Globals:     "globals",
}

var setNames = [...]string{"writes", "returns", "keeps", "calls", "later", "opens"}

// sets returns b's sets of parameters, in the order of setNames.
func (b *Behaviour) sets() [len(setNames)]*sym.ParamSet {
	return [...]*sym.ParamSet{&b.Writes, &b.Returns, &b.Keeps, &b.Calls, &b.Later, &b.Opens}
}

// String spells b as the table does: "writes=0,1 calls=0 methods=Read".
func (b Behaviour) String() string {
	var words []string
	add := func(key string, values []string) {
		if len(values) > 0 {
			words = append(words, key+"="+strings.Join(values, ","))
		}
	}
	for i, set := range b.sets() {
		var params []string
		for p := range 32 {
			if set.Has(p) {
				params = append(params, strconv.Itoa(p))
			}
		}
		add(setNames[i], params)
	}
	add("methods", b.Methods)
	var effects []string
	for _, class := range b.Effects {
		effects = append(effects, effectNames[class])
	}
	add("effects", effects)
	if b.Dynamic {
		words = append(words, "dynamic")
	}
	return strings.Join(words, " ")
}

// Parse is the inverse of [Behaviour.String]. It also takes "*" for the set of
// all parameters.
func Parse(text string) (Behaviour, error) {
	var b Behaviour
	for word := range strings.FieldsSeq(text) {
		key, values, _ := strings.Cut(word, "=")
		for value := range strings.SplitSeq(values, ",") {
			if !b.add(key, value) {
				return Behaviour{}, fmt.Errorf("%q is no part of a behaviour", word)
			}
		}
	}
	return b, nil
}

// add adds one value to the field that key names, and reports whether it could.
func (b *Behaviour) add(key, value string) bool {
	switch key {
	case "dynamic":
		b.Dynamic = true
		return value == ""
	case "methods":
		b.Methods = append(b.Methods, value)
		return value != ""
	case "effects":
		class := slices.Index(effectNames[:], value)
		b.Effects = append(b.Effects, known.EffectClass(class))
		return class > 0
	}
	i := slices.Index(setNames[:], key)
	if i < 0 {
		return false
	}
	if value == "*" {
		*b.sets()[i] = sym.AllParams
		return true
	}
	param, err := strconv.ParseUint(value, 10, 5)
	*b.sets()[i] |= sym.ParamAt(int(param))
	return err == nil
}

// Union returns the behaviour of a function that may do what b or c does.
func (b Behaviour) Union(c Behaviour) Behaviour {
	for i, set := range b.sets() {
		*set |= *c.sets()[i]
	}
	b.Methods = slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.Methods, c.Methods))))
	b.Effects = slices.Compact(slices.Sorted(slices.Values(slices.Concat(b.Effects, c.Effects))))
	b.Dynamic = b.Dynamic || c.Dynamic
	return b
}
