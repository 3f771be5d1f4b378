package mcpadapter_test

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/adaptertest"
	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"github.com/adaptlint/adaptlint/examples/mcpadapter"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func TestConformance(t *testing.T) {
	adaptertest.Run(t, adaptertest.Adapter[*agentproto.ToolHandle, *mcpadapter.Tool, agentproto.Degradation]{
		Handle: testhost.NewTool,
		Project: func(h *agentproto.ToolHandle) (*mcpadapter.Tool, []agentproto.Degradation, error) {
			tool, degradations, err := mcpadapter.ToMCPTool(h, testhost.Echo(), mcpadapter.Options{})
			if err == nil {
				newServer(tool) // the kit reports a panic
			}
			return tool, degradations, err
		},
		InputSchema:  func(tool *mcpadapter.Tool) ([]byte, error) { return json.Marshal(tool.Tool.InputSchema) },
		OutputSchema: func(tool *mcpadapter.Tool) ([]byte, error) { return json.Marshal(tool.Tool.OutputSchema) },
		Call: func(ctx context.Context, tool *mcpadapter.Tool, input json.RawMessage) ([]byte, error) {
			_, output, err := tool.Handler(ctx, nil, input)
			if err != nil {
				return nil, err
			}
			return json.Marshal(output)
		},
		Overridable: []adaptertest.Field{adaptertest.Name, adaptertest.Description},
		Override: func(h *agentproto.ToolHandle, host adaptertest.Definition) (*mcpadapter.Tool, []string, error) {
			var warnings []string
			r := agentproto.HostResolvers{Warn: func(message string) { warnings = append(warnings, message) }}
			tool, _, err := mcpadapter.ToMCPTool(h, r, mcpadapter.Options{Name: host.Name, Description: host.Description})
			return tool, warnings, err
		},
	})
}

func newServer(tool *mcpadapter.Tool) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "server"}, nil)
	mcp.AddTool(server, tool.Tool, tool.Handler)
	return server
}

func TestRefusesWhatTheSDKCannotServe(t *testing.T) {
	refuses := func(h agentproto.ToolHandle, want string) {
		t.Helper()
		if _, _, err := mcpadapter.ToMCPTool(&h, testhost.Echo(), mcpadapter.Options{}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q with %s and %s: got %v, want an error about the %s", h.Slug, h.InputSchema, h.OutputSchema, err, want)
		}
	}
	with := func(property string) json.RawMessage {
		return json.RawMessage(`{"type":"object","properties":{"a":` + property + `}}`)
	}
	plain := with(`{"type":"string"}`)
	for _, slug := range []string{"", "acme/find", "2nd look", "fällig", strings.Repeat("x", 129)} {
		refuses(agentproto.ToolHandle{Slug: slug, InputSchema: plain}, "slug")
	}
	for _, schema := range []json.RawMessage{
		with(`{"type":"string","pattern":"^(?!admin)"}`),
		with(`{"type":"string","default":null}`),
		with(`{"$ref":"#/$defs/missing"}`),
		with(`null`),
		json.RawMessage(`null`),
		json.RawMessage(`{`),
	} {
		refuses(agentproto.ToolHandle{Slug: "t", InputSchema: schema}, "input schema")
		refuses(agentproto.ToolHandle{Slug: "t", InputSchema: plain, OutputSchema: schema}, "output schema")
	}
	refuses(agentproto.ToolHandle{Slug: "t", InputSchema: with(`{"type":"array","x-mcp-header":"A"}`)}, "input schema")
}

// serve projects the handle and returns a client of a server that has it.
func serve(t *testing.T, h *agentproto.ToolHandle) *mcp.ClientSession {
	t.Helper()
	tool, _, err := mcpadapter.ToMCPTool(h, testhost.Echo(), mcpadapter.Options{})
	if err != nil {
		t.Fatal(err)
	}
	serverEnd, clientEnd := mcp.NewInMemoryTransports()
	if _, err := newServer(tool).Connect(t.Context(), serverEnd, nil); err != nil {
		t.Fatal(err)
	}
	client, err := mcp.NewClient(&mcp.Implementation{Name: "client"}, nil).Connect(t.Context(), clientEnd, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := client.Close(); err != nil {
			t.Error(err)
		}
	})
	return client
}

func repeatTool(approval agentproto.Approval) *agentproto.ToolHandle {
	return &agentproto.ToolHandle{
		Slug:        "repeat",
		InputSchema: json.RawMessage(`{"type":"object","properties":{"word":{"type":"string","maxLength":5}}}`),
		Approval:    approval,
	}
}

func TestClientSeesSlug(t *testing.T) {
	list, err := serve(t, repeatTool(agentproto.Auto)).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(list.Tools) != 1 {
		t.Fatalf("got %d tools, want 1", len(list.Tools))
	}
	if got := list.Tools[0].Meta[mcpadapter.SlugKey]; got != "repeat" {
		t.Errorf("got the slug %v, want repeat", got)
	}
}

func TestClientCalls(t *testing.T) {
	for _, test := range []struct {
		name     string
		approval agentproto.Approval
		word     string
		want     string // the output, or nothing for an error
	}{
		{"valid", agentproto.Auto, "hello", `{"word":"hello"}`},
		{"against the schema", agentproto.Auto, "too long", ""},
		{"not approved", agentproto.Always, "hello", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			params := &mcp.CallToolParams{Name: "repeat", Arguments: map[string]string{"word": test.word}}
			result, err := serve(t, repeatTool(test.approval)).CallTool(t.Context(), params)
			if err != nil {
				t.Fatal(err)
			}
			text := result.Content[0].(*mcp.TextContent).Text
			if result.IsError != (test.want == "") || !result.IsError && text != test.want {
				t.Errorf("got %s (error: %t), want %q", text, result.IsError, test.want)
			}
		})
	}
}
