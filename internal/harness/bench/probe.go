//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adaptlint/adaptlint/internal/tooljson"
)

// probe sets adaptlint probe, with the tools in the files, against building and starting
// the module's tests, and against itself with ten times as many tools.
func probe(scratch, module string, files []string) error {
	tool := filepath.Join(scratch, "adaptlint")
	once, tenTimes := filepath.Join(scratch, "once.json"), filepath.Join(scratch, "ten-times.json")
	for name, copies := range map[string]int{once: 1, tenTimes: 10} {
		if err := writeTools(name, files, copies); err != nil {
			return err
		}
	}
	m := &meter{dir: module}
	cache := "ADAPTLINT_CACHE=" + filepath.Join(scratch, "cache")
	m.prepare(".", "go", "build", "-o", tool, "./cmd/adaptlint")
	m.prepare(module, "go", "test", "-run=^$", "./...") // warms the build cache
	m.measure(new(samples), cache, tool, "probe")

	var (
		cold   = &row{name: "probe; analysis cache cold", peerName: "go test -run '^$' -count=1"}
		warm   = &row{name: "probe; nothing changed", peerName: cold.peerName}
		cached = &row{name: warm.name, peerName: "go test -run '^$', with its results cached"}
		more   = &row{name: "probe; ten times the tools", peerName: "probe"}
	)
	for range *rounds {
		m.measure(&cold.own, "", tool, "probe", "-tools", once)
		m.measure(&warm.own, cache, tool, "probe", "-tools", once)
		m.measure(&warm.peer, "", "go", "test", "-run=^$", "-count=1", "./...")
		m.measure(&cached.peer, "", "go", "test", "-run=^$", "./...")
		m.measure(&more.own, cache, tool, "probe", "-tools", tenTimes)
	}
	if m.err != nil {
		return m.err
	}
	cold.peer, cached.own, more.peer = warm.peer, warm.own, warm.own
	printTable(cold, warm, cached, more)
	return nil
}

// writeTools writes the tools of the files so many times over. Each further copy has an
// argument of its own, so that nothing that is remembered of one can serve for another.
func writeTools(name string, files []string, copies int) error {
	var all []tooljson.Tool
	for _, file := range files {
		f, err := os.Open(file)
		if err != nil {
			return err
		}
		entries, err := tooljson.ReadList(f)
		f.Close()
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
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
	text, err := json.Marshal(all)
	if err != nil {
		return err
	}
	return os.WriteFile(name, text, 0o666)
}
