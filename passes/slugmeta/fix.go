package slugmeta

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/flow/trace"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/rule"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// respell returns the key that a misspelt one was meant to be.
func respell(at slot, namespace string) string {
	if i := strings.LastIndexAny(at.Name, "./"); i > 0 {
		return at.Name[:i+1] + standard.SlugKey
	}
	if at.nested {
		return standard.SlugKey
	}
	return namespace + "." + standard.SlugKey
}

// renameKey offers to correct a key that is spelt out exactly once in the package.
func renameKey(j *rule.Judge, at slot, right string) []analysis.SuggestedFix {
	var edits []analysis.TextEdit
	for _, file := range j.Set.Files {
		for n := range ast.Preorder(file) {
			if lit, ok := n.(*ast.BasicLit); ok && lit.Kind == token.STRING && lit.Value[1:len(lit.Value)-1] == at.Name {
				edits = append(edits, analysis.TextEdit{Pos: lit.Pos(), End: lit.End(), NewText: []byte(strconv.Quote(right))})
			}
		}
	}
	if len(edits) != 1 || at.Value.Zero() != trace.Never {
		return nil
	}
	return []analysis.SuggestedFix{{Message: "Use the key " + strconv.Quote(right), TextEdits: edits}}
}

// addSlug offers to put the slug into the literal that the adapter itself makes
// the artifact with, if nothing replaces its metadata afterwards.
func addSlug(j *rule.Judge, h subject.Handle, artifact trace.Value) []analysis.SuggestedFix {
	made := artifact.Made()
	lit, ok := rule.NodeAt[*ast.CompositeLit](j.Pass, made)
	if !ok || len(made) != 1 || len(j.Handles) != 1 || h.Many || len(lit.Elts) == 0 {
		return nil
	}
	slug, slugType := slugExpr(j, h, lit.Pos())
	if _, keyed := lit.Elts[0].(*ast.KeyValueExpr); !keyed || slug == "" {
		return nil
	}
	for field := range sym.Deref(j.TypesInfo.TypeOf(lit)).Underlying().(*types.Struct).Fields() {
		m, ok := field.Type().Underlying().(*types.Map)
		if !ok || field.Name() != "Metadata" && field.Name() != "Meta" || sym.IDOf(m.Key()) != "string" {
			continue
		}
		switch elem := sym.IDOf(m.Elem()); {
		case elem == "string" && sym.IDOf(slugType) != "string":
			slug = "string(" + slug + ")"
		case elem != "string" && elem != "any":
			continue
		}
		entry := fmt.Sprintf("%q: %s", namespace(j)+"."+standard.SlugKey, slug)
		part, stored := artifact.Part(field.Name())
		if !stored {
			return insert(j, lit, fmt.Sprintf("%s: %s{%s}", field.Name(), sym.IDOf(m), entry))
		}
		i := slices.IndexFunc(lit.Elts, func(e ast.Expr) bool { return types.ExprString(e.(*ast.KeyValueExpr).Key) == field.Name() })
		if i < 0 || part.Stored.Last().Pos != made.Last().Pos || len(part.Value.Alternatives()) != 1 {
			return nil
		}
		if metadata, ok := lit.Elts[i].(*ast.KeyValueExpr).Value.(*ast.CompositeLit); ok {
			return insert(j, metadata, entry)
		}
	}
	return nil
}

// slugExpr spells the slug of h, if the parameter is visible at pos.
func slugExpr(j *rule.Judge, h subject.Handle, pos token.Pos) (string, types.Type) {
	name := j.Trace.Roots[h.Param].Name
	_, obj := j.Pkg.Scope().Innermost(pos).LookupParent(name, pos)
	if v, ok := obj.(*types.Var); !ok || v.Kind() != types.ParamVar && v.Kind() != types.RecvVar {
		return "", nil
	}
	member, _, _ := types.LookupFieldOrMethod(sym.Deref(h.Type), true, j.Pkg, h.Slug)
	if sym.KindOf(member.Type()) != sym.Function {
		return name + "." + h.Slug, member.Type()
	}
	if results := member.Type().(*types.Signature).Results(); results.Len() == 1 {
		return name + "." + h.Slug + "()", results.At(0).Type()
	}
	return "", nil
}

// insert adds an element at the end of a literal.
func insert(j *rule.Judge, lit *ast.CompositeLit, element string) []analysis.SuggestedFix {
	at := lit.Rbrace
	if n := len(lit.Elts); n > 0 {
		last := j.Fset.PositionFor(lit.Elts[n-1].Pos(), false)
		if end := lit.Elts[n-1].End(); j.Fset.PositionFor(end, false).Line == j.Fset.PositionFor(at, false).Line {
			at, element = end, ", "+element
		} else {
			element = "\t" + element + ",\n" + strings.Repeat("\t", max(0, last.Column-2))
		}
	}
	return []analysis.SuggestedFix{{Message: "Add the slug to the metadata", TextEdits: []analysis.TextEdit{{Pos: at, End: at, NewText: []byte(element)}}}}
}
