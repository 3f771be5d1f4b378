package secrets_test

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const service = `import ("os"; "strings")
var _, _ = os.Getenv, strings.ToUpper
type Factory struct { res Resolvers; read, unread string }
func (f *Factory) Tool(h *ToolHandle) *Tool { return &Tool{Name: f.read} }
func env(name string) string { return os.Getenv(name) }
func set(p *string, v string) { *p = v }
`

// An option that only stores a key has not read it.
func TestOptions(t *testing.T) {
	const source = `import "os"
type options struct{ title, other string }
type Option func(*options)
func WithTitle(s string) Option { return func(o *options) { o.title = s } }
func WithOther(s string) Option { return func(o *options) { o.other = s } }
func ToHostTool(h *ToolHandle, all ...Option) *Tool {
	var o options
	for _, apply := range all { apply(&o) }
	return &Tool{Name: o.title}
}
func Wire() { ToHostTool(nil, WithTitle(os.Getenv("ACME_TOKEN")), WithOther(os.Getenv("OTHER_API_KEY"))) }`
	if got, want := leaksIn(t, source), []string{"$ACME_TOKEN"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func leaksIn(t *testing.T, source string) (secrets []string) {
	for _, input := range tracetest.Load(t, source+tracetest.Prelude).Subjects[0].Inputs {
		for _, leak := range input.Leaks {
			secrets = append(secrets, leak.Secret)
		}
	}
	return secrets
}

// TestLeaks runs each case as the body of a constructor, whose result is f.
func TestLeaks(t *testing.T) {
	for statements, want := range map[string][]string{
		`f.read = env("REGION")`:                                         nil,
		`f.read = env("API_KEY")`:                                        {"$API_KEY"},
		`f.read, f.unread = env("REGION"), env("API_KEY")`:               nil,
		`f.read = "k=" + strings.ToUpper(env("API_KEY"))`:                {"$API_KEY"},
		`set(&f.read, env("API_KEY"))`:                                   {"$API_KEY"},
		`set(&f.read, "eu"); set(&f.unread, env("API_KEY"))`:             nil,
		`m := map[string]string{"a": env("API_KEY")}; f.read = m["a"]`:   {"$API_KEY"},
		`m := map[string]string{"a": env("API_KEY")}; f.read = m["b"]`:   nil,
		`c := make(chan string, 1); c <- env("API_KEY"); f.read = <-c`:   {"$API_KEY"},
		`get := func() string { return env("API_KEY") }; f.read = get()`: {"$API_KEY"},
		`if env("API_KEY") != "" { f.read = "on" }`:                      nil,
	} {
		got := leaksIn(t, service+"func New() (f *Factory) { f = new(Factory)\n"+statements+"\nreturn }")
		if !slices.Equal(got, want) {
			t.Errorf("%s\n got %q\nwant %q", statements, got, want)
		}
	}
}
