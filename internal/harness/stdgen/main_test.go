package main

import (
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/adaptlint/adaptlint/internal/known/stdlib"
	"github.com/adaptlint/adaptlint/internal/sym"
)

func TestTableCoversTheRunningGo(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, "std")
	if err != nil || packages.PrintErrors(pkgs) > 0 {
		t.Fatalf("cannot load the standard library: %v", err)
	}
	funcs := exported(pkgs)
	if len(funcs) < 4000 {
		t.Fatalf("found only %d functions in the standard library", len(funcs))
	}
	for _, fn := range funcs {
		name := sym.NameOf(fn)
		if _, ok := stdlib.Lookup(name); !ok {
			t.Errorf("%s of %s is not in the table; see docs/stdlib.md", name, runtime.Version())
		}
	}
}

func TestAxioms(t *testing.T) {
	if _, err := parseAxioms(axiomsText); err != nil {
		t.Error(err)
	}
	for _, row := range []string{"os = writes=0", "os Open writes=0", "os Open = reads=0"} {
		if _, err := parseAxioms(row); err == nil || !strings.Contains(err.Error(), row) {
			t.Errorf("parseAxioms(%q) = %v, want an error that quotes the row", row, err)
		}
	}
}
