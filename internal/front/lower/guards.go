package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/front/syntax"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// This file finds the if statements, lookups and loops that do the work of a switch by themselves.

// addLoneIf registers stmt, which has no else-if, if it tests a table or is a guard.
// stack holds the nodes around it, from the function inwards.
func (l *lowerer) addLoneIf(stmt *ast.IfStmt, stack []ast.Node) {
	var test ast.Expr
	tests, negated := 0, false
	eachTest(stmt.Cond, code.EntersCase, code.EntersDefault, func(e ast.Node, _, ifFalse code.Entry) {
		if tests++; tests == 1 {
			test, negated = e.(ast.Expr), ifFalse == code.EntersCase
		}
	})
	// The test is either of a lookup's result, as in ok or v != "", or a comparison x == c.
	tested, holdsIfFound, isComparison := test, true, false
	if e, ok := test.(*ast.BinaryExpr); ok && (e.Op == token.EQL || e.Op == token.NEQ) {
		isComparison = !l.isBlank(e.Y)
		tested, holdsIfFound = e.X, e.Op == token.EQL == isComparison
	}
	if tests > 1 && !isAlternation(stmt.Cond) {
		return
	}
	bodyIsDefault := holdsIfFound == negated
	s := code.Switch{HasDefault: bodyIsDefault || stmt.Else != nil}
	source := l.valueOf(tested, stack[0], stmt.Cond.Pos())
	_, isAssertion := source.(*ast.TypeAssertExpr)
	if key, labels := l.tableLookup(source); key != nil && !isComparison && tests == 1 {
		s.Table = true
		l.enumerate(&s, key, labels)
	} else if bodyIsDefault && stmt.Else == nil && (isAssertion || isComparison) {
		s.Presets, s.OnType = l.presetsReturned(stmt.Body, stack[0]), isAssertion
	}
	if !s.Table && len(s.Presets) == 0 {
		return
	}
	ifTrue, ifFalse := code.EntersCase, code.EntersDefault
	if bodyIsDefault {
		ifTrue, ifFalse = ifFalse, ifTrue
	}
	eachTest(stmt.Cond, ifTrue, ifFalse, l.switches.router(l.register(stmt, s, nil), 1))
}

// addLookup registers a lookup in a table whose result is not tested, as in f := formats[name].
// Its default is the zero value, or what cmp.Or or a helper makes of that.
func (l *lowerer) addLookup(lookup *ast.IndexExpr, stack []ast.Node) {
	_, hasOK := l.pkg.Info.TypeOf(lookup).(*types.Tuple)
	if assign, ok := stack[len(stack)-1].(*ast.AssignStmt); hasOK || ok && slices.Contains(assign.Lhs, ast.Expr(lookup)) {
		return
	}
	if key, labels := l.tableLookup(lookup); key != nil {
		s := code.Switch{Table: true, Untested: true}
		l.enumerate(&s, key, labels)
		l.register(lookup, s, nil)
	}
}

// addSearch registers a loop that looks something up in a list which this package declares
// by a literal. Its default is to come to the end of the list:
//
//	for _, row := range formats {
//		if row.from == f { return row.to }
//	}
func (l *lowerer) addSearch(loop *ast.RangeStmt, chained map[*ast.IfStmt]bool) {
	if len(loop.Body.List) != 1 || loop.Value == nil || l.literalOf(loop.X) == nil {
		return
	}
	test, ok := loop.Body.List[0].(*ast.IfStmt)
	if !ok || test.Else != nil || !endsIn[*ast.ReturnStmt](test.Body) && !endsIn[*ast.BranchStmt](test.Body) {
		return
	}
	// A list of plain values is a set: it has nothing to translate them to.
	comparison, ok := ast.Unparen(test.Cond).(*ast.BinaryExpr)
	if !ok || comparison.Op != token.EQL || sym.KindOf(l.pkg.Info.TypeOf(loop.Value)).Scalar() {
		return
	}
	chained[test] = true
	route := l.switches.router(l.register(loop, code.Switch{Table: true, Searches: true}, nil), 1)
	route(comparison, code.EntersCase, code.EntersTest)
	route(loop, code.EntersTest, code.EntersDefault)
}

func isAlternation(cond ast.Expr) bool {
	e, ok := ast.Unparen(cond).(*ast.BinaryExpr)
	return ok && e.Op == token.LOR
}

// isBlank reports whether e is nil, "" or a constant that is 0.
func (l *lowerer) isBlank(e ast.Expr) bool {
	tv := l.pkg.Info.Types[e]
	return tv.IsNil() || tv.Value != nil && isZero(tv.Value)
}

// valueOf returns e or, if that is a variable, the expression that the text within
// root last assigns to it before pos.
func (l *lowerer) valueOf(e ast.Expr, root ast.Node, pos token.Pos) ast.Expr {
	variable, ok := l.objectOf(e).(*types.Var)
	if !ok || variable.IsField() {
		return ast.Unparen(e)
	}
	var value ast.Expr
	ast.Inspect(root, func(n ast.Node) bool {
		for target, assigned := range syntax.Assignments(n) {
			if l.objectOf(target) == variable {
				value = ast.Unparen(assigned)
			}
		}
		return n != nil && n.Pos() < pos && n.End() > variable.Pos()
	})
	return value
}

// tableLookup returns the key, and the keys of the table, if e looks up something
// other than a constant in a map that this package declares by a literal. A set is
// no table: it has nothing to translate its keys to.
func (l *lowerer) tableLookup(e ast.Expr) (key ast.Expr, labels []ast.Expr) {
	info := l.pkg.Info
	lookup, ok := e.(*ast.IndexExpr)
	if !ok || info.Types[lookup.Index].Value != nil || info.TypeOf(lookup.X) == nil {
		return nil, nil
	}
	m, ok := info.TypeOf(lookup.X).Underlying().(*types.Map)
	if !ok || sym.KindOf(m.Elem()) == sym.Bool || types.Identical(m.Elem().Underlying(), types.NewStruct(nil, nil)) {
		return nil, nil
	}
	literal := l.literalOf(lookup.X)
	if literal == nil {
		return nil, nil
	}
	for _, element := range literal.Elts {
		labels = append(labels, element.(*ast.KeyValueExpr).Key)
	}
	return lookup.Index, labels
}

// literalOf returns the literal that e is, or that this package declares it by, unless that is empty.
func (l *lowerer) literalOf(e ast.Expr) *ast.CompositeLit {
	if variable := l.objectOf(e); variable != nil {
		e = l.valueOf(e, l.declarationOf(variable), variable.Pos()+1)
	}
	if literal, ok := e.(*ast.CompositeLit); ok && len(literal.Elts) > 0 {
		return literal
	}
	return nil
}

// declarationOf returns the node that declares obj, or an empty one if that is in
// another package.
func (l *lowerer) declarationOf(obj types.Object) ast.Node {
	if file := l.pkg.fileAt(obj.Pos()); file != nil {
		if path, _ := astutil.PathEnclosingInterval(file, obj.Pos(), obj.Pos()+1); len(path) > 1 {
			return path[1]
		}
	}
	return new(ast.BadDecl)
}

// presetsReturned returns [code.Switch.Presets] for a block of the function fn.
func (l *lowerer) presetsReturned(block *ast.BlockStmt, fn ast.Node) (presets []code.Preset) {
	if !endsIn[*ast.ReturnStmt](block) {
		return nil
	}
	ret := block.List[len(block.List)-1].(*ast.ReturnStmt)
	if len(ret.Results) == 0 {
		return nil
	}
	set := func(key, value ast.Expr) {
		name := l.constantText(key)
		if field, ok := l.objectOf(key).(*types.Var); ok && field.IsField() {
			name = field.Name()
		}
		presets = slices.DeleteFunc(presets, func(p code.Preset) bool { return p.Name == name })
		if text := l.constantText(value); name != "" && text != "" {
			presets = append(presets, code.Preset{Name: name, Value: text})
		}
	}
	result := operandOf(ret.Results[0])
	if literal, ok := operandOf(l.valueOf(result, fn, ret.Pos())).(*ast.CompositeLit); ok {
		for _, element := range literal.Elts {
			if pair, ok := element.(*ast.KeyValueExpr); ok {
				set(pair.Key, pair.Value)
			}
		}
	}
	// They may also be set, or replaced, by a later statement.
	if variable := l.objectOf(result); variable != nil {
		for n := range ast.Preorder(fn) {
			for target, value := range syntax.Assignments(n) {
				if holder, key := splitMember(target); l.objectOf(holder) == variable && n.Pos() < ret.Pos() {
					set(key, value)
				}
			}
		}
	}
	return presets
}

// operandOf returns x for &x, and otherwise e itself.
func operandOf(e ast.Expr) ast.Expr {
	if address, ok := e.(*ast.UnaryExpr); ok {
		return address.X
	}
	return e
}

// splitMember returns x and key for x.key and x[key], and otherwise nil.
func splitMember(e ast.Expr) (x, key ast.Expr) {
	switch e := e.(type) {
	case *ast.SelectorExpr:
		return e.X, e.Sel
	case *ast.IndexExpr:
		return e.X, e.Index
	}
	return nil, nil
}
