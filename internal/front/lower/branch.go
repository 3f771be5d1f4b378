package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
	"honnef.co/go/tools/go/ir"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// branch lowers every kind of jump to one form: a list of conditions, an edge
// for each, and a last edge for when none holds.
func (l *lowerer) branch(instr ir.Instruction) {
	block := instr.Block()
	order := make([]int, len(block.Succs))
	for i := range order {
		order[i] = i
	}
	in := code.Instr{Op: code.OpBranch}
	var roles []code.Edge
	switch instr := instr.(type) {
	case *ir.If:
		in.Args = l.args(instr.Cond)
		test := instr.Source()
		if stmt, ok := test.(*ast.IfStmt); ok { // go/ir gives the last test its statement
			eachTest(stmt.Cond, 0, 0, func(last ast.Node, _, _ code.Entry) { test = last })
		}
		in = flagged(in, code.OnlyLogs, l.switches.onlyLogs[test])
		roles = l.switches.tests[test]
	case *ir.ConstantSwitch:
		if i := slices.Index(instr.Conds, nil); i >= 0 {
			order = append(slices.Delete(order, i, i+1), i)
		}
		number := slices.Index(l.switches.stmts, instr.Source()) + 1
		for arm, i := range order[:len(order)-1] {
			in.Args = append(in.Args, l.caseTest(instr, i))
			roles = append(roles, code.Edge{Switch: number, Arm: arm + 1, Enters: code.EntersCase})
		}
		roles = append(roles, code.Edge{Switch: number, Enters: code.EntersDefault})
	}
	l.emitAs(in)
	for n, i := range order {
		var edge code.Edge
		if roles != nil {
			edge = roles[n]
		}
		edge.To = block.Succs[i].Index
		edge.Args = l.phiArgs(block, i)
		l.block.Edges = append(l.block.Edges, edge)
	}
}

// caseTest emits the test of the switch's ith case.
func (l *lowerer) caseTest(s *ir.ConstantSwitch, i int) code.Reg {
	tag, label := s.Tag, s.Conds[i]
	if index, ok := tag.(*ir.Extract); ok && index.Index == 0 { // the others are its variables
		if typeSwitch, ok := index.Tuple.(*ir.TypeSwitch); ok {
			return l.typeTest(typeSwitch, i)
		}
	}
	return l.emitTemp(sym.Bool, code.Instr{Op: code.OpEqual, Args: l.args(tag, label)})
}

func (l *lowerer) typeTest(s *ir.TypeSwitch, i int) code.Reg {
	if s.Conds[i] == types.Typ[types.UntypedNil] {
		return l.emitTemp(sym.Bool, code.Instr{Op: code.OpEqual, Args: []code.Reg{l.reg(s.Tag), l.constant(code.Const{})}})
	}
	variable := l.reg(s) + code.Reg(i+1)
	test := l.assertion(s.Tag, s.Conds[i])
	test.Dst, test.Results = l.temp(sym.KindOf(s.Conds[i])), 2
	ok := l.temp(sym.Bool)
	l.emitAs(test)
	l.emitAs(code.Instr{Op: code.OpCopy, Args: []code.Reg{test.Dst}, Dst: variable, Results: 1})
	return ok
}

// phiArgs returns what the block's ith edge passes to the phis of its target.
func (l *lowerer) phiArgs(block *ir.BasicBlock, i int) (args []code.Reg) {
	target := block.Succs[i]
	pred := slices.Index(target.Preds, block)
	for _, phi := range target.Phis() {
		args = append(args, l.reg(phi.(*ir.Phi).Edges[pred]))
	}
	return args
}

// findLoops marks the loops that visit each element of a slice or map, however
// they are written. The interpreter unrolls them over a list of known length,
// which is how it knows that every functional option is applied.
func (l *lowerer) findLoops() {
	l.items = map[*ir.Load]int{}
	for _, head := range l.fn.Blocks {
		test, ok := head.Control().(*ir.If)
		if !ok {
			continue
		}
		block := &l.body.Blocks[head.Index]
		switch cond := test.Cond.(type) {
		case *ir.Extract:
			if next, ok := cond.Tuple.(*ir.Next); ok && !next.IsString && next.Block() == head {
				block.Ranges, block.Each, block.Over, block.Key = true, true, l.reg(next.Iter), l.reg(next)+1
			}
		case *ir.BinOp:
			list := lengthOf(cond.Y)
			if cond.Op != token.LSS || list == nil || !countsFromZero(cond.X, head) || sym.KindOf(list.Type()) != sym.Slice {
				continue
			}
			if def, ok := list.(ir.Instruction); ok && head.Dominates(def.Block()) {
				continue // the list may change as the loop runs
			}
			loads, readOnly := elementLoads(list, cond.X)
			block.Ranges, block.Each, block.Over, block.Key = true, readOnly, l.reg(list), l.reg(cond.X)
			for _, load := range loads {
				l.items[load] = head.Index
			}
		}
	}
}

// countsFromZero reports whether index is 0, 1, 2... on successive visits to head.
func countsFromZero(index ir.Value, head *ir.BasicBlock) bool {
	start := int64(0)
	if before := incremented(index); before != nil {
		index, start = before, -1 // a range loop increments first
	}
	phi, ok := index.(*ir.Phi)
	if !ok || phi.Block() != head {
		return false
	}
	for i, edge := range phi.Edges {
		if head.Dominates(head.Preds[i]) && incremented(edge) != ir.Value(phi) || !head.Dominates(head.Preds[i]) && !isInt(edge, start) {
			return false
		}
	}
	return true
}

// incremented returns x if v is x+1.
func incremented(v ir.Value) ir.Value {
	if sum, ok := v.(*ir.BinOp); ok && sum.Op == token.ADD && isInt(sum.Y, 1) {
		return sum.X
	}
	return nil
}

func isInt(v ir.Value, n int64) bool {
	c, ok := v.(*ir.Const)
	return ok && c.Value != nil && c.Value.Kind() == constant.Int && constant.Compare(c.Value, token.EQL, constant.MakeInt64(n))
}

// elementLoads returns the loads of list[index], and whether nothing else is
// done with that element's address.
func elementLoads(list, index ir.Value) (loads []*ir.Load, readOnly bool) {
	for _, user := range *index.Referrers() {
		addr, ok := user.(*ir.IndexAddr)
		if !ok || addr.X != list {
			continue
		}
		for _, user := range *addr.Referrers() {
			load, ok := user.(*ir.Load)
			if !ok {
				return nil, false
			}
			loads = append(loads, load)
		}
	}
	return loads, true
}

// isLogCall reports whether stmt is a call of a logger or a metric.
func isLogCall(info *types.Info, stmt ast.Stmt) bool {
	expr, ok := stmt.(*ast.ExprStmt)
	if !ok {
		return false
	}
	call, ok := expr.X.(*ast.CallExpr)
	if !ok {
		return false
	}
	callee, ok := typeutil.Callee(info, call).(*types.Func)
	if !ok {
		return false
	}
	api, _ := known.Lookup(sym.NameOf(callee))
	return api.Role == known.Logs || known.LooksLikeLogging(sym.NameOf(callee))
}
