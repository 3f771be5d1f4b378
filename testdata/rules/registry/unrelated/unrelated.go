// Package unrelated has registries that are none of any analyzer's business.
package unrelated

import (
	"database/sql"
	"net/http"
	"os"
)

type Provider struct{ key string }

type ProviderRegistry struct{ all map[string]func() *Provider }

func (r *ProviderRegistry) Register(name string, build func() *Provider) { r.all[name] = build }

var providers = &ProviderRegistry{all: map[string]func() *Provider{}}

func init() {
	providers.Register("Open_AI", func() *Provider { return &Provider{key: os.Getenv("OPENAI_API_KEY")} })
	sql.Register("My_SQL", nil)
	http.Handle("/Tools", http.NotFoundHandler())
}
