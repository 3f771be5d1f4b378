// Package sent edits JSON copies of schemas on their way into a request.
package sent

import (
	"encoding/json"
	"log/slog"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func convert[T any](from any) (to T) {
	data, _ := json.Marshal(from)
	_ = json.Unmarshal(data, &to) // want `decodes f.Parameters into InputSchema` `loses f.Parameters when it does not decode`
	return to
}

func asMap(schema any) map[string]any {
	if schema == nil {
		return map[string]any{}
	}
	return convert[map[string]any](schema)
}

// DecodedThenAmended adds to a struct that has already lost the other keywords.
func DecodedThenAmended(f chat.Function) *chat.Custom {
	in := convert[chat.InputSchema](f.Parameters)
	if in.ExtraFields == nil {
		in.ExtraFields = map[string]any{}
	}
	in.ExtraFields["additionalProperties"] = false
	return &chat.Custom{Name: f.Name, InputSchema: in}
}

// DeletedThenDumped logs what is left, which does not tell of what is gone.
func DeletedThenDumped(t *wire.Listing) chat.Request {
	schema := asMap(t.InputSchema)
	delete(schema, "additionalProperties") // want `deletes additionalProperties`
	req := chat.Request{Tools: []chat.Tool{{Function: &chat.Function{Name: t.Name, Parameters: schema}}}}
	if data, err := json.Marshal(req); err == nil {
		slog.Debug("request", "body", string(data))
	}
	return req
}
