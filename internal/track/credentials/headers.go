package credentials

import (
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/effects"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
)

func (k tracker) redact(headers ...string) {
	for _, header := range headers {
		k.redacted[strings.ToLower(header)] = true
	}
}

// header records that a credential header is read or set, and returns the label
// for what comes of it.
func (k tracker) header(at *site.Site, api sym.Name, name string, set bool) memory.Labels {
	effect := k.effects.Record(at, known.Effect{Class: known.Authentication, API: api, Detail: name})
	effect.Flows = effect.Flows || set
	return k.effects.Labels.Label(effect)
}

func isHeader(e *effects.Effect) bool { return e.Class == known.Authentication }

// used notes that the headers which v is made from are put to use. Code that reads a header
// only to delete it is no finding, but this is:
//
//	token := h.Get("Authorization"); h.Del("Authorization"); log.Print(token)
func (k tracker) used(v *memory.Value) {
	for effect := range k.effects.Labels.In(v.LabelsOrNil()) {
		effect.Flows = effect.Flows || isHeader(effect)
	}
}

// tested handles a comparison or a len. h.Get("Authorization") != "" only looks whether the
// header is there, but to compare it with anything else is to use it.
func (k tracker) tested(s *interp.Step) {
	if len(s.Args) == 2 && s.Args[0].NonZero() != memory.False && s.Args[1].NonZero() != memory.False {
		k.used(s.Args[0])
		k.used(s.Args[1])
	} else {
		s.Unlabel(0, k.effects.Labels.Select(s.Result(0).Labels, isHeader))
	}
}

// mapAccess handles m[key], or m[key] = v if v is not nil.
func (k tracker) mapAccess(s *interp.Step, v *memory.Value) (labels memory.Labels) {
	typ := s.Frame.Types.Resolve(s.Instr.Type)
	holdsHeaders := known.IsHeaderType(typ) || known.IsQueryType(typ)
	if known.IsHeaderType(typ) {
		k.checkName(s.Moment(), s.Args[1])
	}
	for _, name := range s.Args[1].Texts() {
		switch {
		case !k.names.IsCredentialHeader(name), !holdsHeaders && !k.isHeaderInPlainMap(s, name, v):
		case v != nil && !holdsHeaders && k.effects.Labels.Some(v.Labels, isHeader): // reading it was the finding
		case v != nil && isRedaction(s.Moment(), v):
			k.redact(name)
		default:
			labels = labels.Union(k.header(s.At(), "", name, v != nil))
		}
	}
	return labels
}

// isHeaderInPlainMap reports whether the entry of any other map is a header: it is spelt as
// one, and holds text that is stored there or that came from outside. An entry of a set of
// names, or of a table of schemas, is none.
func (k tracker) isHeaderInPlainMap(s *interp.Step, name string, v *memory.Value) bool {
	if !k.names.IsSpeltAsCredentialHeader(name) {
		return false
	}
	if v == nil {
		isSupplied := func(a memory.Alt) bool { return a.IsInput() && a.Origin.Source != origin.Handle }
		return s.Instr.Flags&code.Textual != 0 && s.Args[0].Has(isSupplied)
	}
	if _, element := s.Instr.Type.KeyAndElement(); element == "string" || element == "[]string" {
		return true
	}
	return v.Has(func(a memory.Alt) bool { return a.InInterface() && a.Dynamic.ID.Element() == "string" })
}

// headerCall handles the methods of http.Header and the like.
func (k tracker) headerCall(c *interp.LibraryCall) {
	takesHeader, sets := c.API.Detail == known.HeaderName, c.API.Role == known.InPlace
	if blanks := takesHeader && sets && isRedaction(c.Moment, c.Arg(2)); blanks || known.DeletesHeader(c.Name) {
		k.redact(c.Arg(1).Texts()...)
		return
	}
	for _, arg := range c.Args {
		k.used(arg)
	}
	if !takesHeader {
		return
	}
	if known.IsHeaderType(sym.TypeID(c.Name.Receiver())) {
		k.checkName(c.Moment, c.Arg(1))
	}
	for _, name := range c.Details {
		if k.names.IsCredentialHeader(name) {
			c.Label(k.header(c.At, c.Name, name, sets))
		}
	}
}

// checkName handles h.Set(name, v), where name is no constant and so may be "Authorization".
// That is in doubt, unless the name comes from the handle, from a loop over other headers
// (which are judged themselves), or from an outside input (which set-up code may explain).
func (k tracker) checkName(p interp.Moment, name *memory.Value) {
	isOpenEnded := func(text string) bool { return strings.HasSuffix(text, sym.Hole) }
	if !p.At.FirstParty() || !slices.ContainsFunc(name.Texts(), isOpenEnded) {
		return
	}
	origins := sourcesOf(p.Mem, name)
	isEvident := len(origins) > 0
	for _, o := range origins {
		switch {
		case o.Source == origin.Handle, o.Step == origin.AnyKey && k.ranged[o]:
		case k.inputs.IsOutside(o):
			k.inputs.Uses(p.At, o, inputs.AsHeaderName)
		default:
			isEvident = false
		}
	}
	if !isEvident && !k.unnamed[p.At] {
		k.unnamed[p.At], k.Unnamed = true, append(k.Unnamed, p.At.Path())
	}
}

// inText matches a name that a value follows in a URL, a form or a header's line.
var inText = regexp.MustCompile(`(?:^|[?&])([\w.-]+)=\x00|^([\w-]+): [\w ]*\x00`)

// builtText handles a credential that is put in a query or a header by hand, as in
// "?access_token=" + t.
func (k tracker) builtText(s *interp.Step) {
	v := s.Result(0)
	if !v.Has(memory.Alt.IsText) || !s.At().FirstParty() {
		return
	}
	for _, text := range v.Texts() {
		for _, match := range inText.FindAllStringSubmatch(text, -1) {
			inQuery := strings.ContainsAny(text, "?&") && k.names.IsCredentialHeader(match[1])
			if name := match[1] + match[2]; (inQuery || k.names.IsSpeltAsCredentialHeader(match[2])) && !k.isTold(s, name) {
				s.Label(0, k.header(s.At(), "", name, true))
			}
		}
	}
}

// isTold reports whether the credential in some text has been recorded already, for a part
// of that text or by the name of the input that it comes from.
func (k tracker) isTold(s *interp.Step, name string) bool {
	v := s.Result(0)
	return k.effects.Labels.Some(v.Labels, func(e *effects.Effect) bool { return e.Detail == name || e.Class < known.Authentication }) ||
		slices.ContainsFunc(sourcesOf(s.Frame.Mem, v), k.inputs.IsNamed)
}

// isRedaction reports whether v is always empty, or a mask such as "[REDACTED]".
func isRedaction(p interp.Moment, v *memory.Value) bool {
	redacts := true
	p.Mem.Walk(p.State.Heap, []*memory.Value{v}, func(v *memory.Value) {
		redacts = redacts && v.All(func(a memory.Alt) bool {
			isMask := a.IsText() && known.IsRedaction(a.Text)
			return isMask || a.IsRef() || a.IsZeroAtom()
		})
	})
	return redacts
}
