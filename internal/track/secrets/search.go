package secrets

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/pointsto"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A reach says how much of a cell matters.
type reach uint8

const (
	shallow reach = iota // what it is made from as a whole
	deep                 // and its parts, and what it points to
	client               // likewise, but not into the program's own values in interfaces: their methods are run instead
)

// A position is a cell on the way back from an input, and what matters of it.
type position struct {
	cell  *pointsto.Cell
	reach reach
	// unsure is set if some edge on the way is not certain.
	unsure bool
	// unread is set below a struct that is read whole. A field there that is named like a
	// credential counts only if something has been put in it.
	unread bool
	// inField is set once the search has gone from a field up to its struct. It then goes on
	// up without asking [search.isBesideSecret] again.
	inField bool
}

// A visit is a position with the way from there to the input.
type visit struct {
	position
	edge pointsto.Edge // to next
	next *visit
}

// A search walks backwards from some cells, breadth first, so that its paths are short.
type search struct {
	*Finder
	// locations makes it look for the names of what leads to a credential, such as TokenFile.
	locations bool
	// inbound makes it look only for the headers of an inbound request.
	inbound bool
	// inSight keeps it off the edges that are only assumed.
	inSight bool

	queue []*visit
	seen  map[position]bool
	// found holds the results of calls that are secrets, and named the values that are
	// named like one.
	found, named []sighting
	metOutside   bool // code that is not in sight supplies a part
}

// A sighting is a secret at its source.
type sighting struct {
	*visit
	secret  string
	certain bool
}

func (f *Finder) search(r reach, cells ...*pointsto.Cell) *search {
	return (&search{Finder: f}).run(r, cells...)
}

func (s *search) run(r reach, cells ...*pointsto.Cell) *search {
	s.seen = map[position]bool{}
	for _, cell := range cells {
		s.push(position{cell: cell, reach: r}, pointsto.Edge{}, nil)
	}
	for ; len(s.queue) > 0; s.queue = s.queue[1:] {
		s.examine(s.queue[0])
	}
	return s
}

func (s *search) push(p position, edge pointsto.Edge, next *visit) {
	if p.cell != nil && !s.seen[p] {
		s.seen[p], s.queue = true, append(s.queue, &visit{p, edge, next})
	}
}

func (s *search) examine(v *visit) {
	cell := v.cell
	if s.inbound {
		s.examineHeaders(v)
		return
	}
	if cell.Call != nil {
		for _, source := range s.sourcesOf(cell) {
			s.found = append(s.found, sighting{v, source.secret, source.certain && !v.unsure})
		}
	}
	if name := s.credentialName(v); name != "" {
		s.named = append(s.named, sighting{v, name, !v.unsure})
	}
	for _, edge := range cell.In {
		switch {
		case edge.Assumed && (s.inSight || s.isGeneral(cell)):
		case edge.Writes && (cell.External || cell.Parent != nil && cell.Parent.External):
		default:
			s.push(v.across(edge), edge, v)
		}
	}
	if cell.Parent != nil && (v.inField || !s.isBesideSecret(cell)) {
		s.push(position{cell: cell.Parent, unsure: v.unsure, inField: true}, pointsto.Edge{}, v)
	}
	s.descend(v)
}

// across returns the position at the other end of an edge.
func (v *visit) across(edge pointsto.Edge) position {
	p := v.position
	p.cell, p.unsure = edge.From, p.unsure || !edge.Certain()
	switch edge.Kind {
	case pointsto.Selects:
		p.reach = shallow
	case pointsto.Derives:
		p.reach, p.inField = max(p.reach, deep), false
	}
	if edge.From.Parent != nil && v.cell.Parent == nil {
		p.unread = false // some code selects that part by its name
	}
	return p
}

// descend goes on to what a cell holds.
func (s *search) descend(v *visit) {
	inner := v.position
	for _, t := range v.cell.Own {
		s.metOutside = s.metOutside || t.Outside && v.reach != shallow
		isOwn := t.Kind == pointsto.Boxed && s.isOwn(t.Type)
		if t.Kind == pointsto.Boxed && (v.reach != client || !isOwn) || t.Kind == pointsto.Address && v.reach != shallow {
			inner.cell = t.Cell
			s.push(inner, pointsto.Edge{}, v)
		}
	}
	if v.reach == shallow {
		return
	}
	if s.graph.Fields(v.cell, v.cell.Type) != nil {
		s.graph.Solve()
	}
	inner.unread = true
	for _, inner.cell = range v.cell.Parts {
		s.push(inner, pointsto.Edge{}, v)
	}
}

func (f *Finder) isOwn(id sym.TypeID) bool {
	t := f.program.Type(id.Named())
	return t != nil && t.FirstParty
}

// isBesideSecret reports whether a cell is a plain field of a library's struct, which is no
// secret even if the struct comes from a store: the Region of an aws.Config.
func (s *search) isBesideSecret(cell *pointsto.Cell) bool {
	isLibrarys := cell.Owner != "" && !s.isOwn(cell.Owner) && !cell.Owner.IsUnnamedStruct()
	return isLibrarys && !s.Names.IsCredential(cell.Name) && !known.IsContentName(cell.Name)
}

// isGeneral reports whether a cell is a field that holds different things in different
// values of its type, as that of a Pair does. That some value has a secret there then says
// nothing of the one which a function is given.
func (s *search) isGeneral(field *pointsto.Cell) bool {
	if field.Owner == "" {
		return false
	}
	isHarmless := func(other *pointsto.Cell) bool {
		isFilled := slices.ContainsFunc(other.In, func(e pointsto.Edge) bool { return e.Stores && e.From.Parent == nil })
		return other.Name == field.Name && isFilled && len((&search{Finder: s.Finder, inSight: true}).run(deep, other).leaks()) == 0
	}
	key := sym.Name(field.Owner).Method(field.Name)
	general, ok := s.general[key]
	if !ok {
		general = known.IsContentName(field.Name) || slices.ContainsFunc(s.graph.Made(field.Owner.Named()), func(made *pointsto.Cell) bool {
			return slices.ContainsFunc(made.Parts, isHarmless)
		})
		s.general[key] = general
	}
	return general
}

// leaks returns one leak for each secret that was found. If any is certain, the others are left out.
func (s *search) leaks() (leaks []Leak) {
	sightings, aliases := slices.Clone(s.found), map[string][]string{}
	// A name is a secret of its own only if its value comes from no other: apiKey :=
	// os.Getenv("ACME_API_KEY") is one secret, and so is New(apiKey) called with cfg.Token.
	for _, n := range s.named {
		if s.isBehindSource(n.visit) {
			continue
		}
		behind := (&search{Finder: s.Finder, locations: s.locations, inSight: s.inSight}).run(deep, n.cell)
		causes := slices.DeleteFunc(slices.Concat(behind.found, behind.named), func(cause sighting) bool {
			return !cause.certain || cause.secret == n.secret || !s.has(cause.secret) || slices.Contains(aliases[n.secret], cause.secret)
		})
		for _, cause := range causes {
			aliases[cause.secret] = append(aliases[cause.secret], n.secret)
		}
		if len(causes) == 0 {
			sightings = append(sightings, n)
		}
	}
	for _, sighted := range sightings {
		isTold := slices.ContainsFunc(leaks, func(told Leak) bool { return told.Secret == sighted.secret && told.Certain == sighted.certain })
		if steps := sighted.steps(); !isTold && steps != nil {
			leaks = append(leaks, Leak{sighted.secret, aliases[sighted.secret], sighted.certain, steps})
		}
	}
	if slices.ContainsFunc(leaks, Leak.isCertain) {
		return slices.DeleteFunc(leaks, func(l Leak) bool { return !l.Certain })
	}
	return leaks
}

// isBehindSource reports whether the way from a name to the input leads through a call that
// is a source itself, as that from the key of Header.Get("Authorization") does.
func (s *search) isBehindSource(v *visit) bool {
	for v = v.next; v != nil; v = v.next {
		if slices.ContainsFunc(s.found, func(source sighting) bool { return source.cell == v.cell && source.certain }) {
			return true
		}
	}
	return false
}

// has reports whether the search is certain of the secret.
func (s *search) has(secret string) bool {
	return slices.ContainsFunc(slices.Concat(s.found, s.named), func(other sighting) bool { return other.secret == secret && other.certain })
}

// GoesBy reports whether the secret has that name at its source or on its way.
func (l Leak) GoesBy(name string) bool { return l.Secret == name || slices.Contains(l.Aliases, name) }

func (l Leak) isCertain() bool { return l.Certain }

// steps returns the source, and the stores and calls from there to the input. It returns
// nil for a name that no code in sight reads or sets.
func (s sighting) steps() (steps []Step) {
	source := s.place()
	if source.Frame == nil {
		return nil
	}
	steps = []Step{{pathTo(source), "reads " + s.secret}}
	for v := s.visit; v.next != nil; v = v.next {
		if !isSetting(v.edge) {
			continue
		}
		note := "stores it"
		if v.edge.PassedTo != "" {
			note = "passes it to " + v.edge.PassedTo.Home().Short()
		} else if name := v.next.cell.Name; name != "" && !v.next.cell.IsKey() {
			note += " in " + name
		} else if v.edge.Instr.Op != code.OpUpdate && v.edge.Instr.Op != code.OpCall {
			continue // an argument list, or a variable that has no name
		}
		steps = append(steps, Step{pathTo(v.edge.Place), note})
	}
	return steps
}

// place returns the call that is the source, or else the first code that uses the name, or
// else that which fills it.
func (s sighting) place() pointsto.Place {
	if s.cell.Call != nil && s.cell.Call.Frame != nil {
		return s.cell.Call.Place
	}
	for v := s.visit; v != nil; v = v.next {
		if v.edge.Frame != nil && v.edge.Instr != nil {
			return v.edge.Place
		}
	}
	for cell := s.cell; cell != nil; cell = cell.Parent {
		if i := slices.IndexFunc(cell.In, func(e pointsto.Edge) bool { return e.Frame != nil }); i >= 0 {
			return cell.In[i].Place
		}
	}
	return pointsto.Place{}
}
