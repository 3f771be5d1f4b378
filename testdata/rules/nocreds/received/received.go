// Package received is handed secrets, and things that only sound like them.
package received

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Secret string

type Login struct{ User, Password string }

type Credentials struct{ AccessKeyID, SecretAccessKey string }

type Config struct {
	Login         Login
	Creds         *Credentials
	WebhookSecret Secret
	PrivateKeyPEM []byte
	APIKeys       map[string]string
	Token         string
	Passphrase    string

	APIKeyHeader, SecretName, APIKeyEnv, TokenEndpoint, AuthMode string
	IdempotencyKey, CacheKey, SortKey, PublicKey, Author         string
	NextToken, ContinuationToken, StopToken, EOSToken            string
	StopTokens                                                   []string
	TokenBudget                                                  int
}

// Nested reads one level down.
func Nested(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) *quill.Tool {
	return &quill.Tool{Endpoint: c.Login.User + ":" + c.Login.Password} // want `Password`
}

// UserOnly leaves the password alone.
func UserOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) *quill.Tool {
	return &quill.Tool{Endpoint: c.Login.User}
}

// Kinds reads secrets of several types.
func Kinds(h *agentproto.ToolHandle, r agentproto.HostResolvers, c *Config) *quill.Tool {
	t := &quill.Tool{Metadata: map[string]any{}}
	t.Metadata["a"] = string(c.WebhookSecret) // want `WebhookSecret`
	t.Metadata["b"] = c.PrivateKeyPEM         // want `PrivateKeyPEM`
	t.Metadata["c"] = c.APIKeys[h.Slug]       // want `APIKeys`
	t.Metadata["d"] = c.Creds.SecretAccessKey // want `SecretAccessKey`
	t.Metadata["e"] = c.Token                 // want `Token`
	t.Metadata["f"] = c.Passphrase            // want `Passphrase`
	return t
}

// About reads names that say something about a secret, or about none.
func About(h *agentproto.ToolHandle, r agentproto.HostResolvers, c *Config) *quill.Tool {
	return &quill.Tool{Input: c.TokenBudget, Output: c.StopTokens, Tags: []string{
		c.APIKeyHeader,
		c.SecretName,
		c.APIKeyEnv,
		c.TokenEndpoint,
		c.AuthMode,
		c.IdempotencyKey, c.CacheKey, c.SortKey, c.PublicKey, c.Author,
		c.NextToken, c.ContinuationToken,
		c.StopToken, c.EOSToken,
	}}
}

// Checked only tests the secret, which is still a read.
func Checked(h *agentproto.ToolHandle, r agentproto.HostResolvers, c Config) *quill.Tool {
	return &quill.Tool{Confirm: c.Token == ""} // want `Token`
}

func (c *Config) signature(body string) []byte {
	mac := hmac.New(sha256.New, []byte(c.WebhookSecret)) // want `WebhookSecret`
	mac.Write([]byte(body))
	return mac.Sum(nil)
}

// Signs reads in a method that runs later.
func Signs(h *agentproto.ToolHandle, r agentproto.HostResolvers, c *Config) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		return c.signature(h.Slug), nil
	}}
}

type Factory struct {
	resolvers agentproto.HostResolvers
	apiKey    string
	baseURL   string
}

// Keyed reads a field of its receiver.
func (f *Factory) Keyed(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Endpoint: f.baseURL + "?key=" + f.apiKey} // want `apiKey`
}

// Plain has the same receiver.
func (f *Factory) Plain(h *agentproto.ToolHandle) *quill.Tool {
	return &quill.Tool{Endpoint: f.baseURL}
}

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

// Store asks a store among its resolvers.
func Store(ctx context.Context, h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	v, _ := r.Secrets.Get(ctx, h.Requires.Secrets[0]) // want `Secrets`
	return &quill.Tool{Endpoint: v}
}

// Bundle gets a struct of credentials.
func Bundle(ctx context.Context, h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	c, _ := r.Credentials(ctx) // want `Credentials`
	return &quill.Tool{Input: c}
}

// Result reads a secret out of what a resolver returned.
func Result(h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	login := r.Login()
	return &quill.Tool{Endpoint: login.Password} // want `Password`
}

// ByName asks a general resolver for a secret.
func ByName(h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	region := r.Setting("region")
	return &quill.Tool{Endpoint: region + r.Setting("OPENAI_API_KEY")} // want `Setting`
}

// Aliased calls a resolver through a variable.
func Aliased(ctx context.Context, h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	get := r.Secrets.Get
	v, _ := get(ctx, "github") // want `Secrets`
	return &quill.Tool{Endpoint: v}
}

// Delegates leaves the secrets with the host.
func Delegates(h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	return &quill.Tool{
		Confirm: r.HasSecret("api_key"),
		Tags:    r.Tokenize(h.Name),
		Input:   r.EstimateTokens(h.Description),
		Run: func(ctx context.Context, in map[string]any) (any, error) {
			if err := r.Authorize(ctx, h.Slug); err != nil {
				return nil, err
			}
			return r.AuthorizedCall(ctx, h.Slug, h.Requires.Secrets)
		},
	}
}

// HostClient sends a request with the host's client.
func HostClient(h *agentproto.ToolHandle, r WideResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		req, err := http.NewRequestWithContext(ctx, http.MethodPost, h.Labels["url"], nil)
		if err != nil {
			return nil, err
		}
		req.Header.Set("Content-Type", "application/json")
		resp, err := r.HTTPClient(h.Slug).Do(req)
		if err != nil {
			return nil, err
		}
		defer resp.Body.Close()
		return io.ReadAll(resp.Body)
	}}
}

func label(secret string) string { return "needs:" + secret }

// Names passes the handle's names of secrets through a helper.
func Names(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{}
	for _, secret := range h.Requires.Secrets {
		t.Tags = append(t.Tags, label(secret))
	}
	return t
}

type lexeme struct{ token string }

// Lexes has tokens of its own making.
func Lexes(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var words []lexeme
	for token := range strings.FieldsSeq(h.Description) {
		words = append(words, lexeme{token})
	}
	return &quill.Tool{Name: words[0].token}
}

// Describes mentions secrets in a schema and in a list of things to hide.
func Describes(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	hidden := map[string]bool{"password": true, "authorization": true, "api_key": true}
	p := &quill.Param{Fields: map[string]*quill.Param{"password": {Format: "password"}}}
	return &quill.Tool{Input: p, Confirm: hidden[h.Name] || h.InputSchema.Properties["api_key"] != nil}
}

type settings struct{ apiKey, model string }

// Option configures an adapter.
type Option func(*settings)

// WithAPIKey supplies a key.
func WithAPIKey(key string) Option { return func(s *settings) { s.apiKey = key } }

// Optioned reads a key that the caller's options may have set.
func Optioned(h *agentproto.ToolHandle, r agentproto.HostResolvers, opts ...Option) *quill.Tool {
	var s settings
	for _, opt := range opts {
		opt(&s)
	}
	return &quill.Tool{Endpoint: s.model + s.apiKey} // want `apiKey`
}

type sessionKey struct{}

type session struct{ UserID, AccessToken string }

// FromContext takes a token out of the call's context.
func FromContext(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		s, _ := ctx.Value(sessionKey{}).(*session)
		in["user"] = s.UserID
		in["as"] = s.AccessToken // want `AccessToken`
		return r.RunTool(ctx, h.Slug, in)
	}}
}

// FromJSON decodes a secret.
func FromJSON(h *agentproto.ToolHandle, r agentproto.HostResolvers, raw []byte) *quill.Tool {
	var c struct {
		Region       string `json:"region"`
		ClientSecret string `json:"client_secret"`
	}
	_ = json.Unmarshal(raw, &c)
	return &quill.Tool{Endpoint: c.Region + c.ClientSecret} // want `ClientSecret`
}
