package code

import (
	"iter"

	"github.com/adaptlint/adaptlint/internal/sym"
)

// A Program finds functions and types by name. Both methods return nil for
// what it does not know, which includes the standard library.
type Program interface {
	Func(sym.Name) *Func
	Type(sym.Name) *Type
}

// Mentions returns the functions and initialisers that the body names.
func (b *Body) Mentions() iter.Seq[sym.Name] {
	return func(yield func(sym.Name) bool) {
		for _, c := range b.Consts {
			if c.Class == ConstFunc && !yield(sym.Name(c.Text)) {
				return
			}
			if c.Class == ConstGlobal && !yield(sym.Name(c.Text).Initialiser()) {
				return
			}
		}
		for in := range b.Instrs() {
			if (in.Op == OpClosure || in.Op == OpBind && in.Type == "") && !yield(sym.Name(in.Name)) {
				return
			}
			if in.Closed != "" && !yield(in.Closed) {
				return
			}
		}
		for _, link := range b.Links {
			if link.To != "" && !yield(link.To) {
				return
			}
		}
	}
}

// ContextKey spells the value that an instruction of the body puts in an interface, so that
// two places which use the same key of a context spell it alike. It reports false unless
// that is a constant, a literal such as userKey{}, or a variable that holds no string.
func (b *Body) ContextKey(box *Instr) (key string, ok bool) {
	operand := box.Args[0]
	if operand < 0 {
		return b.Consts[^operand].Text, true
	}
	return box.Name, b.Kinds[operand] == sym.Flat || box.Name != "" && b.Kinds[operand] != sym.String
}

// Instrs returns every instruction of the body.
func (b *Body) Instrs() iter.Seq[*Instr] {
	return func(yield func(*Instr) bool) {
		for _, block := range b.Blocks {
			for i := range block.Instrs {
				if !yield(&block.Instrs[i]) {
					return
				}
			}
		}
	}
}

// Find returns the first instruction that satisfies ok, or nil.
func (b *Body) Find(ok func(*Instr) bool) *Instr {
	for in := range b.Instrs() {
		if ok(in) {
			return in
		}
	}
	return nil
}
