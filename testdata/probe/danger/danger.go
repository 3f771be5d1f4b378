// Package danger has converters that the probe must survive, or must not call.
package danger

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"net/http"
	"os"
	"os/exec"
	"sync"
	"time"

	"example.com/probe/sdk"
)

func has(t sdk.Listing, name string) bool {
	properties, _ := t.InputSchema["properties"].(map[string]any)
	return properties[name] != nil
}

func Exits(t sdk.Listing) sdk.Function {
	if has(t, "days") {
		os.Exit(3)
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func depth(n int) int { return depth(n+1) + 1 }

func Overflows(t sdk.Listing) sdk.Function {
	if has(t, "days") {
		depth(0)
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func Hangs(t sdk.Listing) sdk.Function {
	for has(t, "days") && len(t.Description) > 0 && t.InputSchema["required"] != nil && isDecoded(t) {
		time.Sleep(time.Hour)
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func isDecoded(t sdk.Listing) bool {
	_, ok := t.InputSchema["required"].([]any)
	return ok
}

var hoard [][]byte

func Hoards(t sdk.Listing) sdk.Function {
	for has(t, "days") && isDecoded(t) {
		hoard = append(hoard, make([]byte, 256<<20))
		time.Sleep(10 * time.Millisecond)
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

// ReadsEnvironment would lose the description if it were given the user's environment.
func ReadsEnvironment(t sdk.Listing) sdk.Function {
	if os.Getenv("ACME_TOKEN") != "" {
		t.Description = ""
	}
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func propertiesOnly(schema map[string]any) map[string]any {
	if schema["properties"] == nil {
		return schema
	}
	return map[string]any{"type": "object", "properties": schema["properties"]}
}

// Posts is not called, but its schema helper is.
func Posts(url string, t sdk.Listing) error {
	body, _ := json.Marshal(sdk.Function{Name: t.Name, Description: t.Description, Parameters: propertiesOnly(t.InputSchema)})
	_, err := http.Post(url, "application/json", bytes.NewReader(body))
	return err
}

func Saves(t sdk.Listing) sdk.Function {
	_ = os.WriteFile("saved", nil, 0o666)
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

// SavesIndirectly converts the tool of another bridge, which writes a file.
func SavesIndirectly(t sdk.Listing) sdk.Listing {
	f := Saves(t)
	return sdk.Listing{Name: f.Name, Description: f.Description, InputSchema: f.Parameters}
}

// SavesLazily does nothing until its result is ranged over.
func SavesLazily(t sdk.Listing) iter.Seq[sdk.Function] {
	return func(yield func(sdk.Function) bool) {
		_ = os.WriteFile("saved", nil, 0o666)
		yield(sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema})
	}
}

var once sync.Once

func Spawns(t sdk.Listing) sdk.Function {
	once.Do(func() { _ = exec.Command("true").Run() })
	return sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

// FetchesAndPings makes a second call, for which nothing stands in.
func FetchesAndPings(ctx context.Context, c *sdk.Client) (out []sdk.Function, err error) {
	page, err := c.ListTools(ctx)
	if err != nil {
		return nil, err
	}
	for _, t := range page.Tools {
		out = append(out, sdk.Function{Name: t.Name, Description: t.Description, Parameters: t.InputSchema})
	}
	return out, c.Ping(ctx)
}
