package nomutate

import (
	_ "embed"
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/gaps"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/track/writes"
)

//go:embed doc.go
var doc string

// Analyzer is the rule, with the default settings.
var Analyzer = rule.New("nomutate", doc, func(p *rule.Pass) { p.Judge(true, check) })

func check(j *rule.Judge) {
	// What a call returned to a bridge may be the bridge's own to change.
	owned := func(source *origin.Origin) bool {
		return !source.FromCall && j.Trace.Bridges.Converts(source)
	}
	if j.IsBridge() && len(j.Trace.Bridges.Built) > 0 && !slices.ContainsFunc(j.Trace.Bridges.Sources, owned) {
		j.NotApplicable()
		return
	}
	// A statement that writes at several depths is one finding, and the shortest target is the plainest.
	for _, w := range slices.SortedStableFunc(slices.Values(j.Trace.Writes.All), func(a, b writes.Write) int { return len(a.Target) - len(b.Target) }) {
		source := w.Origin.Handle
		// What a getter such as Info() returns is made for its caller.
		isGettersResult := w.Origin == source && source.Step == origin.Getter
		isBridgesOwn := j.IsBridge() && (!owned(source) || isGettersResult)
		if w.OwnCache || isBridgesOwn {
			continue
		}
		j.Fail(describe(j, w))
	}
	j.DoubtGaps(gaps.OfMemory)
}

func describe(j *rule.Judge, w writes.Write) rule.Fault {
	fault := rule.Fault{Path: w.Path, About: w.Target, Remedy: "change a copy instead"}
	w.Target = j.Respell(w.Origin.Handle, w.Target)
	switch w.Op {
	case writes.Assigns:
		fault.What = "writes " + w.Target
	case writes.Deletes:
		fault.What = "deletes from " + w.Target
	case writes.Appends:
		fault.What, fault.Remedy = "appends to "+w.Target+", whose spare capacity the caller shares", "clip or clone it first"
		fault.Fixes = clip(j, w.Path)
		return fault
	default:
		fault.What = "changes " + w.Target + " in place with " + string(w.Op)
	}
	if w.Kept != "" {
		fault.Aside, fault.Remedy = ", which an earlier call has left in "+w.Kept, "keep a copy there"
	} else if len(w.Copy) > 0 && w.Copy.Last().File() == w.Path.Last().File() {
		fault.Aside = fmt.Sprintf(", which the shallow copy at line %d still shares", w.Copy.Last().Pos.Line)
		if fault.Remedy = "copy that level first"; len(w.Path) > 1 {
			fault.Aside = fmt.Sprintf(", since the shallow copy at line %d still shares it", w.Copy.Last().Pos.Line)
		}
	} else if j.IsBridge() {
		fault.Aside = ", and so changes the caller's tool"
	}
	return fault
}

// clip offers append(s[:len(s):len(s)], ...), which needs no import. It is
// plainly right only if s can be evaluated again, and the result is not stored
// back into the handle.
func clip(j *rule.Judge, path site.Path) []analysis.SuggestedFix {
	call, ok := rule.NodeAt[*ast.CallExpr](j.Pass, path)
	isAppend := ok && types.ExprString(call.Fun) == "append"
	if !isAppend || rootOf(call.Args[0]) == nil || inLoop(j, path, call) {
		return nil
	}
	if slices.ContainsFunc(j.Trace.Writes.All, func(w writes.Write) bool {
		return w.Op != writes.Appends && w.Path.Last().Pos.Line == path.Last().Pos.Line && w.Path.Last().Func == path.Last().Func
	}) {
		return nil
	}
	s := types.ExprString(call.Args[0])
	end := call.Args[0].End()
	return []analysis.SuggestedFix{{
		Message:   "Clip " + s + " before appending",
		TextEdits: []analysis.TextEdit{{Pos: end, End: end, NewText: fmt.Appendf(nil, "[:len(%s):len(%[1]s)]", s)}},
	}}
}

// inLoop reports whether clipping would cost an allocation in every round.
func inLoop(j *rule.Judge, path site.Path, call *ast.CallExpr) bool {
	return slices.ContainsFunc(j.Enclosing(path), func(n ast.Node) bool {
		switch n.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return j.TypesInfo.Uses[rootOf(call.Args[0])].Pos() < n.Pos()
		}
		return false
	})
}

func rootOf(e ast.Expr) *ast.Ident {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		return rootOf(selector.X)
	}
	id, _ := e.(*ast.Ident)
	return id
}
