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

	"github.com/adaptlint/adaptlint/internal/cli"
	"github.com/adaptlint/adaptlint/internal/vet"
)

// ballast is how many bytes are added to the live heap. That keeps the collector
// idle while the real heap is small, without multiplying a large one as a high
// GOGC would. They are never touched, so they take address space but no memory.
const ballast = 128 << 20

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		defer runtime.KeepAlive(make([]byte, ballast))
	}
	if vet.Invoked(os.Args[1:]) {
		vet.Main()
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
