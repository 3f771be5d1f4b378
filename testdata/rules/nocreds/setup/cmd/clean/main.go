// This program has the same secrets, and keeps them from the adapters.
package main

import (
	"context"
	"io"
	"net/http"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/setup/config"
	"example.com/rules/nocreds/setup/tools"
)

func main() {
	c := config.Read("config.json")
	setting := func(name string) (string, error) {
		switch name {
		case "endpoint":
			return c.Search.URL, nil
		case "database":
			return c.Database.URL, nil
		}
		return "", nil
	}
	r := agentproto.HostResolvers{ResolveRef: setting, RunTool: func(ctx context.Context, slug string, _ map[string]any) (any, error) {
		q, _ := http.NewRequestWithContext(ctx, "POST", c.Search.URL+"?k="+c.Flagged, nil)
		resp, err := http.DefaultClient.Do(q)
		if err != nil {
			return nil, err
		}
		return io.ReadAll(resp.Body)
	}}
	tools.New(r, tools.WithEndpoint(c.Search.URL), tools.WithExtra(c.Public()))
	tools.Footer = os.Getenv("ACME_REGION")
	tools.Capturing(c.Region)
	tools.Resolving(nil, r)
	tools.ToClientTool(nil, &http.Client{})
}
