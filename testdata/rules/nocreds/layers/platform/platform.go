// Package platform is a service's shared code, two calls away from the adapters.
package platform

import (
	"net/http"
	"os"
	"sync"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/crosspkg/settings"
	"example.com/rules/quill"
)

type Source interface{ Value() string }

type remote struct{}

func (remote) Value() string { return settings.Load() }

type Fixed string

func (f Fixed) Value() string { return string(f) }

func Remote() Source { return remote{} }

func First(sources ...Source) string {
	for _, s := range sources {
		if v := s.Value(); v != "" {
			return v
		}
	}
	return ""
}

type Tool struct{ Name string }

func (t *Tool) Invoke() string { return settings.Load() }

type Quiet struct{ Name string }

func (t *Quiet) Invoke() string { return t.Name }

type Account struct{ Region, SecretKey string }

func (a Account) Sign(s string) string  { return s + a.SecretKey }
func (a Account) Place(s string) string { return s + a.Region }

var Getenv = os.Getenv

var Lazy = sync.OnceValue(settings.Load)

var Zone, Greeting string

func init() { Zone = os.Getenv("ZONE") }
func init() { Greeting = "hello" }

func Read(name string) []byte { b, _ := os.ReadFile(name); return b }

func Header(req *http.Request, name string) string { return req.Header.Get(name) }

type Client struct{ base func() string }

func NewClient(base string) *Client {
	if base == "" {
		return &Client{settings.Load}
	}
	return &Client{func() string { return base }}
}

func (c *Client) URL() string { return c.base() }

// Core is an adapter that others wrap.
func Core(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: settings.Region} // want `REGION`
}
