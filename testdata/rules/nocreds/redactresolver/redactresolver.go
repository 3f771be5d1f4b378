// Package redactresolver calls a redacting resolver.
package redactresolver

import (
	"context"
	"net/http"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Login struct{ User, Password string }

type Credentials struct{ AccessKeyID, SecretAccessKey string }

type Keychain interface {
	Get(ctx context.Context, name string) (string, error)
}

type WideResolvers struct {
	agentproto.HostResolvers
	Secrets        Keychain
	Credentials    func(ctx context.Context) (Credentials, error)
	Login          func() Login
	Setting        func(name string) string
	HasSecret      func(name string) bool
	RedactSecrets  func(text string) string
	Tokenize       func(text string) []string
	EstimateTokens func(text string) int
	AuthorizedCall func(ctx context.Context, slug string, secretNames []string) ([]byte, error)
	Authorize      func(ctx context.Context, slug string) error
	HTTPClient     func(slug string) *http.Client
}

// Redacts has the host take secrets out of a text.
func Redacts(h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	return &quill.Tool{Description: r.RedactSecrets(h.Description)}
}
