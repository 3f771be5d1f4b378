package baseline

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"unicode/utf8"
)

// version is that of the files that are written. Version 1 is read too.
const version = 2

// Read reads the baseline file at path.
func Read(path string) (*File, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("reading the baseline: %w; create it with -write-baseline", err)
	} else if err != nil {
		return nil, fmt.Errorf("reading the baseline: %w", err)
	}
	f, err := parse(data)
	if err != nil {
		return nil, fmt.Errorf("baseline %s: %w", path, err)
	}
	return f, nil
}

// parse is strict, since a baseline that is misread waives the wrong findings.
func parse(data []byte) (*File, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	switch {
	case len(bytes.TrimSpace(data)) == 0:
		return nil, errors.New("the file is empty; fill it with -write-baseline")
	case !utf8.Valid(data):
		return nil, errors.New("the file is not in UTF-8; save it in that encoding")
	}

	// The version comes first: a newer file may differ in everything else.
	var head struct {
		Version  *int            `json:"version"`
		Baseline json.RawMessage `json:"baseline"`
	}
	if err := json.Unmarshal(data, &head); err != nil {
		return nil, explain(data, err)
	}
	switch {
	case head.Version != nil && *head.Version > version:
		return nil, fmt.Errorf("the file has version %d, and this adaptlint reads up to version %d; upgrade adaptlint", *head.Version, version)
	case head.Version == nil || *head.Version < 1 || head.Baseline == nil:
		return nil, fmt.Errorf(`not a baseline: want "version": %d and a "baseline" list`, version)
	}

	var body struct {
		Version  int     `json:"version"`
		Baseline []Entry `json:"baseline"`
	}
	dec := json.NewDecoder(bytes.NewReader(data))
	dec.DisallowUnknownFields()
	if err := dec.Decode(&body); err != nil {
		return nil, explain(data, err)
	}
	counts := make(map[Entry]int) // by key and version
	for i, e := range body.Baseline {
		id := Entry{Key: e.Key, Version: e.Version}
		if body.Version == 1 {
			id.Version = 1
		}
		switch {
		case e.Analyzer == "":
			return nil, fmt.Errorf(`entry %d has no "analyzer"`, i+1)
		case e.Count < 1:
			return nil, fmt.Errorf(`entry %d (%s) needs a "count" of 1 or more`, i+1, e)
		case e.Version != 0 && e.Version != 1:
			return nil, fmt.Errorf(`entry %d (%s) has "version": %d; want 1, or none`, i+1, e, e.Version)
		case counts[id] > 0 && !strings.ContainsRune(e.Subject, utf8.RuneError): // see newKey
			return nil, fmt.Errorf("entry %d (%s) repeats an earlier one; keep one of them", i+1, e)
		}
		counts[id] += e.Count
	}
	f := new(File)
	for e, n := range counts {
		e.Count = n
		f.Entries = append(f.Entries, e)
	}
	f.sort()
	return f, nil
}

func newFile(counts map[Key]int) *File {
	f := new(File)
	for k, n := range counts {
		if n > 0 {
			f.Entries = append(f.Entries, Entry{Key: k, Count: n})
		}
	}
	f.sort()
	return f
}

func (f *File) sort() {
	slices.SortFunc(f.Entries, func(a, b Entry) int { return cmp.Or(a.compare(b.Key), cmp.Compare(a.Version, b.Version)) })
}

// explain words an error from decoding data in terms of the file, not of Go.
func explain(data []byte, err error) error {
	line := func(offset int64) int { return 1 + bytes.Count(data[:max(offset-1, 0)], []byte("\n")) }
	if e, ok := errors.AsType[*json.SyntaxError](err); ok {
		if bytes.HasPrefix(data[max(e.Offset-1, 0):], []byte("<<<<<<<")) {
			return fmt.Errorf("line %d: unresolved merge conflict", line(e.Offset))
		}
		return fmt.Errorf("line %d: not valid JSON: %w", line(e.Offset), e)
	}
	if e, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if e.Field == "" {
			return fmt.Errorf("not a baseline: want a JSON object, not a JSON %s", e.Value)
		}
		return fmt.Errorf("line %d: unexpected %s in %q", line(e.Offset), e.Value, e.Field[strings.LastIndex(e.Field, ".")+1:])
	}
	return errors.New(strings.TrimPrefix(err.Error(), "json: "))
}
