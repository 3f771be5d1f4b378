// Package posted has bridges that encode the finished tool, hand the text to code that
// cannot be followed, and act on its answer.
package posted

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"example.com/rules/constraints/bridges/sdk/chat"
	"example.com/rules/constraints/bridges/sdk/wire"
)

type Doer interface {
	Do(*http.Request) (*http.Response, error)
}

type Transport interface {
	Post(body []byte) (status int, err error)
	Stream(body io.Reader) (status int, err error)
}

var errRefused = errors.New("refused")

func Posts(tools []*wire.Listing, transport Transport) error {
	var request chat.Request
	for _, t := range tools {
		request.Tools = append(request.Tools, chat.Tool{Function: &chat.Function{Name: t.Name, Parameters: t.InputSchema}})
	}
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	if status, err := transport.Post(body); err != nil || status != http.StatusOK {
		return errRefused
	}
	return nil
}

func Streams(t *wire.Listing, transport Transport) error {
	var body bytes.Buffer
	if err := json.NewEncoder(&body).Encode(chat.Function{Name: t.Name, Parameters: t.InputSchema}); err != nil {
		return err
	}
	if status, err := transport.Stream(&body); err != nil || status != http.StatusOK {
		return errRefused
	}
	return nil
}

func Requests(t *wire.Listing, client Doer) error {
	body, err := json.Marshal(map[string]any{"name": t.Name, "description": t.Description, "input_schema": t.InputSchema})
	if err != nil {
		return err
	}
	request, err := http.NewRequest(http.MethodPost, "/tools", bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	if response.StatusCode != http.StatusOK {
		return errRefused
	}
	return response.Body.Close()
}

func Fits(t *wire.Listing, countTokens func(string) int) bool {
	text, err := json.Marshal(chat.Function{Name: t.Name, Parameters: t.InputSchema})
	return err == nil && countTokens(string(text)) < 1000
}

// AsksFirst encodes only the schema, and lets the answer decide what the tool gets.
//
// unproven: AsksFirst
func AsksFirst(t *wire.Listing, accepts func([]byte) bool) (chat.Function, error) {
	text, err := json.Marshal(t.InputSchema)
	if err != nil {
		return chat.Function{}, err
	}
	schema := t.InputSchema
	if !accepts(text) {
		schema = map[string]any{"type": "object"}
	}
	return chat.Function{Name: t.Name, Parameters: schema}, nil
}

// The answer to a finished tool may still become its schema.
//
// unproven: RewritesText
func RewritesText(t *wire.Listing, rewrite func([]byte) map[string]any) chat.Function {
	f := chat.Function{Name: t.Name, Parameters: t.InputSchema}
	text, _ := json.Marshal(f)
	f.Parameters = rewrite(text)
	return f
}

// unproven: RewritesTool
func RewritesTool(t *wire.Listing, rewrite func(chat.Function) map[string]any) chat.Function {
	f := chat.Function{Name: t.Name, Parameters: t.InputSchema}
	f.Parameters = rewrite(f)
	return f
}
