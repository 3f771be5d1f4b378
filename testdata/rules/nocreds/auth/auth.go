// Package auth authenticates, opens credential files and receives secrets.
package auth

import (
	"context"
	"crypto/tls"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// BasicAuth signs a request.
func BasicAuth(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	req, _ := http.NewRequest("GET", h.Name, nil)
	req.SetBasicAuth("u", "p") // want `(?i)basic`
	return &quill.Tool{Name: h.Slug}
}

// UserAgent is the harmless counterpart of BasicAuth.
func UserAgent(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	req, _ := http.NewRequest("GET", h.Name, nil)
	req.Header.Set("User-Agent", "p")
	return &quill.Tool{Name: h.Slug}
}

// SetsHeader sets a lower-case header.
func SetsHeader(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	hdr.Set("authorization", h.Name) // want `(?i)authorization`
	return &quill.Tool{Name: h.Slug}
}

// DeletesHeader is the harmless counterpart of SetsHeader.
func DeletesHeader(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	hdr.Del("authorization")
	return &quill.Tool{Name: h.Slug}
}

// ReadsHeader indexes the header map.
func ReadsHeader(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	return &quill.Tool{Tags: hdr["X-Api-Key"]} // want `(?i)x-api-key`
}

// ReadsAccept is the harmless counterpart of ReadsHeader.
func ReadsAccept(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	return &quill.Tool{Tags: hdr["Accept"]}
}

// HeaderLiteral builds headers in a literal.
func HeaderLiteral(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: http.Header{"Authorization": {h.Name}}} // want `Authorization`
}

// PlainHeaderLiteral is the harmless counterpart of HeaderLiteral.
func PlainHeaderLiteral(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: http.Header{"Accept": {h.Name}}}
}

// Redacts blanks a header out.
func Redacts(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	c := hdr.Clone()
	c.Set("Authorization", "[REDACTED]")
	for _, k := range []string{"Cookie", "X-Api-Key"} {
		c.Del(k)
	}
	return &quill.Tool{Input: c}
}

// HeaderLoop forwards listed headers.
func HeaderLoop(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	for _, k := range []string{"X-Trace", "Authorization"} {
		t.Tags = append(t.Tags, hdr.Get(k)) // want `Authorization`
	}
	return t
}

// TraceHeaderLoop is the harmless counterpart of HeaderLoop.
func TraceHeaderLoop(h *agentproto.ToolHandle, r agentproto.HostResolvers, hdr http.Header) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	for _, k := range []string{"X-Trace", "X-Span"} {
		t.Tags = append(t.Tags, hdr.Get(k))
	}
	return t
}

// Cookie adds a cookie.
func Cookie(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	req.AddCookie(&http.Cookie{Name: "id"}) // want `(?i)cookie`
	return &quill.Tool{Name: h.Slug}
}

// ClientCertificate loads a key pair.
func ClientCertificate(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c, _ := tls.LoadX509KeyPair("c.pem", "k.pem") // want `LoadX509KeyPair`
	return &quill.Tool{Input: c}
}

// CredentialFile opens a joined path.
func CredentialFile(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	b, _ := os.ReadFile(filepath.Join(home, ".aws", "credentials")) // want `credentials`
	return &quill.Tool{Input: b}
}

// ConfigFile is the harmless counterpart of CredentialFile.
func ConfigFile(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	b, _ := os.ReadFile(filepath.Join(home, ".aws", "notes.txt"))
	return &quill.Tool{Input: b}
}

// PrivateKeyFile opens a concatenated path.
func PrivateKeyFile(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	b, _ := os.ReadFile(home + "/.ssh/id_rsa") // want `ssh`
	return &quill.Tool{Input: b}
}

// PublicKeyFile is the harmless counterpart of PrivateKeyFile.
func PublicKeyFile(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	b, _ := os.ReadFile(home + "/.ssh/id_rsa.pub")
	return &quill.Tool{Input: b}
}

// MountedSecret opens a formatted path.
func MountedSecret(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := os.ReadFile(fmt.Sprintf("/run/secrets/%s", h.Slug)) // want `secrets`
	return &quill.Tool{Input: b}
}

type Options struct {
	BearerToken, PageToken, ProgressToken, Tokenizer, PasswordHint, TokenURL string
	ClientSecret                                                             []byte
	APIKey                                                                   *string
	MaxTokens, TokenCount                                                    int
	HasPassword                                                              bool
}
type VaultResolvers struct {
	GetSecret func(string) string
	Fetch     func(string) string
}
type StoreResolvers interface {
	AccessToken(context.Context) (string, error)
	CountTokens(string) int
}

// Bearer reads a text option.
func Bearer(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Endpoint: o.BearerToken} // want `BearerToken`
}

// Page is the harmless counterpart of Bearer.
func Page(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Endpoint: o.PageToken}
}

// SecretBytes reads bytes.
func SecretBytes(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *Options) *quill.Tool {
	return &quill.Tool{Input: o.ClientSecret} // want `ClientSecret`
}

// OptionalKey reads through a pointer.
func OptionalKey(h *agentproto.ToolHandle, r agentproto.HostResolvers, o *Options) *quill.Tool {
	return &quill.Tool{Endpoint: *o.APIKey} // want `APIKey`
}

// Lookalikes reads names that only resemble secrets.
func Lookalikes(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	return &quill.Tool{Input: []any{o.MaxTokens, o.TokenCount, o.Tokenizer, o.ProgressToken, o.HasPassword, o.TokenURL}, Tags: h.Requires.Secrets}
}

// KeyParameter uses a parameter.
func KeyParameter(h *agentproto.ToolHandle, r agentproto.HostResolvers, apiKey string) *quill.Tool {
	return &quill.Tool{Endpoint: apiKey} // want `apiKey`
}

// UnusedKeyParameter is the harmless counterpart of KeyParameter.
func UnusedKeyParameter(h *agentproto.ToolHandle, r agentproto.HostResolvers, apiKey string) *quill.Tool {
	return &quill.Tool{Endpoint: h.Name}
}

// SecretResolver asks the host.
func SecretResolver(h *agentproto.ToolHandle, r VaultResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: r.GetSecret("x")} // want `GetSecret`
}

// WorkResolver is the harmless counterpart of SecretResolver.
func WorkResolver(h *agentproto.ToolHandle, r VaultResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: r.Fetch("x")}
}

// TokenMethod asks an interface.
func TokenMethod(h *agentproto.ToolHandle, r StoreResolvers) *quill.Tool {
	v, _ := r.AccessToken(context.TODO()) // want `AccessToken`
	return &quill.Tool{Input: v}
}

// CountMethod is the harmless counterpart of TokenMethod.
func CountMethod(h *agentproto.ToolHandle, r StoreResolvers) *quill.Tool {
	v := r.CountTokens(h.Name)
	return &quill.Tool{Input: v}
}
