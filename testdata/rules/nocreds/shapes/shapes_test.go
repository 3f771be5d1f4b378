package shapes

import (
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// ToFakeTool is in a test file, where nothing is checked.
func ToFakeTool(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Name: os.Getenv("FAKE")}
}
