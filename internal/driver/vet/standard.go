package vet

import (
	"bytes"
	"go/ast"
	"go/printer"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"strconv"

	"github.com/adaptlint/adaptlint/internal/driver/outline"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// useOutline gives unitchecker the outline of a standard package in place of its
// source. Nothing analyzes the standard library, but importers need its types,
// and unitchecker would check every body for them.
func (u *unit) useOutline() error {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, name := range u.GoFiles {
		src, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		file, err := outline.Parse(fset, name, src)
		if err != nil {
			return err
		}
		if !knowsImports(file, src) {
			return nil
		}
		files = append(files, file)
	}
	outline.Prune(files, standardName)

	u.GoFiles = nil
	for i, file := range files {
		if len(file.Decls) == 0 && i > 0 {
			continue
		}
		var text bytes.Buffer
		if err := (&printer.Config{Mode: printer.RawFormat}).Fprint(&text, fset, file); err != nil {
			return err
		}
		// The go command made the unit's directory for this run, and removes it.
		name := filepath.Join(filepath.Dir(u.file), "outline"+strconv.Itoa(i)+".go")
		if err := os.WriteFile(name, text.Bytes(), 0o666); err != nil {
			return err
		}
		u.GoFiles = append(u.GoFiles, name)
	}
	return u.save()
}

// knowsImports reports whether it is certain which of the file's imports its
// outline uses. To unitchecker one too many is an error, like one too few.
func knowsImports(file *ast.File, src []byte) bool {
	for _, spec := range file.Imports {
		importPath, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name != nil && spec.Name.Name == "." || spec.Name == nil && !bytes.Contains(src, []byte(standardName(importPath)+".")) {
			return false
		}
	}
	return true
}

// standardName returns the name that nearly every standard package has.
func standardName(importPath string) string {
	if dir, last := path.Split(importPath); sym.IsMajorVersion(last) {
		return path.Base(dir)
	}
	return path.Base(importPath)
}
