// Package inputs tracks the data that a function reads and did not make: the fields of its
// receiver, its parameters, captured and package variables, context values, and what its
// resolvers return. It says which of them are named like a credential, and spells each so
// that package secrets can look for what other code puts there.
package inputs

import (
	"go/token"
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Result is what the tracker saw.
type Result struct {
	// Named lists each place that reads something which is named like a credential.
	Named []Named
	// Reads lists the outside inputs, each at the first place that reads it.
	Reads []Read
}

// A Read is the first use of an outside input.
type Read struct {
	Input
	Path site.Path
	// IsNamed is set if it is, or is part of, something in [Result.Named].
	IsNamed bool
	// Gaps lists the places that call it, each of which leaves a gap.
	Gaps []*site.Site
}

// A Named is the reading of something that is named like a credential.
type Named struct {
	Path site.Path
	// Name is that of the credential, and Input spells what is read, as in f.cfg.APIKey.
	Name, Input string
	How         Naming
	// Whole spells the struct that it is read with, and Reader says by whom.
	Whole  string
	Reader Reader
}

// A Naming says whose name gives a credential away.
type Naming uint8

// The namings.
const (
	OwnName      Naming = iota // that of the field, the variable, the type, the tag or the key
	HolderName                 // that of the field, key or variable in which the function keeps it
	ResolverName               // that of the resolver which returns it, or of what that is asked for
)

// A Tracker fills in a [Result]. Other trackers can ask it, and add to it, while the trace runs.
type Tracker struct {
	*Result
	mem   *memory.Space
	names known.Namer

	answers    map[*origin.Origin]answer
	contexts   map[*origin.Origin]contextKey
	containers map[*origin.Origin]Step      // the call that reads each
	keys       map[*site.Site]*memory.Value // the arguments of Context.Value

	uses  []*use
	index map[useKey]*use
	named map[*origin.Origin]bool
	seen  map[namedKey]bool
}

// A use is what is known of a [Read] while the trace runs.
type use struct {
	useKey
	at    *site.Site
	whole bool // all its entries are read, and not only those that are selected
	gaps  []*site.Site
}

type useKey struct {
	origin *origin.Origin
	how    Use
	method string
}

type namedKey struct {
	at     *site.Site
	origin *origin.Origin
}

// Track returns the tracker, whose result running t fills in.
func Track(t *interp.Observer, names known.Namer) *Tracker {
	k := &Tracker{
		Result: new(Result), mem: t.Mem, names: names, answers: map[*origin.Origin]answer{},
		contexts: map[*origin.Origin]contextKey{}, keys: map[*site.Site]*memory.Value{}, index: map[useKey]*use{},
		containers: map[*origin.Origin]Step{}, named: map[*origin.Origin]bool{}, seen: map[namedKey]bool{},
	}
	t.Select.Listen(func(s memory.Selection) {
		if s.Selector.Flags&code.Textual != 0 {
			k.read(s.At, s.Origin)
		}
	})
	t.After.Listen(k.step)
	t.Call.Listen(func(c *interp.Invocation) {
		switch c.How {
		case interp.Entered:
			k.enter(c)
		case interp.Resolved:
			k.resolver(c)
		case interp.Summarised:
			if c.Func.Summary.Has(known.Network) && c.Name.Receiver() != "" {
				k.usesClient(c.At, c.Arg(0))
			}
		case interp.Unfollowed:
			k.callsInput(c)
		}
	})
	t.Library.Listen(k.libraryCall)
	k.trackWholeReads(t)
	t.End.Listen(func(*interp.Final) { k.finish() })
	return k
}

// TypeOf returns the type of an origin, or "" if that is not known.
func (k *Tracker) TypeOf(o *origin.Origin) sym.TypeID {
	if f, ok := o.Owner.AnyField(o.Name); ok && o.Step == origin.Field && f.Kind != sym.Interface {
		return f.Type
	}
	if o.Type != "" || o.Step != origin.Element && o.Step != origin.Key {
		return o.Type
	}
	return k.elementOf(k.TypeOf(o.Parent))
}

// elementOf returns the type of the elements of a list or a map, or "".
func (k *Tracker) elementOf(container sym.TypeID) sym.TypeID {
	if t := k.mem.TypeOf(container); t != nil {
		container = t.Underlying
	}
	_, element := container.KeyAndElement()
	return element
}

// IsOutside reports whether o is an outside input, or part of one. The handle is not, nor
// are the arguments of a call to the tool.
func (k *Tracker) IsOutside(o *origin.Origin) bool {
	root := o.Root()
	_, isAnswer := k.answers[root]
	_, isContextValue := k.contexts[root]
	isDeclared := root.Declared.Name != "" && root.Source != origin.Library && root.Source != origin.Caller
	isSupplied := isDeclared || isAnswer || isContextValue
	return isSupplied && o.Source != origin.Handle
}

// Uses records a use of an outside input.
func (k *Tracker) Uses(at *site.Site, o *origin.Origin, how Use) {
	k.use(at, useKey{origin: o, how: how})
}

func (k *Tracker) use(at *site.Site, key useKey) *use {
	if !k.IsOutside(key.origin) {
		return new(use)
	}
	if k.index[key] == nil {
		k.index[key] = &use{useKey: key, at: at}
		k.uses = append(k.uses, k.index[key])
	}
	return k.index[key]
}

func (k *Tracker) wasRead(o *origin.Origin) bool { return k.index[useKey{origin: o}] != nil }

// read records that code reads text from o.
func (k *Tracker) read(at *site.Site, o *origin.Origin) {
	if k.Uses(at, o, AsData); o.Source == origin.Handle || !at.FirstParty() {
		return
	}
	if name := k.credentialName(o); name != "" {
		k.name(at, o, Named{Name: name})
	}
}

// name records that o, which is read at a site, is named like a credential.
func (k *Tracker) name(at *site.Site, o *origin.Origin, n Named) {
	if key := (namedKey{at, o}); !k.seen[key] && (o.Parent == nil || !k.IsNamed(o.Parent)) {
		k.seen[key], k.named[o] = true, true
		n.Path, n.Input = at.Path(), k.spell(o)
		k.Named = append(k.Named, n)
	}
}

// IsNamed reports whether o is, or is part of, something in [Result.Named].
func (k *Tracker) IsNamed(o *origin.Origin) bool {
	for o != nil && !k.named[o] {
		o = o.Parent
	}
	return o != nil
}

func (k *Tracker) step(s *interp.Step) {
	switch in := s.Instr; in.Op {
	case code.OpLoad, code.OpField:
		k.loaded(s)
	case code.OpAssert:
		if kind := s.Frame.Kind(in.Dst); kind.IsText() || isCollectionOfText(in.Type) {
			k.readEach(s.At(), s.Result(0))
		}
	case code.OpUpdate:
		for _, key := range s.Args[1].Texts() {
			k.keptAs(s.At(), key, s.Args[2])
		}
	case code.OpStruct:
		for i, name := range in.Names {
			if k.isForOthers(in.Type, name) {
				k.keptAs(s.At(), name, s.Args[i])
			}
		}
	case code.OpInvoke:
		k.contextValue(s)
	}
	// Text may also come out of a list, a channel or a pointer.
	for n := range s.Instr.Results {
		if s.Frame.Kind(s.Instr.Dst+code.Reg(n)).IsText() && s.Result(n).Has(k.isUnread) && !onlyKeeps(s) {
			k.readEach(s.At(), s.Result(n).Filter(k.isUnread))
		}
	}
	for _, local := range s.Frame.Body.Locals {
		if n := int(local.Reg - s.Instr.Dst); n >= 0 && n < s.Instr.Results {
			k.keptAs(s.At(), local.Name, s.Result(n))
		}
	}
}

// onlyKeeps reports whether the step loads text only to put it in an unexported field, as an
// option does: func(o *options) { o.key = key }. That is no read, but a later one of o.key is.
func onlyKeeps(s *interp.Step) bool {
	for in := range s.Frame.Body.Instrs() {
		if !slices.Contains(in.Args, s.Instr.Dst) {
			continue
		}
		if in.Op != code.OpStore {
			return false
		}
		if field := s.Frame.DefBy(in.Args[0], code.OpFieldAddr); field == nil || token.IsExported(field.Name) {
			return false
		}
	}
	isOnEdge := func(b code.Block) bool {
		return slices.ContainsFunc(b.Edges, func(e code.Edge) bool { return slices.Contains(e.Args, s.Instr.Dst) })
	}
	return s.Instr.Op == code.OpLoad && !slices.ContainsFunc(s.Frame.Body.Blocks, isOnEdge)
}

// isCertainInput reports whether a is an input, other than one that a map has under an unknown key.
func isCertainInput(a memory.Alt) bool { return a.IsInput() && !a.Has(memory.OtherKey) }

func (k *Tracker) isUnread(a memory.Alt) bool {
	return isCertainInput(a) && !k.wasRead(a.Origin) && k.IsOutside(a.Origin)
}

func isCollectionOfText(id sym.TypeID) bool {
	_, element := id.KeyAndElement()
	isOfStrings := element == "string" || element == "[]string"
	return isOfStrings || known.IsHeaderType(id) || known.IsQueryType(id)
}

// isForOthers reports whether a field is there for a library or a server to read: its struct is a
// dependency's, or it has a json tag.
func (k *Tracker) isForOthers(owner sym.TypeID, name string) bool {
	t := k.mem.OwnType(owner)
	f, _ := t.AnyField(name)
	return t == nil || f.JSON != ""
}

func (k *Tracker) readEach(at *site.Site, v *memory.Value) {
	for _, a := range v.AltsOrNil() {
		if isCertainInput(a) && !k.wasRead(a.Origin) {
			k.read(at, a.Origin)
		}
	}
}

// loaded handles text that is read from a package variable, or back from a field.
func (k *Tracker) loaded(s *interp.Step) {
	field, isField := origin.Selector{Name: s.Instr.Name, Flags: s.Instr.Flags}, s.Instr.Op == code.OpField
	if !isField && s.Args[0].IsFieldAddress() {
		field, isField = s.Args[0].Alts[0].Path.Selector, true
	}
	if isField && field.Flags&code.Textual != 0 {
		k.readEach(s.At(), s.Result(0).Filter(k.isUnread))
		k.keptAs(s.At(), field.Name, s.Result(0))
	} else if s.Instr.Flags&code.Textual != 0 {
		for _, a := range s.Result(0).AltsOrNil() {
			if a.IsFrom(origin.Global) {
				k.read(s.At(), a.Origin)
			}
		}
	}
}

// keptAs handles a value that first-party code keeps under a name. An outside input that it
// keeps under a credential's name is one: url.Values{"client_secret": {app.Key}}.
func (k *Tracker) keptAs(at *site.Site, name string, v *memory.Value) {
	isText := func(a memory.Alt) bool {
		return isCertainInput(a) && k.wasRead(a.Origin) && !k.IsNamed(a.Origin)
	}
	if !v.Has(isText) || !at.FirstParty() || !k.names.IsCredentialKey(name) {
		return
	}
	for _, a := range v.Filter(isText).Alts {
		k.name(at, a.Origin, Named{Name: name, How: HolderName})
	}
}

// enter handles text that a library hands to the program's own method, such as the
// receiver of String.
func (k *Tracker) enter(e *interp.Invocation) {
	if isContainerRead(e.Name) {
		k.loadsFrom(e)
	}
	for i, p := range e.Func.Body.Params {
		if e.Func.FirstParty && p.FirstUse.Line != 0 && e.Arg(i).Has(k.isUnread) {
			k.readEach(e.Frame.Position(e.Func, p.FirstUse), e.Arg(i).Filter(k.isUnread))
		}
	}
}

func (k *Tracker) libraryCall(c *interp.LibraryCall) {
	switch {
	case c.Name == "context:Context.Value":
		k.keys[c.At] = c.Arg(1)
	case c.API.Detail == known.HeaderName && c.API.Role == known.Inert:
		k.readEntries(c)
	case slices.Contains(c.Effects, known.Network), slices.Contains(c.Effects, known.Process):
		// The input may lie within a client that is built here, as a *tls.Config does.
		w := memory.Walker{Space: k.mem, Heap: c.State.Heap, Holdings: true, Visit: func(v *memory.Value) { k.usesClient(c.At, v) }}
		w.Walk(c.Args...)
	case c.API.Role != known.Logs:
		// A library may use any part of its own value: f.endpoint.String(), f.page.Execute(w, h).
		k.mem.Walk(c.State.Heap, c.Args, func(v *memory.Value) {
			for _, o := range k.originsIn(v) {
				if k.isLibraryData(o) {
					k.use(c.At, useKey{origin: o}).whole = true
				}
			}
		})
	}
}

// readEntries handles f.headers.Get("X-Tenant"), which reads only that entry.
func (k *Tracker) readEntries(c *interp.LibraryCall) {
	keys, other := c.Arg(1).Constants()
	for _, a := range c.Arg(0).AltsOrNil() {
		if a.IsInput() && k.IsOutside(a.Origin) && !other {
			// A credential header has a tracker of its own, which knows a test for it from a use.
			for _, key := range slices.DeleteFunc(slices.Clone(keys), k.names.IsCredentialHeader) {
				k.Uses(c.At, k.mem.Origins.Child(a.Origin, origin.KeySelector(key)), AsData)
			}
		}
	}
}

// usesClient handles a value that a request goes through, such as an *http.Client, which may add
// credentials. One from a resolver is the host's business.
func (k *Tracker) usesClient(at *site.Site, v *memory.Value) {
	for _, o := range k.originsIn(v) {
		// If only a dependency has selected this part, the input is what the program gave it.
		for o.Selected == nil && o.Parent != nil {
			o = o.Parent
		}
		switch id := k.TypeOf(o); {
		case !k.isLibraryValue(o), known.HoldsNoText(id), o.Variable && id == "":
		case known.IsPlainValue(id):
			k.use(at, useKey{origin: o}).whole = true
		case !isHosts(o):
			k.Uses(at, o, AsClient)
		}
	}
}

// isLibraryValue reports whether o is a struct of a library's type, or points to one.
func (k *Tracker) isLibraryValue(o *origin.Origin) bool {
	id := k.TypeOf(o)
	isStruct := o.Variable || slices.Contains([]sym.Kind{sym.Pointer, sym.Struct, sym.Flat}, o.Kind)
	mayBeNamed := id == "" || id.Element().IsDeclared()
	isLibrarys := mayBeNamed && k.mem.OwnType(id) == nil && !id.IsUnnamedStruct()
	return isStruct && isLibrarys && k.IsOutside(o)
}

// isLibraryData reports whether o is a library's value that may have text to give. A client
// from the resolvers keeps its credentials to itself, and a logger's output is the host's.
func (k *Tracker) isLibraryData(o *origin.Origin) bool {
	id := k.TypeOf(o)
	mayHoldText := id != "" && !known.HoldsNoText(id)
	isHostsClient := isHosts(o) && !known.IsPlainValue(id)
	return mayHoldText && !isHostsClient && k.isLibraryValue(o)
}

// isHosts reports whether o is one of the host's resolvers, or comes from one.
func isHosts(o *origin.Origin) bool { return o.Source == origin.Resolvers || o.Source == origin.Answer }

// originsIn returns the inputs that v is, or is the address of a part of.
func (k *Tracker) originsIn(v *memory.Value) (origins []*origin.Origin) {
	for _, a := range v.AltsOrNil() {
		switch {
		case a.IsInput():
			origins = append(origins, a.Origin)
		case a.IsRef() && a.Object.Origin != nil:
			origins = append(origins, k.at(a.Object.Origin, a.Path))
		}
	}
	return origins
}

func (k *Tracker) at(o *origin.Origin, path *memory.AccessPath) *origin.Origin {
	if path == nil {
		return o
	}
	return k.mem.Origins.Child(k.at(o, path.Outer), path.Selector)
}

// callsInput handles a call of a function, or of an interface's method, that came from outside.
func (k *Tracker) callsInput(c *interp.Invocation) {
	if c.Input == nil {
		return
	}
	key := useKey{c.Input, AsCode, c.Method}
	if c.Method == "" && c.Input.Kind != sym.Function {
		key.how = AsClient
	}
	u := k.use(c.At, key)
	u.gaps = listset.Add(u.gaps, c.At)
}

// finish lists the inputs.
func (k *Tracker) finish() {
	replaced := map[*use]bool{}
	for i := 0; i < len(k.uses); i++ {
		switch u := k.uses[i]; {
		case u.how != AsData:
		case k.libraryValueOf(u.origin) != u.origin:
			replaced[u], k.use(u.at, useKey{origin: k.libraryValueOf(u.origin)}).whole = true, true
		case len(u.origin.Children) > 0 && !u.origin.Kind.IsText():
			// Of a map or list whose entries are selected, only those are read. If it is read
			// whole, it stands for them.
			replaced[u] = true
			for _, entry := range u.origin.Children {
				k.use(u.at, useKey{origin: entry}).at = u.at
			}
		}
	}
	for _, u := range k.uses {
		if isReplaced := replaced[u] && !u.whole; isReplaced || u.how == AsData && k.isPartOfWhole(u.origin) {
			continue
		}
		if input, ok := k.describe(u); ok {
			k.Reads = append(k.Reads, Read{input, u.at.Path().FirstParty(), k.IsNamed(u.origin), u.gaps})
		}
	}
}

// isPartOfWhole reports whether something that o is part of is read whole.
func (k *Tracker) isPartOfWhole(o *origin.Origin) bool {
	for outer := o.Parent; outer != nil; outer = outer.Parent {
		if u := k.index[useKey{origin: outer}]; u != nil && u.whole {
			return true
		}
	}
	return false
}

// libraryValueOf returns the outermost value of a library's type that o is a hidden part of, or
// else o. Set-up code makes such a value by a call, as in url.Parse(text), which does not show
// what goes into which field. So the whole value is the input.
func (k *Tracker) libraryValueOf(o *origin.Origin) *origin.Origin {
	value := o
	for p := o; p.Parent != nil; p = p.Parent {
		_, isLoaded := k.containers[p.Parent]
		isOwn := p.Owner != nil && (p.Owner.FirstParty || sym.TypeID(p.Owner.Name).IsUnnamedStruct())
		isHidden := !token.IsExported(p.Name) && !isLoaded || p.Name == "RawQuery"
		if p.Step == origin.Field && isHidden && !isOwn {
			value = p.Parent
		}
	}
	return value
}
