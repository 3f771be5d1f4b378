// This program hands each adapter a secret.
package main

import (
	"net/http"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/setup/config"
	"example.com/rules/nocreds/setup/middleware"
	"example.com/rules/nocreds/setup/tools"
)

type transport func(*http.Request) (*http.Response, error)

func (t transport) RoundTrip(q *http.Request) (*http.Response, error) { return t(q) }

func main() {
	c := config.Read("config.json") // want `reads r.ResolveRef\(\) .* the setting api-key`
	r := agentproto.HostResolvers{ResolveRef: func(string) (string, error) {
		return c.Flagged, nil
	}}
	tools.New(r,
		tools.WithEndpoint(c.Database.URL), // want `tools.Builder.Tool reads b.endpoint \(tools.go:33\), which holds \$DB_PASSWORD from here`
		tools.WithExtra(c.Billing),         // want `b.extra .* holds Billing`
	)
	tools.Footer = os.Getenv("ACME_TOKEN")    // want `tools.Footer .* \$ACME_TOKEN`
	tools.Capturing(os.Getenv("SIGNING_KEY")) // want `reads prefix .* \$SIGNING_KEY`
	tools.Resolving(nil, r)
	middleware.Wrap(http.NotFoundHandler()) // want `ToCallerTool reads ctx.Value\(caller\) .* the Authorization header`

	client := &http.Client{Transport: transport(func(q *http.Request) (*http.Response, error) {
		q.SetBasicAuth("u", "p")
		return http.DefaultTransport.RoundTrip(q)
	})}
	tools.ToClientTool(nil, client) // want `sends requests through client .*SetBasicAuth`
}
