// Package afterwards has bridges that go on to use code that cannot be followed.
package afterwards

import (
	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

func Sends(t *wire.Listing, send func(chat.Request) error) error {
	return send(chat.Request{Tools: []chat.Tool{{Function: &chat.Function{Name: t.Name, Parameters: t.InputSchema}}}})
}

// Validates is no better for giving the whole schema to someone else.
func Validates(t *wire.Listing, validate func(any) error) (chat.Function, error) { // want `drops required`
	return chat.Function{Name: t.Name, Parameters: map[string]any{"properties": t.InputSchema["properties"]}}, validate(t.InputSchema)
}

// unproven: LeftToCaller
func LeftToCaller(t *wire.Listing, convert func(map[string]any) map[string]any) chat.Function {
	return chat.Function{Name: t.Name, Parameters: convert(t.InputSchema)}
}

type Call struct{ Request *chat.Request }

// StoredInWhatGotOut fills a request that the caller can see already.
func StoredInWhatGotOut(t *wire.Listing, call *Call) {
	call.Request = new(chat.Request)
	call.Request.Tools = []chat.Tool{{Function: &chat.Function{Name: t.Name, Parameters: t.InputSchema}}}
}
