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

	"github.com/adaptlint/adaptlint/internal/cli"
	"github.com/adaptlint/adaptlint/internal/vet"
)

// ballast counts as live heap, so the collector stays idle while the real heap
// is small and lets a large one grow by no more than usual. As it is never
// touched, it takes address space but no memory.
var ballast []byte

func main() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		ballast = make([]byte, 128<<20)
	}
	if vet.Invoked(os.Args[1:]) {
		vet.Main()
	}
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}
