package fidelity

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// ReadTools returns a sample for each of the user's tools in a file, and apart from
// those the entries that are no valid definitions. It fails if none is.
func (c *Cache) ReadTools(name string) (samples []Sample, invalid []tooljson.Entry, err error) {
	entries, err := readList(name)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err // which does not repeat the name
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	for i, entry := range entries {
		if entry.Err == nil {
			entry.Tool, entry.Err = c.inJSONSchema(entry.Tool)
		}
		if entry.Err != nil {
			entry.Name = cmp.Or(entry.Name, fmt.Sprintf("number %d", i+1))
			invalid = append(invalid, entry)
			continue
		}
		samples = append(samples, Sample{Name: "tool " + entry.Name, Group: Own, Tool: entry.Tool})
	}
	if len(samples) == 0 {
		return nil, nil, fmt.Errorf("%s: no tool in it is a valid definition; as for the first, %s, %w", name, invalid[0].Name, invalid[0].Err)
	}
	return samples, invalid, nil
}

func readList(name string) ([]tooljson.Entry, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return tooljson.ReadList(file)
}

// inJSONSchema returns the tool with its schemas translated from Google's dialect, if
// they are in that, or says why it is no valid definition.
func (c *Cache) inJSONSchema(tool tooljson.Tool) (tooljson.Tool, error) {
	for _, text := range []*json.RawMessage{&tool.InputSchema, &tool.OutputSchema} {
		if err := c.source(*text).problem(); err != nil {
			return tool, fmt.Errorf("it has %w", err)
		}
		if HasUpperCaseTypes(*text) {
			schema := tooljson.Decode(*text)
			fromOpenAPI(schema)
			*text = json.RawMessage(tooljson.Format(schema))
		}
	}
	root, isObject := c.source(tool.InputSchema).root.(tooljson.Object)
	if !isObject || root["type"] != nil && !tooljson.HasType(root, "object") {
		return tool, errors.New("its arguments are no object")
	}
	return tool, nil
}
