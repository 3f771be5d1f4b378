package rule

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/standard/directive"
)

// waivers finds the ignore directives of one analyzer.
type waivers struct {
	fset     *token.FileSet
	analyzer string
	byLine   map[line]directive.Directive
}

// A line is one of a file as it is on disk, whatever //line says.
type line struct {
	file   *token.File
	number int
}

func lineOf(fset *token.FileSet, pos token.Pos) line {
	return line{fset.File(pos), fset.PositionFor(pos, false).Line}
}

func readWaivers(fset *token.FileSet, files []*ast.File, analyzer string) *waivers {
	w := &waivers{fset, analyzer, map[line]directive.Directive{}}
	for _, file := range files {
		all := directive.In(file.Comments...)
		if !slices.ContainsFunc(all, w.waives) {
			continue
		}
		// A comment that follows code is about that code; one on a line of its own is
		// about the next line that is not a directive.
		hasCode, about := LinesWithCode(fset, file), map[int]int{}
		for _, d := range slices.Backward(all) {
			if at := lineOf(fset, d.Comment.Pos()).number; !hasCode[at] {
				about[at] = cmp.Or(about[at+1], at+1)
			}
		}
		for _, d := range all {
			if at := lineOf(fset, d.Comment.Pos()); w.waives(d) {
				w.byLine[line{at.file, cmp.Or(about[at.number], at.number)}] = d
			}
		}
	}
	return w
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
func (w *waivers) waives(d directive.Directive) bool {
	return d.Verb == directive.Ignore && d.Reason != "" &&
		slices.ContainsFunc(d.Names, func(name string) bool { return strings.EqualFold(name, w.analyzer) })
}

// find returns the directive that waives a finding at pos, given those in the
// doc comment of the adapter that leads there.
func (w *waivers) find(pos token.Pos, doc []directive.Directive) (directive.Directive, bool) {
	if d, ok := w.byLine[lineOf(w.fset, pos)]; ok {
		return d, true
	}
	if i := slices.IndexFunc(doc, w.waives); i >= 0 {
		return doc[i], true
	}
	return directive.Directive{}, false
}
