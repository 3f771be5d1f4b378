package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"github.com/adaptlint/adaptlint/internal/report/rewrite"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Write records at path the findings of run, but for those of the locked
// analyzers. It replaces the file in one step, and only if it is a baseline or
// empty, so that a slip on the command line destroys nothing.
func Write(path string, run *result.Run, locked []string) error {
	counts := tally(run)
	maps.DeleteFunc(counts, func(k Key, _ int) bool { return slices.Contains(locked, k.Analyzer) })
	data, err := newFile(counts).encode()
	if err == nil {
		err = replaceable(path)
	}
	if err != nil {
		return fmt.Errorf("writing the baseline %s: %w", path, err)
	}
	return rewrite.Files(rewrite.File{Name: path, Data: data})
}

// encode puts each entry on a line of its own, for the sake of diffs and merges.
func (f *File) encode() ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	fmt.Fprintf(&buf, "{\n  \"version\": %d,\n  \"baseline\": [", version)
	for i, e := range f.Entries {
		if i > 0 {
			buf.WriteByte(',')
		}
		buf.WriteString("\n    ")
		if err := enc.Encode(e); err != nil {
			return nil, err
		}
		buf.Truncate(buf.Len() - len("\n"))
	}
	buf.WriteString("\n  ]\n}\n")
	return buf.Bytes(), nil
}

// replaceable checks that a baseline may take the place of path.
func replaceable(path string) error {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return errors.New("not a regular file")
	case info.Size() == 0:
		return nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if _, err := parse(old); err != nil {
		return fmt.Errorf("the file there is left as it is (delete it to start afresh): %w", err)
	}
	return nil
}
