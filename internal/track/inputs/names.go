package inputs

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// credentialName returns the name by which o, which holds text, shows that it holds a
// credential, or "" if it does not.
func (k *Tracker) credentialName(o *origin.Origin) string {
	if key, ok := k.contexts[o]; ok {
		if i := slices.IndexFunc(key.names, k.names.IsCredentialContextKey); i >= 0 {
			return strings.Trim(key.names[i], `"`)
		}
	}
	name := o.Name
	switch {
	case o.Source == origin.Caller && k.isArgument(o), o.Step == origin.Key && !k.IsOutside(o):
		return ""
	case o.Variable:
		name = o.Declared.Name.Last()
	case o.Step == origin.Root && o.FromCall:
		name = "" // it spells the call, which is judged as such
	}
	field, _ := o.Owner.AnyField(o.Name)
	wrappers := []string{""}
	if o.Step == origin.Field && o.Parent.Step != origin.Root {
		wrappers = append(wrappers, o.Parent.Name)
	}
	if o.Owner != nil {
		wrappers = append(wrappers, o.Owner.Name.Last())
	}
	for _, wrapper := range wrappers {
		if k.names.IsCredentialField(wrapper, name, k.TypeOf(o), field.Tag) {
			return cmp.Or(name, o.Name)
		}
	}
	return ""
}

var argumentWords = sym.SetOf("in input args arguments params parameters")

// isArgument reports whether o, which a caller passes later, is part of the arguments of a
// call to the tool. A tool that changes a password may well take one. The rest of what the
// host passes, such as the token in its own record of the call, is no argument.
func (k *Tracker) isArgument(o *origin.Origin) bool {
	isArguments := func(name string) bool {
		words := sym.Words(name)
		return len(words) > 0 && argumentWords.Has(words[len(words)-1])
	}
	for p := o.Parent; p != nil; p = p.Parent {
		isDecoded := p.Kind.IsText()
		if isDecoded || isArguments(p.Name) || isArguments(k.TypeOf(p).Named().Last()) {
			return true
		}
	}
	return false
}
