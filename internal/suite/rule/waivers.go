package rule

import (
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
		for _, d := range directive.In(file.Comments...) {
			if !w.waives(d) {
				continue
			}
			// A comment that follows code is about that code; one on a line of
			// its own is about the next line that is not a directive.
			at := lineOf(fset, d.Comment.Pos())
			if !FollowsCode(fset, file, d.Comment) {
				at.number++
				for _, other := range directive.In(file.Comments...) {
					if lineOf(fset, other.Comment.Pos()) == at && !FollowsCode(fset, file, other.Comment) {
						at.number++
					}
				}
			}
			w.byLine[at] = d
		}
	}
	return w
}

// FollowsCode reports whether there is code before the comment on its line.
func FollowsCode(fset *token.FileSet, file *ast.File, c *ast.Comment) bool {
	at := lineOf(fset, c.Pos())
	found := false
	ast.Inspect(file, func(n ast.Node) bool {
		if _, comment := n.(*ast.CommentGroup); n == nil || comment || found || n.Pos() >= c.Pos() {
			return false
		}
		found = lineOf(fset, n.Pos()) == at || n.End() <= c.Pos() && lineOf(fset, n.End()) == at
		return n.End() > c.Pos()
	})
	return found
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
