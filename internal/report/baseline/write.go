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
// analyzers. Of the entries that the file has, it keeps those for which checked
// is false, and returns them unless the run found as much.
//
// It replaces the file in one step, and only if it is a baseline or empty, so that
// a slip on the command line destroys nothing.
func Write(path string, run *result.Run, locked []string, checked func(analyzer, adapter string) bool) (kept []Entry, err error) {
	old, err := readReplaceable(path)
	if err != nil {
		return nil, fmt.Errorf("writing the baseline %s: %w", path, err)
	}
	counts := tally(run)
	maps.DeleteFunc(counts, func(k Key, _ int) bool { return slices.Contains(locked, k.Analyzer) })
	f := newFile(counts)
	old.Entries = slices.DeleteFunc(old.Entries, func(e Entry) bool { return checked(e.Analyzer, e.Adapter) && isWithinReach(e, run) })
	kept = f.keep(old, run)
	return kept, rewrite.Files(rewrite.File{Name: path, Data: f.encode()})
}

// keep adds to f, which lists the findings of run, what the old entries waive beyond them.
func (f *File) keep(old *File, run *result.Run) (kept []Entry) {
	// An entry of version 1 can be migrated only by a run that has its findings.
	seen := new(File)
	for _, e := range old.Entries {
		if slices.ContainsFunc(f.Entries, func(now Entry) bool { return now.Analyzer == e.Analyzer && now.Adapter == e.Adapter }) {
			seen.Entries = append(seen.Entries, e)
		} else {
			kept = append(kept, e)
		}
	}
	f.Entries = append(f.Entries, kept...)
	for _, e := range seen.Migrate(run).Entries {
		more := e.Count - f.Allows(e.Analyzer, e.Adapter, e.Subject)
		if more <= 0 {
			continue
		}
		if i := slices.IndexFunc(f.Entries, func(now Entry) bool { return now.Key == e.Key }); i >= 0 {
			f.Entries[i].Count += more
		} else {
			f.Entries = append(f.Entries, Entry{Key: e.Key, Count: more})
		}
		kept = append(kept, e)
	}
	f.sort()
	return kept
}

// encode puts each entry on a line of its own, for the sake of diffs and merges.
func (f *File) encode() []byte {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	fmt.Fprintf(&buf, "{\n  \"version\": %d,\n  \"baseline\": [", version)
	for i, e := range f.Entries {
		if i > 0 {
			buf.WriteByte(',')
		}
		buf.WriteString("\n    ")
		_ = enc.Encode(e) // strings and numbers always encode
		buf.Truncate(buf.Len() - len("\n"))
	}
	buf.WriteString("\n  ]\n}\n")
	return buf.Bytes()
}

// readReplaceable returns the baseline at path, which is empty if there is none yet.
// It fails if a baseline may not take the place of what is there.
func readReplaceable(path string) (*File, error) {
	switch info, err := os.Stat(path); {
	case errors.Is(err, fs.ErrNotExist):
		return new(File), nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("not a regular file")
	case info.Size() == 0:
		return new(File), nil
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	old, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("the file there is left as it is (delete it to start afresh): %w", err)
	}
	return old, nil
}
