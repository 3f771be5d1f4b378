package site_test

import (
	"fmt"
	"testing"

	"github.com/adaptlint/adaptlint/internal/flow/site"
	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func function(name sym.Name, file string, firstParty bool) *code.Func {
	return &code.Func{Name: name, FirstParty: firstParty, Body: &code.Body{File: file}}
}

func onLine(line int32) *code.Instr { return &code.Instr{Pos: code.Pos{Line: line}} }

func TestContexts(t *testing.T) {
	f, g := function("p:F", "f.go", true), function("p:G", "g.go", true)
	root, inG := site.NewTree(f).Root, onLine(9)
	first, second := root.Instruction(f, onLine(1)), root.Instruction(f, onLine(2))
	via := func(call *site.Site) *site.Site { return call.Frame(g.Name, site.Calls).Instruction(g, inG) }
	at := via(first)
	if at != via(first) || at == via(second) {
		t.Error("an instruction must have one site for each call")
	}
	if !at.Within(at) || !at.Within(first) || at.Within(second) || first.Within(at) {
		t.Error("a site must be within itself and its callers only")
	}
	if later := via(first.Provided(g.Name, 0)); at.Phase != site.Construction || later.Phase != site.Later || later.Generations() != 1 {
		t.Errorf("a call runs %v, and what is provided runs %v in generation %d", at.Phase, later.Phase, later.Generations())
	}
}

func TestPathLeavesOutModels(t *testing.T) {
	f, model, dep := function("p:F", "/src/f.go", true), function(known.ModelPackage+":Do", "models.go", false), function("dep:G", "g.go", false)
	inModel := site.NewTree(f).Root.Instruction(f, onLine(1)).Frame(model.Name, site.Calls).Instruction(model, onLine(2))
	inDep := inModel.Frame(dep.Name, site.Calls).Instruction(dep, onLine(3))
	if got, want := fmt.Sprint(inDep.Path(), inDep.Path().FirstParty()), "[f.go:1 g.go:3] [f.go:1]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !inModel.FirstParty() || inDep.FirstParty() {
		t.Errorf("the model is first-party: %t; the dependency: %t", inModel.FirstParty(), inDep.FirstParty())
	}
}
