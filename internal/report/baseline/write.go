package baseline

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// Write records at path the findings of run, but for those of the locked
// analyzers. It replaces the file in one step, and only if it is a baseline or
// empty, so that a slip on the command line destroys nothing.
func Write(path string, run *result.Run, locked []string) error {
	var entries []Entry
	for k, n := range tally(run) {
		if !slices.Contains(locked, k.Analyzer) {
			entries = append(entries, Entry{Key: k, Count: n})
		}
	}
	data, err := newFile(entries).encode()
	if err == nil {
		err = replace(path, data)
	}
	if err != nil {
		return fmt.Errorf("writing the baseline %s: %w", path, err)
	}
	return nil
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

// replace writes data beside path and renames it into place.
func replace(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	mode, err := replaceable(path)
	if err != nil {
		return err
	}
	tmp, err := os.CreateTemp(filepath.Dir(path), ".adaptlint-*")
	if err != nil {
		return fmt.Errorf("%s: %w", filepath.Dir(path), errors.Unwrap(err)) // the temporary name would only puzzle
	}
	_, err = tmp.Write(data)
	if err = errors.Join(err, tmp.Chmod(mode), tmp.Sync(), tmp.Close()); err == nil {
		err = os.Rename(tmp.Name(), path)
	}
	if err != nil {
		return errors.Join(err, os.Remove(tmp.Name()))
	}
	return nil
}

// replaceable checks that a baseline may take the place of path, and returns
// the permissions that it should have.
func replaceable(path string) (fs.FileMode, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return 0o644, nil
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("not a regular file")
	case info.Size() == 0:
		return info.Mode().Perm(), nil
	}
	old, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	if _, err := parse(old); err != nil {
		return 0, fmt.Errorf("the file there is left as it is (delete it to start afresh): %w", err)
	}
	return info.Mode().Perm(), nil
}
