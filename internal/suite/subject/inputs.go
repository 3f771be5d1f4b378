package subject

import (
	"fmt"
	"go/ast"
	"go/token"
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/suite/result"
	"github.com/adaptlint/adaptlint/internal/sym"
	"github.com/adaptlint/adaptlint/internal/track/inputs"
	"github.com/adaptlint/adaptlint/internal/track/secrets"
)

// This file joins what adapters read with what set-up code stores. The two are often in
// different packages, and an analyzer sees only its package's imports. So each package
// passes on the inputs of all the adapters below it, and looks for secrets in them again.
// The first one that sees a secret on its way reports it.

// An Input is an outside input, with what the code that this package reaches puts there.
// Leaks that an imported package has seen are left out.
type Input struct {
	inputs.Read
	secrets.Supply
}

// Readers is the package fact: the adapters, in a package and in all that it imports, that
// read outside inputs. It names no absolute path, since caches outlive a checkout.
type Readers struct{ List []Reader }

// A Reader is an adapter with its inputs.
type Reader struct {
	ID              sym.Name
	FullName, Label string
	Inputs          []ReadInput
}

// A ReadInput is an input, with the place that first reads it.
type ReadInput struct {
	inputs.Input
	Func         sym.Name
	Base         string // the name of the file, without its folder
	Line, Column int32
	// Seen lists the leaks into it that have been reported, as [seenAs] spells them.
	Seen []string
}

// AFact implements [analysis.Fact].
func (*Readers) AFact() {}

func (r *Readers) String() string { return fmt.Sprintf("%d adapters", len(r.List)) }

// followSecrets examines the inputs of the package's subjects and of those that it imports.
// A package without any builds no graph.
func (s *Set) followSecrets(pass *analysis.Pass) {
	readers := s.importedReaders(pass)
	var finder *secrets.Finder
	examine := func(input inputs.Input) secrets.Supply {
		if finder == nil {
			settings := secrets.Settings{Names: s.names, IsSource: s.isSecretSource, AllowsEnv: s.Config.AllowsEnv}
			finder = secrets.NewFinder(s.Code, pass.Pkg.Path(), settings)
		}
		return finder.Examine(input)
	}
	if len(s.Files) > 0 {
		for i := range readers {
			s.feed(&readers[i], examine)
		}
	}
	for _, subject := range s.Subjects {
		reader := Reader{ID: subject.ID(), FullName: subject.FullName, Label: pass.Pkg.Name() + "." + subject.Label}
		for _, read := range subject.Trace.Inputs.Reads {
			input := Input{Read: read, Supply: examine(read.Input)}
			subject.Inputs = append(subject.Inputs, input)
			if !read.IsNamed { // it is a finding whatever it is given
				hop := read.Path.Last()
				reader.Inputs = append(reader.Inputs, ReadInput{read.Input, hop.Func.Name, filepath.Base(hop.File()), hop.Pos.Line, hop.Pos.Column, seenIn(input.Supply)})
			}
		}
		if reader.Inputs != nil {
			readers = append(readers, reader)
		}
	}
	if readers != nil {
		pass.ExportPackageFact(&Readers{readers})
	}
}

// importedReaders merges the facts of the direct imports, several of which may tell of one adapter.
func (s *Set) importedReaders(pass *analysis.Pass) (readers []Reader) {
	index := map[string]int{}
	for _, imported := range s.Code.Imported() {
		var fact Readers
		pass.ImportPackageFact(imported, &fact)
		for _, reader := range fact.List {
			i, ok := index[reader.FullName]
			if !ok {
				reader.Inputs = slices.Clone(reader.Inputs) // a driver may share the fact with other packages
				index[reader.FullName], readers = len(readers), append(readers, reader)
				continue
			}
			for n, input := range reader.Inputs {
				seen := &readers[i].Inputs[n].Seen
				*seen = listset.Sorted(*seen, input.Seen)
			}
		}
	}
	return readers
}

// feed examines an imported adapter, and adds to it the leaks that are first seen here.
func (s *Set) feed(reader *Reader, examine func(inputs.Input) secrets.Supply) {
	fed := &Subject{Kind: result.KindAdapter, Function: &Function{Pos: s.importOf(reader.ID), Label: reader.Label, FullName: reader.FullName, id: reader.ID}}
	for i, read := range reader.Inputs {
		supply := examine(read.Input)
		supply.Leaks = slices.DeleteFunc(supply.Leaks, func(leak secrets.Leak) bool { return wasSeen(read.Seen, leak) })
		supply.Setters = slices.DeleteFunc(supply.Setters, func(hop site.Hop) bool { return hop.Func.Name.Package() == reader.ID.Package() })
		if slices.Contains(read.Seen, supply.CutShort) {
			supply.CutShort = ""
		}
		if len(supply.Leaks)+len(supply.Setters) > 0 || supply.CutShort != "" {
			reader.Inputs[i].Seen = listset.Sorted(read.Seen, seenIn(supply))
			fed.Inputs = append(fed.Inputs, Input{inputs.Read{Input: read.Input, Path: s.pathOf(read)}, supply})
		}
	}
	if fed.Inputs != nil {
		s.Fed = append(s.Fed, fed)
	}
}

// importOf returns the import of the function's package, or else the package clause. That is
// where a leak stands if it passes through none of this package's code.
func (s *Set) importOf(fn sym.Name) token.Pos {
	for _, file := range s.Files {
		i := slices.IndexFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(fn.Package()) })
		if i >= 0 {
			return file.Imports[i].Pos()
		}
	}
	return s.Files[0].Package
}

// pathOf returns the place of a read in another package. The command can always tell its
// folder, and the other drivers show only the file's name.
func (s *Set) pathOf(read ReadInput) site.Path {
	file := read.Base
	if body, _ := s.Code.FirstPartyBody(read.Func); body != nil {
		file = filepath.Join(filepath.Dir(body.File), read.Base)
	}
	return site.Path{{Func: &code.Func{Name: read.Func, FirstParty: true, Body: &code.Body{File: file}}, Pos: code.Pos{Line: read.Line, Column: read.Column}}}
}

func seenAs(name string, certain bool) string {
	if certain {
		return name
	}
	return "perhaps " + name
}

func seenIn(supply secrets.Supply) (seen []string) {
	for _, leak := range supply.Leaks {
		seen = append(seen, seenAs(leak.Secret, leak.Certain))
	}
	if supply.CutShort != "" {
		seen = append(seen, supply.CutShort)
	}
	return seen
}

// wasSeen reports whether the leak has been reported, perhaps under a name that it passes through.
// If New(apiKey string) has been reported for handing its parameter to the adapter, the variable
// that main passes is not reported again.
func wasSeen(seen []string, leak secrets.Leak) bool {
	return slices.Contains(seen, seenAs(leak.Secret, leak.Certain)) || slices.ContainsFunc(seen, leak.GoesBy)
}

// DescribeInputs lists the inputs by name.
func (s *Subject) DescribeInputs() (all []result.Input) {
	for _, input := range s.Inputs {
		described := result.Input{Position: HopPosition(input.Path.Last()), Name: input.Name}
		for _, hop := range input.Setters {
			described.SetAt = append(described.SetAt, HopPosition(hop))
		}
		all = append(all, described)
	}
	return result.MergeInputs(all)
}

// HopPosition returns where a hop is.
func HopPosition(hop site.Hop) result.Position {
	return result.Position{File: hop.File(), Line: int(hop.Pos.Line), Column: int(hop.Pos.Column)}
}
