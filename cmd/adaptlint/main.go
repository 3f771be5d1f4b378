// Adaptlint checks Go code that adapts tools and agents to a host framework.
//
// Usage:
//
//	adaptlint [flags] [packages]
//	adaptlint report [flags] [packages]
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
	"github.com/adaptlint/adaptlint/internal/vet"
)

func main() {
	if vet.Invoked(os.Args[1:]) {
		tuneCollector(60) // many run at once, and few get as far as collecting
		vet.Main()
	}
	tuneCollector(150) // most of its heap is types, which stay to the end
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

// tuneCollector keeps the collector idle until the heap reaches about 128 MB,
// and sets GOGC to percent from then on, unless the user has set it.
func tuneCollector(percent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(3200) // of the runtime's minimum heap, 4 MB
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, percent)
}
