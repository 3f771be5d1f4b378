package matcher // want package:"IDs"

// This package registers plug-ins as a matcher with a builder.

import (
	"context"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"strings"
)

type Caps struct{ Detection bool }

type Runner interface {
	Execute(ctx context.Context, req Request) error
}

type Request struct {
	Action, Path string
	Seconds      int
}

type Definition struct{ id string }

func DefineAdapter(id string, match func(any) bool, build func(any) Runner, caps Caps, actions ...string) *Definition {
	return &Definition{id}
}

func isText(v any) bool {
	_, ok := v.(string)
	return ok
}

func looksChoosy(v any) bool {
	if _, ok := v.(string); ok {
		return true
	}
	return !false
}

var (
	Text  = DefineAdapter("text", isText, nil, Caps{})
	Other = DefineAdapter("other", looksChoosy, nil, Caps{}) // want `Other registers "other" with a matcher that is true`
	Again = DefineAdapter("text", isText, nil, Caps{})       // want `"text" is registered twice`

	_ = DefineAdapter("trailing-", isText, nil, Caps{}) // want `not lower-case kebab-case`
	//adaptlint:ignore registry it is the fallback, and comes last
	_ = DefineAdapter("fallback", looksChoosy, nil, Caps{})

	_ = DefineAdapter("by-value", isText, func(any) Runner { return table{} }, Caps{Detection: true}) // want `table has no method Detect`
	_ = DefineAdapter("by-pointer", isText, func(any) Runner { return &table{} }, Caps{Detection: true}, "list", "show")
	_ = DefineAdapter("overlisted", isText, func(any) Runner { return &table{} }, Caps{}, "list", "show", "edit") // want `lists "edit"`
	_ = DefineAdapter("delegating", isText, func(v any) Runner { return delegating{v.(Runner)} }, Caps{}, "list", "edit")
	_ = DefineAdapter("prefixed", isText, func(any) Runner { return prefixed{} }, Caps{}, "list", "git-log")

	_ = DefineAdapter("script", isText, func(any) Runner { return script{} }, Caps{})
	_ = DefineAdapter("confined", isText, func(any) Runner { return confined{} }, Caps{})
)

type table struct{}

var handlers = map[string]func() error{
	"list": func() error { return nil },
	"show": func() error { return nil },
}

func (table) Execute(_ context.Context, req Request) error {
	if handle, ok := handlers[req.Action]; ok {
		return handle()
	}
	return fmt.Errorf("unknown action %q", req.Action)
}

func (*table) Detect() {}

type delegating struct{ next Runner }

func (d delegating) Execute(ctx context.Context, req Request) error {
	if req.Action == "list" {
		return nil
	}
	return d.next.Execute(ctx, req)
}

type prefixed struct{}

func (prefixed) Execute(_ context.Context, req Request) error {
	switch {
	case req.Action == "list", strings.HasPrefix(req.Action, "git-"):
		return nil
	}
	return os.ErrInvalid
}

type script struct{}

func (script) Execute(ctx context.Context, req Request) error {
	if err := shell(ctx, fmt.Sprintf("sleep %d", req.Seconds)); err != nil {
		return err
	}
	return exec.CommandContext(ctx, "sh", "-c", fmt.Sprintf("ls %s", req.Path)).Run() // want `gives a shell a command`
}

func (script) List(path string) error { return exec.Command("ls", "--", path).Run() }

func shell(ctx context.Context, line string) error {
	return exec.CommandContext(ctx, "sh", "-c", line).Run()
}

//adaptlint:allow filesystem,environment
type confined struct{}

func (confined) Execute(_ context.Context, req Request) error {
	_, err := os.ReadFile(os.Getenv("ROOT") + req.Path)
	return err
}

func (confined) Ping() {
	http.Get("http://localhost") // want `whose Ping uses the network via .*; confined allows only filesystem,environment`
}
