// Package nestedunmarshal reads in the UnmarshalJSON of a field.
package nestedunmarshal

import (
	"encoding/json"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type expanded string

func (e *expanded) UnmarshalJSON(b []byte) error {
	*e = expanded(os.ExpandEnv(string(b))) // want `environment`
	return nil
}

// Decodes reads in a nested field's UnmarshalJSON.
func Decodes(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var c struct{ URL expanded }
	_ = json.Unmarshal([]byte(h.Labels["config"]), &c)
	return &quill.Tool{Endpoint: string(c.URL)}
}
