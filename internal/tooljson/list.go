package tooljson

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// The limits on a list of tools.
const (
	MaxBytes = 16 << 20
	MaxDepth = 100 // of objects and arrays
)

// An Entry is one member of a list of tools.
type Entry struct {
	Tool
	Err error // why it is no definition of a tool
}

// The keys under which providers keep the parts of a list and of a tool.
var (
	envelopeKeys = []string{"result", "toolConfig", "tools", "functions", "functionDeclarations", "function_declarations", "function", "toolSpec"}
	inputKeys    = []string{"inputSchema", "input_schema", "parametersJsonSchema", "parameters_json_schema", "parameters"}
	outputKeys   = []string{"outputSchema", "output_schema", "responseJsonSchema", "response_json_schema", "response"}
)

// ReadList reads tools as people have them: an MCP tools/list result, with or
// without its JSON-RPC envelope; a request to a provider; a bare list; one tool;
// or several of those in a row. The text is UTF-8, or UTF-16 with a byte order mark.
func ReadList(r io.Reader) ([]Entry, error) {
	raw, err := io.ReadAll(io.LimitReader(r, MaxBytes+1))
	if err != nil {
		return nil, err
	}
	if len(raw) > MaxBytes {
		return nil, fmt.Errorf("it is larger than %d MiB", MaxBytes>>20)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	if err != nil {
		return nil, err
	}
	if isTooDeep(text) {
		return nil, fmt.Errorf("it is nested more than %d levels deep", MaxDepth)
	}

	var entries []Entry
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	for {
		var value any
		if err := decoder.Decode(&value); err == io.EOF {
			break
		} else if err != nil {
			return nil, syntaxError(text, err)
		}
		if message, failed := Lookup(value, []string{"error", "message"}); failed {
			return nil, fmt.Errorf("it is a reply with an error: %v", message)
		}
		entries = appendEntries(entries, value, false)
	}
	if len(entries) == 0 {
		return nil, errors.New("it holds no tools; give a tools/list result, or a provider's list of tools")
	}
	return entries, nil
}

func syntaxError(text []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
		return fmt.Errorf("it cannot be read as JSON: line %d: %w", line, err)
	}
	return fmt.Errorf("it cannot be read as JSON: %w", err)
}

// isTooDeep stops at the first syntax error, which is for the decoder to report.
func isTooDeep(text []byte) bool {
	tokens := json.NewDecoder(bytes.NewReader(text))
	tokens.UseNumber()
	for depth := 0; depth <= MaxDepth; {
		switch token, err := tokens.Token(); {
		case err != nil:
			return false
		case token == json.Delim('{'), token == json.Delim('['):
			depth++
		case token == json.Delim('}'), token == json.Delim(']'):
			depth--
		}
	}
	return true
}

// appendEntries adds the tools in value. If it is listed, it was meant to be a
// tool, and so is an entry even if it is none.
func appendEntries(entries []Entry, value any, listed bool) []Entry {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			entries = appendEntries(entries, item, true)
		}
		return entries
	}
	object, _ := value.(Object)
	if firstOf(object, inputKeys) == nil {
		if inner := firstOf(object, envelopeKeys); inner != nil {
			return appendEntries(entries, inner, listed)
		}
		if !listed {
			return entries
		}
	}
	return append(entries, entryOf(object))
}

func entryOf(object Object) (e Entry) {
	e.Name, _ = object["name"].(string)
	e.Strict, _ = object["strict"].(bool)
	description, isText := object["description"].(string)
	e.Description = description
	e.InputSchema, e.OutputSchema = schemaOf(object, inputKeys), schemaOf(object, outputKeys)
	switch {
	case object == nil:
		e.Err = errors.New("it is no JSON object")
	case e.Name == "":
		e.Err = errors.New("it has no name")
	case !isText && object["description"] != nil:
		e.Err = errors.New("its description is no string")
	}
	return e
}

func schemaOf(tool Object, keys []string) json.RawMessage {
	schema := firstOf(tool, keys)
	if schema == nil {
		return nil
	}
	if document, ok := schema.(Object); ok && len(document) == 1 && document["json"] != nil {
		schema = document["json"] // as Bedrock wraps it
	}
	return json.RawMessage(Format(schema))
}

// firstOf returns the value under the first of the keys that has one, other than null.
func firstOf(object Object, keys []string) any {
	for _, key := range keys {
		if value := object[key]; value != nil {
			return value
		}
	}
	return nil
}
