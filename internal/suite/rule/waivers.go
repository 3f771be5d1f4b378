package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/standard/directive"
)

// A line is one of a file as it is on disk, whatever //line says.
type line struct {
	file   *token.File
	number int
}

func lineOf(fset *token.FileSet, pos token.Pos) line {
	return line{fset.File(pos), fset.PositionFor(pos, false).Line}
}

// readWaivers returns the rule's ignore directives, by the line that each is about.
func (p *Pass) readWaivers() map[line]directive.Directive {
	byLine := map[line]directive.Directive{}
	for _, file := range p.Set.Files {
		all := directive.In(file.Comments...)
		if !slices.ContainsFunc(all, p.waives) {
			continue
		}
		// A comment that follows code is about that code; one on a line of its own is
		// about the next line that is not a directive.
		hasCode, about := LinesWithCode(p.Fset, file), map[int]int{}
		for _, d := range slices.Backward(all) {
			if at := lineOf(p.Fset, d.Comment.Pos()).number; !hasCode[at] {
				about[at] = cmp.Or(about[at+1], at+1)
			}
		}
		for _, d := range all {
			if at := lineOf(p.Fset, d.Comment.Pos()); p.waives(d) {
				byLine[line{at.file, cmp.Or(about[at.number], at.number)}] = d
			}
		}
	}
	return byLine
}

// LinesWithCode returns the lines of the file on which a piece of syntax other than a
// comment starts or ends.
func LinesWithCode(fset *token.FileSet, file *ast.File) map[int]bool {
	lines := map[int]bool{}
	ast.Inspect(file, func(n ast.Node) bool {
		if _, isComment := n.(*ast.CommentGroup); n == nil || isComment {
			return false
		}
		lines[lineOf(fset, n.Pos()).number], lines[lineOf(fset, n.End()).number] = true, true
		return true
	})
	return lines
}

// waives reports whether d is a well-formed waiver of the analyzer.
func (p *Pass) waives(d directive.Directive) bool {
	return d.Verb == directive.Ignore && d.Reason != "" &&
		slices.ContainsFunc(d.Names, func(name string) bool { return strings.EqualFold(name, p.Analyzer.Name) })
}

// waiverAt returns the directive that waives a finding at pos, given those in the
// doc comment of the adapter that leads there.
func (p *Pass) waiverAt(pos token.Pos, doc []directive.Directive) (directive.Directive, bool) {
	if d, ok := p.waivers[lineOf(p.Fset, pos)]; ok {
		return d, true
	}
	if i := slices.IndexFunc(doc, p.waives); i >= 0 {
		return doc[i], true
	}
	return directive.Directive{}, false
}
