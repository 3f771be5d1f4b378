//go:build unix

package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// probe sets adaptlint probe, with the tools in the files, against building and starting
// the module's tests, and against itself with ten times as many tools.
func probe(module string, files []string) {
	once, tenTimes := writeTools(files, 1), writeTools(files, 10)
	cache := "ADAPTLINT_CACHE=" + filepath.Join(scratch, "cache")
	prepare(".", "go", "build", "-o", tool, "./cmd/adaptlint")
	prepare(module, "go", "test", "-run=^$", "./...")  // warms the build cache
	new(samples).measure(module, cache, tool, "probe") // and adaptlint's

	var (
		cold   = &row{name: "probe; analysis cache cold", peerName: "go test -run '^$' -count=1"}
		warm   = &row{name: "probe; nothing changed", peerName: cold.peerName}
		cached = &row{name: warm.name, peerName: "go test -run '^$', with its results cached"}
		more   = &row{name: "probe; ten times the tools", peerName: "probe"}
	)
	for range *rounds {
		cold.own.measure(module, "", tool, "probe", "-tools", once)
		warm.own.measure(module, cache, tool, "probe", "-tools", once)
		warm.peer.measure(module, "", "go", "test", "-run=^$", "-count=1", "./...")
		cached.peer.measure(module, "", "go", "test", "-run=^$", "./...")
		more.own.measure(module, cache, tool, "probe", "-tools", tenTimes)
	}
	cold.peer, cached.own, more.peer = warm.peer, warm.own, warm.own
	printTable(cold, warm, cached, more)
}

// writeTools writes the tools of the files so many times over, and returns the new file's
// name. Each further copy has an argument of its own, so that no cached result can serve for it.
func writeTools(files []string, copies int) string {
	var all []tooljson.Tool
	for _, file := range files {
		entries, err := tooljson.ReadList(bytes.NewReader(must(os.ReadFile(file))))
		if err != nil {
			check(fmt.Errorf("%s: %w", file, err))
		}
		for _, entry := range entries {
			for i := range copies {
				tool, schema := entry.Tool, tooljson.At(tooljson.Decode(entry.InputSchema), nil)
				if properties := tooljson.Properties(schema); properties != nil && i > 0 {
					properties[fmt.Sprint("copy", i)] = tooljson.Object{"type": "string"}
					tool.InputSchema = json.RawMessage(tooljson.Format(schema))
				}
				all = append(all, tool)
			}
		}
	}
	name := filepath.Join(scratch, fmt.Sprintf("tools-%d.json", copies))
	check(os.WriteFile(name, must(json.Marshal(all)), 0o666))
	return name
}
