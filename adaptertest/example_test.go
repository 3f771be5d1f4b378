package adaptertest_test

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest"
)

type NoteHandle struct {
	Slug, Description string
	InputSchema       json.RawMessage
	Mutates           []string
}

type HostTool struct {
	Description string
	Parameters  json.RawMessage
	Metadata    map[string]string
}

// ToHostTool is the adapter under test. It forgets about Mutates.
func ToHostTool(h *NoteHandle) (*HostTool, []adaptertest.Degradation, error) {
	return &HostTool{
		Description: h.Description,
		Parameters:  h.InputSchema,
		Metadata:    map[string]string{"host.agentprotoSlug": h.Slug},
	}, nil, nil
}

func Example() {
	adapter := adaptertest.Adapter[*NoteHandle, *HostTool, adaptertest.Degradation]{
		Handle: func(d adaptertest.Definition) (*NoteHandle, error) {
			return &NoteHandle{Slug: d.Slug, Description: d.Description, InputSchema: d.InputSchema, Mutates: d.Mutates}, nil
		},
		Project:     ToHostTool,
		InputSchema: func(tool *HostTool) ([]byte, error) { return tool.Parameters, nil },
	}

	// In a test, write adaptertest.Run(t, adapter) instead.
	if err := adaptertest.Check(adapter); err != nil {
		failure, _, _ := strings.Cut(err.Error(), "\n")
		fmt.Println(failure)
	}
	// Output:
	// Fidelity/Effects: mutates is silently lost: the artifact is the same without it (set Adapter.Call if it takes effect in a call); project it, return a Degradation for "mutates", or fail with an error
}
