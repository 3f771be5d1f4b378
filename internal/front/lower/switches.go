package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A switchIndex ties a function's branches back to the switches in its syntax.
type switchIndex struct {
	stmts    []ast.Node               // in source order; a switch's number is one more than its index
	tests    map[ast.Node][]code.Edge // where a condition leads if true and if false
	onlyLogs map[ast.Node]bool
}

// around returns the number of the innermost switch that holds n, or 0.
func (ix *switchIndex) around(n ast.Node) int {
	for i, stmt := range slices.Backward(ix.stmts) {
		if stmt.Pos() <= n.Pos() && n.End() <= stmt.End() {
			return i + 1
		}
	}
	return 0
}

func (l *lowerer) indexSwitches(root ast.Node) {
	ix := &l.switches
	ix.tests, ix.onlyLogs = map[ast.Node][]code.Edge{}, map[ast.Node]bool{}
	chained := map[*ast.IfStmt]bool{}
	var runs [][]ast.Stmt
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return n == root
		case *ast.BlockStmt:
			runs = append(runs, l.returningRuns(n.List)...)
		case *ast.CaseClause:
			runs = append(runs, l.returningRuns(n.Body)...)
		case *ast.RangeStmt:
			l.addSearch(n, chained)
		case *ast.IndexExpr:
			l.addLookup(n, stack)
		case *ast.SwitchStmt:
			l.addSwitch(n, n.Body, n.Tag)
		case *ast.TypeSwitchStmt:
			l.addSwitch(n, n.Body, nil)
		case *ast.IfStmt:
			if n.Else == nil && !slices.ContainsFunc(n.Body.List, func(s ast.Stmt) bool { return !isLogCall(l.pkg.Info, s) }) {
				eachTest(n.Cond, 0, 0, func(test ast.Node, _, _ code.Entry) { ix.onlyLogs[test] = true })
			}
			run := slices.IndexFunc(runs, func(run []ast.Stmt) bool { return run[0] == n })
			switch _, isChain := n.Else.(*ast.IfStmt); {
			case chained[n]:
			case run >= 0:
				l.addRun(runs[run], chained)
			case isChain:
				l.addChain(n, chained)
			default:
				l.addLoneIf(n, stack)
			}
		}
		return true
	})
}

func (l *lowerer) addSwitch(stmt ast.Stmt, body *ast.BlockStmt, tag ast.Expr) {
	_, onType := stmt.(*ast.TypeSwitchStmt)
	s := code.Switch{OnType: onType, Chain: tag == nil && !onType}
	var labels []ast.Expr
	for _, clause := range body.List {
		list := clause.(*ast.CaseClause).List
		s.HasDefault = s.HasDefault || list == nil
		labels = append(labels, list...)
	}
	if tag != nil {
		l.enumerate(&s, tag, labels)
	}
	l.register(stmt, s, labels)
}

func (l *lowerer) addChain(first *ast.IfStmt, chained map[*ast.IfStmt]bool) {
	s := code.Switch{Chain: true}
	var conds []ast.Expr
	for link, more := first, true; more; link, more = link.Else.(*ast.IfStmt) {
		chained[link] = true
		conds = append(conds, link.Cond)
		_, s.HasDefault = link.Else.(*ast.BlockStmt)
	}
	l.register(first, s, conds)
}

// returningRuns finds the if statements, two or more in a row, that each compare one and the
// same thing with a constant, and return:
//
//	if f == "uri" { return "link" }
//	if f == "date" { return "day" }
func (l *lowerer) returningRuns(stmts []ast.Stmt) (runs [][]ast.Stmt) {
	tagOf := func(stmt ast.Stmt) string {
		s, ok := stmt.(*ast.IfStmt)
		if !ok || s.Else != nil || s.Init != nil || !endsIn[*ast.ReturnStmt](s.Body) {
			return ""
		}
		if tag, _ := l.commonTag([]ast.Expr{s.Cond}); tag != nil {
			return types.ExprString(tag)
		}
		return ""
	}
	for start, end := 0, 0; start < len(stmts); start = max(end, start+1) {
		tag := tagOf(stmts[start])
		for end = start + 1; tag != "" && end < len(stmts) && tagOf(stmts[end]) == tag; {
			end++
		}
		if end > start+1 {
			runs = append(runs, stmts[start:end])
		}
	}
	return runs
}

func endsIn[S ast.Stmt](block *ast.BlockStmt) bool {
	if len(block.List) == 0 {
		return false
	}
	_, ok := block.List[len(block.List)-1].(S)
	return ok
}

// addRun registers such a run as a chain, whose default is all that follows it.
func (l *lowerer) addRun(run []ast.Stmt, chained map[*ast.IfStmt]bool) {
	var conds []ast.Expr
	for _, stmt := range run {
		chained[stmt.(*ast.IfStmt)], conds = true, append(conds, stmt.(*ast.IfStmt).Cond)
	}
	l.register(&ast.BlockStmt{Lbrace: run[0].Pos(), Rbrace: run[len(run)-1].End() - 1}, code.Switch{Chain: true}, conds)
}

// register adds a switch with a case for each of conds, and returns its number.
func (l *lowerer) register(stmt ast.Node, s code.Switch, conds []ast.Expr) int {
	ix := &l.switches
	s.Pos, s.Parent = l.pos(stmt.Pos()), ix.around(stmt)
	ix.stmts = append(ix.stmts, stmt)
	number := len(ix.stmts)
	for i, cond := range conds {
		otherwise := code.EntersTest
		if i == len(conds)-1 {
			otherwise = code.EntersDefault
		}
		eachTest(cond, code.EntersCase, otherwise, ix.router(number, i+1))
	}
	if s.Chain {
		if tag, labels := l.commonTag(conds); tag != nil {
			l.enumerate(&s, tag, labels)
		}
	}
	l.body.Switches = append(l.body.Switches, s)
	return number
}

// router returns a function that notes where a test in one arm of a switch leads.
func (ix *switchIndex) router(number, arm int) func(test ast.Node, ifTrue, ifFalse code.Entry) {
	return func(test ast.Node, ifTrue, ifFalse code.Entry) {
		ix.tests[test] = []code.Edge{{Switch: number, Arm: arm, Enters: ifTrue}, {Switch: number, Arm: arm, Enters: ifFalse}}
	}
}

// eachTest splits a condition at &&, || and !, as go/ir does.
func eachTest(cond ast.Expr, ifTrue, ifFalse code.Entry, visit func(test ast.Node, ifTrue, ifFalse code.Entry)) {
	switch e := ast.Unparen(cond).(type) {
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND:
			eachTest(e.X, code.EntersTest, ifFalse, visit)
			eachTest(e.Y, ifTrue, ifFalse, visit)
			return
		case token.LOR:
			eachTest(e.X, ifTrue, code.EntersTest, visit)
			eachTest(e.Y, ifTrue, ifFalse, visit)
			return
		}
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			eachTest(e.X, ifFalse, ifTrue, visit)
			return
		}
	}
	visit(ast.Unparen(cond), ifTrue, ifFalse)
}

// commonTag returns the expression that a chain first compares with a
// constant, and all the constants that by themselves select a case.
func (l *lowerer) commonTag(conds []ast.Expr) (tag ast.Expr, labels []ast.Expr) {
	for _, cond := range conds {
		eachTest(cond, code.EntersCase, code.EntersDefault, func(test ast.Node, ifTrue, _ code.Entry) {
			e, ok := test.(*ast.BinaryExpr)
			if !ok || e.Op != token.EQL || l.pkg.Info.Types[e.Y].Value == nil {
				return
			}
			if tag == nil {
				tag = e.X
			}
			if types.ExprString(e.X) == types.ExprString(tag) && ifTrue != code.EntersDefault {
				labels = append(labels, e.Y)
			}
		})
	}
	return tag, labels
}

// enumerate compares the labels of a switch with the constants of its tag's type.
func (l *lowerer) enumerate(s *code.Switch, tag ast.Expr, labels []ast.Expr) {
	info := l.pkg.Info
	if conversion, ok := ast.Unparen(tag).(*ast.CallExpr); ok && info.Types[conversion.Fun].IsType() && sym.Named(info.TypeOf(tag)) == nil {
		tag = conversion.Args[0]
	}
	for _, label := range labels {
		if text := l.constantText(label); text != "" {
			s.Labels = append(s.Labels, text)
		}
	}
	covered := func(v constant.Value) bool {
		return slices.ContainsFunc(labels, func(label ast.Expr) bool {
			value := info.Types[label].Value
			return value != nil && value.Kind() == v.Kind() && constant.Compare(value, token.EQL, v)
		})
	}
	named, ok := types.Unalias(info.TypeOf(tag)).(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		s.Enumerated = covered(constant.MakeBool(true)) && covered(constant.MakeBool(false))
		return
	}
	home := named.Obj().Pkg()
	isHome := func(pkg *types.Package) bool { return pkg.Path() == home.Path() }
	if home != l.pkg.Types && !slices.ContainsFunc(l.pkg.Types.Imports(), isHome) {
		return // its constants are not all known under every driver
	}
	for _, c := range sym.Declared[*types.Const](home) {
		if !types.Identical(c.Type(), named) || !c.Exported() && home != l.pkg.Types {
			continue
		}
		s.Enumerated = true
		if !covered(c.Val()) {
			s.Missing = append(s.Missing, c.Name())
		}
	}
}

// constantText returns the text of a constant string, the name of any other named
// constant, or "".
func (l *lowerer) constantText(e ast.Expr) string {
	value := l.pkg.Info.Types[e].Value
	if value != nil && value.Kind() == constant.String {
		return constant.StringVal(value)
	}
	if c, ok := l.objectOf(e).(*types.Const); ok {
		return c.Name()
	}
	return ""
}

// objectOf returns what e names, if it is an identifier, qualified or not.
func (l *lowerer) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return l.pkg.Info.ObjectOf(e)
	case *ast.SelectorExpr:
		return l.pkg.Info.Uses[e.Sel]
	}
	return nil
}
