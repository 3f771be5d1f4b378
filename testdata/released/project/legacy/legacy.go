package legacy

import "example.com/released/mcp"

func ToOldTool(h *mcp.ToolHandle) *mcp.Tool {
	h.Name = ""
	return new(mcp.Tool)
}
