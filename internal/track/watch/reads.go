package watch

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
)

// A Read is the reading of a member that whoever supplies an input can set: a
// constant key of a map, or a field of a struct that the input is decoded into.
type Read struct {
	Member *origin.Origin
	// Field describes the member, if it is a field.
	Field *code.Field
	Path  site.Path

	at   *site.Site
	when memory.Conditions // what holds wherever it happens
}

// Case returns the text that o is wherever the read happens. In
//
//	switch action { case "send": to := params["to"] }
//
// that is "send", for action and the read of params["to"].
func (r *Read) Case(o *origin.Origin) (text string, ok bool) {
	i := slices.IndexFunc(r.when, func(c memory.Condition) bool { return c.Origin == o && c.IsText() })
	if i < 0 {
		return "", false
	}
	return r.when[i].Const.Text, true
}

// Reads is what [TrackReads] saw.
type Reads struct{ All []*Read }

// TrackReads returns the result, which the run fills in.
func TrackReads(t *interp.Observer) *Reads {
	r := new(Reads)
	t.After.Listen(r.step)
	return r
}

// step goes by what an instruction yields, and not by what it selects. After args.Admin = false,
// reading args.Admin yields nothing of the input.
func (r *Reads) step(s *interp.Step) {
	var path *memory.AccessPath
	switch s.Instr.Op {
	case code.OpField:
		path = &memory.AccessPath{Selector: origin.Selector{Step: origin.Field, Name: s.Instr.Name, Owner: s.Frame.Types.Resolve(s.Instr.Type)}}
	case code.OpLoad:
		if s.Args[0].IsFieldAddress() {
			path = s.Args[0].Alts[0].Path
		}
	case code.OpLookup:
		keys, _ := s.Args[1].Constants()
		for _, a := range s.Result(0).Inputs() {
			if a.Origin.Step == origin.Key && slices.Contains(keys, a.Origin.Name) {
				r.add(s, Read{Member: a.Origin})
			}
		}
	}
	if path == nil {
		return
	}
	for _, a := range s.Result(0).AltsOrNil() {
		// Reading args.Options.Admin reads Options as well.
		for o, p := a.Origin, path; a.Copied != nil && p != nil && o.Step == origin.Field && o.Name == p.Name; o, p = o.Parent, p.Outer {
			if owner := s.Frame.Mem.TypeOf(p.Owner); owner != nil {
				if field, ok := owner.Field(p.Name); ok {
					r.add(s, Read{Member: o, Field: &field})
				}
			}
		}
	}
}

func (r *Reads) add(s *interp.Step, read Read) {
	read.when, read.at = s.State.Conditions, s.At()
	if slices.ContainsFunc(r.All, func(old *Read) bool {
		return old.at == read.at && old.Member == read.Member && slices.Equal(old.when, read.when)
	}) {
		return
	}
	// A helper such as str(params, "path") reads whatever its caller names.
	read.Path = read.at.Path()
	if s.Instr.Op == code.OpLookup && len(read.Path) > 1 && isParameter(s.Frame.Body, s.Instr.Args[1]) {
		read.Path = read.Path[:len(read.Path)-1]
	}
	r.All = append(r.All, &read)
}

func isParameter(body *code.Body, reg code.Reg) bool { return 0 <= reg && int(reg) < len(body.Params) }
