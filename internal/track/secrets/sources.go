package secrets

import (
	"cmp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file says which cells are the sources of secrets.

// credentialName returns the name by which a cell is a secret, or "".
func (s *search) credentialName(v *visit) string {
	cell := v.cell
	field, _ := s.program.Type(cell.Owner.Named()).AnyField(cell.Name)
	// Of a key, and of a field of the standard library, it is not known what it holds.
	mayBeText := cell.Textual || field.Textual || cell.IsKey() || cell.IsVariable || cell.Owner != "" && field.Name == ""
	switch {
	case cell.ResultOf != nil && s.IsSource(cell.ResultOf.Name):
		return cell.ResultOf.Name.Short() + "()"
	case !mayBeText:
		return ""
	case s.locations && s.leadsToCredential(cell.Name, field.Tag):
		return cell.Name
	case (v.unread || cell.ResultOf != nil || cell.IsVariable) && !holdsText(cell):
		return ""
	case cell.ResultOf != nil:
		return s.getterName(cell.ResultOf)
	case cell.IsKey():
		// A map from outside need not have a key just because some code asks for it.
		isAskedFor := v.unread && cell.Parent != nil && slices.ContainsFunc(cell.Targets, func(t *pointsto.Target) bool { return t.Outside })
		if s.Names.IsCredentialKey(cell.Name) && holdsText(cell) && !isAskedFor {
			return "the entry " + cell.Name
		}
		return ""
	}
	typ := cmp.Or(field.Type, cell.Type)
	if s.Names.IsCredentialField(cell.Owner.Named().Last(), cell.Name, typ, field.Tag) {
		return cmp.Or(cell.Name, typ.Innermost().Short())
	}
	return ""
}

// getterName judges a first-party function that returns text, whose code may only show that
// it asks a server: loadToken(), store.Get("openai/api_key") or vault.Read(path).
func (s *search) getterName(f *pointsto.Frame) string {
	switch key := f.Key(); {
	case f.Name.IsLiteral():
	case s.Names.HandsBackCredential(f.Name.Last()), known.ReadsSecretStore(f.Name):
		return f.Name.Short() + "()"
	case s.Names.IsCredentialKey(key) && !s.AllowsEnv(key):
		return "the setting " + key
	}
	return ""
}

func (s *search) leadsToCredential(name, tag string) bool {
	return s.Names.LeadsToCredential(name) || slices.ContainsFunc(known.NamesInTag(tag), s.Names.LeadsToCredential)
}

// holdsText reports whether a cell may hold text, or a list or map of it, that is not what
// takes the place of a hidden value.
func holdsText(cell *pointsto.Cell) bool {
	return slices.ContainsFunc(cell.Targets, func(t *pointsto.Target) bool {
		switch t.Kind {
		case pointsto.Text:
			return !known.IsRedaction(t.Text)
		case pointsto.Boxed:
			return sym.TypeID(t.Type.Innermost()) == "string" && holdsText(t.Cell)
		case pointsto.Address:
			// A list or a map, unless it is of structs or, as in []string{"***"}, of what hides a value.
			return !slices.ContainsFunc(t.Cell.Parts, func(part *pointsto.Cell) bool {
				return part.Owner != "" || part.IsKey() && len(part.Targets) == 1 && part.Targets[0].Kind == pointsto.Text && !holdsText(part)
			})
		}
		return t.Kind == pointsto.Unknown
	})
}

// A source is a secret that a call returns.
type source struct {
	secret  string
	certain bool
}

// sourcesOf returns the secrets that a call leaves in one of its results or arguments.
func (s *search) sourcesOf(cell *pointsto.Cell) []source {
	c := cell.Call
	if c.Callee == "net/http:Request.BasicAuth" && len(c.Results) > 0 && cell == c.Results[0] {
		return nil // the user's name
	}
	if s.IsSource(c.Callee) {
		return []source{{c.Callee.Short() + "()", true}}
	}
	var sources []source
	for _, effect := range s.effectsOf(c) {
		// A command that is given a token does not print it.
		if effect.Class != known.Authentication || c.Callee.Package() != "os/exec" {
			sources = append(sources, s.sourcesIn(c, effect)...)
		}
	}
	for _, file := range opened(c) {
		sources = append(sources, s.locatedBy(file)...)
	}
	if sources == nil {
		return s.askedFor(c)
	}
	return sources
}

// effectsOf returns what a call does, given the strings that its arguments may be. The
// answer to a request is not made of the credential that a dependency sends it with.
func (f *Finder) effectsOf(c *pointsto.Call) (effects []known.Effect) {
	api, listed := known.Lookup(c.Callee)
	switch {
	case c.Callee == "os:ExpandEnv" || c.Callee == "os:Expand" && mayLookUp(c.Arg(1)):
		return known.EffectsOfExpanding(c.Callee, pointsto.Spellings(c.Arg(0))...)
	case !listed && !known.InStandardLibrary(c.Callee.Package()):
		if summary := f.program.Summary(c.Callee); summary != nil && !summary.Has(known.Network) {
			return slices.DeleteFunc(slices.Clone(summary.Effects), known.IsMinor)
		}
		return nil
	}
	details := pointsto.Spellings(c.Arg(api.DetailArg))
	if api.Detail == known.CommandName {
		details = commandLines(details, pointsto.ItemSpellings(c.Arg(api.DetailArg+1), " "))
	}
	effects = api.Effects(c.Callee, details)
	for _, file := range opened(c) {
		effects = append(effects, known.EffectsOfOpening(c.Callee, pointsto.Spellings(file)...)...)
	}
	return effects
}

// mayLookUp reports whether the function that os.Expand is given may return a variable's value.
// One such as strings.ToLower only rewrites the name.
func mayLookUp(mapping *pointsto.Cell) bool {
	return mapping == nil || slices.ContainsFunc(mapping.Targets, func(t *pointsto.Target) bool {
		api, _ := known.Lookup(t.Func())
		return t.Kind != pointsto.Function || !known.InStandardLibrary(t.Func().Package()) || api.Detail == known.VariableName
	})
}

func commandLines(programs, arguments []string) (lines []string) {
	for _, program := range programs {
		for _, rest := range arguments {
			lines = append(lines, program+" "+rest)
		}
	}
	return lines
}

// opened returns the arguments that name files.
func opened(c *pointsto.Call) (files []*pointsto.Cell) {
	api, _ := known.Lookup(c.Callee)
	behaviour, _ := stdlib.Lookup(c.Callee)
	for i, arg := range c.Args {
		if behaviour.Opens.Has(i) || api.Detail == known.FilePath && api.DetailArg == i {
			files = append(files, arg)
		}
	}
	return files
}

func (s *search) sourcesIn(c *pointsto.Call, effect known.Effect) []source {
	detail := strings.ReplaceAll(effect.Detail, sym.Hole, "*")
	switch effect.Class {
	case known.Environment:
		return s.environment(c, effect.Detail)
	case known.CredentialFile:
		return []source{{"the file " + detail, true}}
	case known.SecretStore:
		return []source{{cmp.Or(detail, c.Callee.Short()+"()"), true}}
	case known.Authentication:
		if s.Names.IsSpeltAsCredentialHeader(detail) {
			return []source{{"the " + detail + " header", true}}
		} else if detail != "" {
			return []source{{"the parameter " + detail, true}}
		}
		return []source{{c.Callee.Short() + "()", true}}
	}
	return nil
}

func (s *search) environment(c *pointsto.Call, variable string) []source {
	switch {
	case variable == "" && c.Callee.Last() == "Environ":
		return []source{{"any variable of the environment", false}}
	case variable == "":
		return nil // a library that fills a struct, whose fields then go by their names and tags
	case isOpenEnded(variable):
		if located := s.locatedBy(c.Arg(0)); located != nil {
			return located
		}
		return []source{{"a variable whose name is not evident", false}}
	case s.AllowsEnv(variable) || !s.Names.IsCredentialVariable(variable):
		return nil
	}
	return []source{{"$" + strings.ReplaceAll(variable, sym.Hole, "*"), true}}
}

// locatedBy returns the secret that is read from a place, if the name of that says so:
// os.ReadFile(cfg.TokenFile).
func (s *search) locatedBy(place *pointsto.Cell) (sources []source) {
	if s.locations {
		return nil
	}
	for _, leak := range (&search{Finder: s.Finder, locations: true}).run(shallow, place).leaks() {
		sources = append(sources, source{"what " + leak.Secret + " points to", leak.Certain})
	}
	return sources
}

// askedFor handles the getters of flags and of libraries for configuration, which are
// known by what they are asked for: viper.GetString("openai.api_key").
func (s *search) askedFor(c *pointsto.Call) (sources []source) {
	isStandard := known.InStandardLibrary(c.Callee.Package())
	if api, _ := known.Lookup(c.Callee); api.Role == known.Logs || isStandard && c.Callee.Package() != "flag" {
		return nil
	}
	if c.Textual && !isStandard && s.Names.HandsBackCredential(c.Callee.Last()) {
		return []source{{c.Callee.Short() + "()", true}}
	}
	for _, arg := range c.Args {
		keys := pointsto.Spellings(arg)
		if len(keys) == 0 || !slices.ContainsFunc(arg.Targets, func(t *pointsto.Target) bool { return t.Kind == pointsto.Text }) && slices.Contains(keys, sym.Hole) {
			continue
		}
		for _, key := range keys {
			if s.Names.IsCredentialKey(key) || s.locations && s.Names.LeadsToCredential(key) {
				sources = append(sources, source{"the setting " + strings.ReplaceAll(key, sym.Hole, "*"), true})
			}
		}
		break // the first string is the key, and the rest are a default and a description
	}
	return sources
}
