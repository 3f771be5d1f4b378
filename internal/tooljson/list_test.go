package tooljson

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"
)

const schema = `{"type":"object","properties":{"q":{"type":"string"}}}`

func inUTF16(text string) string {
	encoded := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = append(encoded, byte(unit), byte(unit>>8))
	}
	return string(encoded)
}

func TestReadListTakesEveryShape(t *testing.T) {
	tool := func(key string) string { return `{"name":"find","description":"Fïnds.","` + key + `":` + schema + `}` }
	mcp := tool("inputSchema")
	for name, text := range map[string]string{
		"a result":         `{"tools":[` + mcp + `],"nextCursor":"x"}`,
		"a JSON-RPC reply": `{"jsonrpc":"2.0","id":1,"result":{"tools":[` + mcp + `]}}`,
		"a transcript":     `{"jsonrpc":"2.0","id":0,"result":{"serverInfo":{"name":"s"}}}` + "\n" + `{"id":1,"result":{"tools":[` + mcp + `]}}`,
		"a bare list":      `[` + mcp + `]`,
		"one tool":         mcp,
		"OpenAI's chat":    `{"model":"m","tools":[{"type":"function","function":` + tool("parameters") + `}]}`,
		"OpenAI's flat":    `[` + tool("parameters") + `]`,
		"Anthropic's":      `[` + tool("input_schema") + `]`,
		"Gemini's":         `{"tools":[{"functionDeclarations":[` + tool("parametersJsonSchema") + `]}]}`,
		"Bedrock's":        `{"toolConfig":{"tools":[{"toolSpec":{"name":"find","description":"Fïnds.","inputSchema":{"json":` + schema + `}}}]}}`,
		"a mark and CRLF":  "\ufeff[\r\n" + mcp + "\r\n]\r\n",
		"UTF-16":           inUTF16(`[` + mcp + `]`),
	} {
		entries, err := ReadList(strings.NewReader(text))
		if err != nil || len(entries) != 1 {
			t.Errorf("%s: got %v, %v", name, entries, err)
		} else if e := entries[0]; e.Err != nil || e.Name != "find" || e.Description != "Fïnds." || string(e.InputSchema) != schema {
			t.Errorf("%s: got %+v", name, e)
		}
	}
}

func TestReadListNamesWhatIsNoTool(t *testing.T) {
	entries, err := ReadList(strings.NewReader(`[3, {"description":"x"}, {"name":"a","description":[]}, {"name":"b"}]`))
	var got []error
	for _, e := range entries {
		got = append(got, e.Err)
	}
	if want := "[it is no JSON object it has no name its description is no string <nil>]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
}

func TestReadListRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "holds no tools",
		`{"tools":[]}`:                      "holds no tools",
		`{"name":"a package"}`:              "holds no tools",
		"[\n{\"name\":}]":                   "line 2",
		`[{"name":"cut short"`:              "unexpected EOF",
		`{"error":{"message":"no method"}}`: "a reply with an error: no method",
		strings.Repeat("[", MaxDepth+2) + strings.Repeat("]", MaxDepth+2): "more than 100 levels",
		strings.Repeat("[", 20000):                                        "more than 100 levels",
		strings.Repeat(" ", MaxBytes+1):                                   "larger than 16 MiB",
	} {
		if _, err := ReadList(strings.NewReader(text)); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
