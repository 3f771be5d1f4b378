package rule

import (
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// plainFixes returns the fixes in a form that outlives the file set.
func plainFixes(fset *token.FileSet, suggested []analysis.SuggestedFix) []result.Fix {
	var fixes []result.Fix
	for _, s := range suggested {
		fix := result.Fix{Message: s.Message}
		for _, e := range s.TextEdits {
			file := fset.File(e.Pos)
			fix.Edits = append(fix.Edits, result.Edit{
				File:     file.Name(),
				FileSize: file.Size(),
				Start:    file.Offset(e.Pos),
				End:      file.Offset(max(e.Pos, e.End)), // an insertion may have no end
				NewText:  string(e.NewText),
			})
		}
		fixes = append(fixes, fix)
	}
	return fixes
}
