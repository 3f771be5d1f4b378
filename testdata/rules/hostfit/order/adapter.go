package order

type ToolHandle struct{ Slug string }

type Tool struct {
	Name  string
	Input any
}

func ToHostTools(handles map[string]*ToolHandle) []*Tool {
	tools := make([]*Tool, 0, len(handles))
	for _, h := range handles {
		tools = append(tools, &Tool{Name: h.Slug}) // want `ToHostTools lists the tools in the order of a map`
	}
	return tools
}
