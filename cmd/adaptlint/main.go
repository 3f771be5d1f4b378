// Adaptlint checks Go code that adapts tools and agents to a host framework.
//
// Usage:
//
//	adaptlint [flags] [packages]
//	adaptlint report [flags] [packages]
//	adaptlint review REV [flags] [packages]
//	adaptlint explain [analyzer]
//	adaptlint version
//	go vet -vettool=$(which adaptlint) [packages]
//
// Run "adaptlint -h" for the flags.
package main

import (
	"os"
	"runtime"
	"runtime/debug"

	"github.com/adaptlint/adaptlint/internal/cli"
	"github.com/adaptlint/adaptlint/internal/driver/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
			collectLateButOften()
		}
		vet.Main()
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

// collectLateButOften suits go vet's many processes. Most end before their heap
// reaches 128 MB, and never collect; the few that go on keep it tight. With
// GOGC=100, the benchmark's cold go vet takes a fifth more time and memory.
func collectLateButOften() {
	debug.SetGCPercent(3200) // of the runtime's minimum heap, 4 MB
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, 60)
}
