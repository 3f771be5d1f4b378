package einoadapter_test

import (
	"context"
	"encoding/json"
	"errors"
	"testing"

	"github.com/adaptlint/adaptlint/examples/agentproto"
	"github.com/adaptlint/adaptlint/examples/einoadapter"
	"github.com/adaptlint/adaptlint/examples/internal/testhost"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/schema"
)

// A scriptedModel calls its first tool, and then answers with all that it was told.
type scriptedModel struct{}

func (scriptedModel) Generate(_ context.Context, messages []*schema.Message, opts ...model.Option) (*schema.Message, error) {
	if messages[len(messages)-1].Role == schema.User {
		name := model.GetCommonOptions(nil, opts...).Tools[0].Name
		call := schema.ToolCall{ID: "1", Function: schema.FunctionCall{Name: name, Arguments: `{"id":7}`}}
		return schema.AssistantMessage("", []schema.ToolCall{call}), nil
	}
	var told string
	for _, m := range messages {
		told += "[" + m.Content + "]"
	}
	return schema.AssistantMessage(told, nil), nil
}

func (scriptedModel) Stream(context.Context, []*schema.Message, ...model.Option) (*schema.StreamReader[*schema.Message], error) {
	return nil, errors.ErrUnsupported
}

// ask runs one turn of an agent with a tool and two processors in Eino's runner.
func ask(t *testing.T, r agentproto.HostResolvers, question string) (answer string, err error) {
	t.Helper()
	agent, _, err := einoadapter.BuildEinoAgent(&agentproto.AgentHandle{
		Slug:         "clerk",
		Description:  "Answers questions about invoices.",
		Instructions: "Be brief.",
		Tools:        []*agentproto.ToolHandle{{Slug: "lookup", InputSchema: json.RawMessage(`{"type":"object"}`)}},
	}, r)
	if err != nil {
		t.Fatal(err)
	}
	chain := []*agentproto.ProcessorHandle{{Slug: "redact", Priority: 2}, {Slug: "trim", Priority: 1}}
	agent.Config.Handlers = append(agent.Config.Handlers, einoadapter.MakeEinoProcessor(chain, r))
	agent.Config.Model = scriptedModel{}
	runnable, err := adk.NewChatModelAgent(t.Context(), agent.Config)
	if err != nil {
		t.Fatal(err)
	}

	events := adk.NewRunner(t.Context(), adk.RunnerConfig{Agent: runnable}).Query(t.Context(), question)
	for event, ok := events.Next(); ok; event, ok = events.Next() {
		if event.Err != nil {
			return "", event.Err
		}
		answer = event.Output.MessageOutput.Message.Content
	}
	return answer, nil
}

func TestTurn(t *testing.T) {
	got, err := ask(t, testhost.Echo(), "Is it paid?")
	if want := `[Be brief.][Is it paid? +trim +redact][][{"id":7}]`; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestVeto(t *testing.T) {
	veto := errors.New("off topic")
	r := testhost.Echo()
	r.RunProcessor = func(context.Context, string, string) (string, error) { return "", veto }
	if got, err := ask(t, r, "Write a poem."); !errors.Is(err, veto) {
		t.Errorf("got %q, %v; want %v", got, err, veto)
	}
}
