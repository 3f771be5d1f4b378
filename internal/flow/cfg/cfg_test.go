package cfg_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/cfg"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// bodyOf returns a body in which block i leads to successors[i].
func bodyOf(successors ...[]int) *code.Body {
	body := new(code.Body)
	for _, targets := range successors {
		block := code.Block{Instrs: []code.Instr{{Op: code.OpBranch}}}
		for _, to := range targets {
			block.Edges = append(block.Edges, code.Edge{To: to})
		}
		body.Blocks = append(body.Blocks, block)
	}
	return body
}

// spell writes an order as Bourdoncle does, with each loop in brackets.
func spell(order []cfg.Component) string {
	var words []string
	for _, c := range order {
		word := strings.TrimSpace(fmt.Sprint(c.Head, " ", spell(c.Body)))
		if c.Loop {
			word = "(" + word + ")"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

func TestOrder(t *testing.T) {
	for _, test := range []struct {
		name       string
		successors [][]int
		want       string
	}{
		{"diamond", [][]int{{2, 3}, {}, {1}, {1}}, "0 2 3 1"},
		{"unreachable block", [][]int{{2}, {2}, {}}, "0 2"},
		{"loop of one block", [][]int{{1}, {1, 2}, {}}, "0 (1) 2"},
		{"nested loops", [][]int{{1}, {2, 5}, {3, 4}, {2}, {1}, {}}, "0 (1 (2 3) 4) 5"},
		{"loop with two entries", [][]int{{1, 2}, {2}, {1, 3}, {}}, "0 (2 1) 3"},
	} {
		if got := spell(cfg.New(&code.Func{Body: bodyOf(test.successors...)}).Order); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

func TestLiveness(t *testing.T) {
	// The head of the loop tests r0, its body computes r2 for nothing, and the end returns r1.
	body := bodyOf([]int{1}, []int{2, 3}, []int{1}, nil)
	body.Kinds = []sym.Kind{sym.Bool, sym.String, sym.Number}
	body.Blocks[1].Instrs[0].Args = []code.Reg{0}
	body.Blocks[2].Instrs = []code.Instr{{Op: code.OpCompute, Dst: 2, Results: 1}, {Op: code.OpBranch}}
	body.Blocks[3].Instrs[0] = code.Instr{Op: code.OpReturn, Args: []code.Reg{1}}
	g := cfg.New(&code.Func{Body: body})
	live := make([][]int, len(body.Blocks))
	for block := range live {
		live[block] = slices.Collect(g.Live(block))
	}
	if got, want := fmt.Sprint(live), "[[0 1] [0 1] [0 1] [1]]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !g.Used(1) || g.Used(2) {
		t.Errorf("r1 is used: %t; r2: %t", g.Used(1), g.Used(2))
	}
}
