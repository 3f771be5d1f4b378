// Golangci-lint is golangci-lint with the adaptlint plugin from this checkout.
// It is what "golangci-lint custom" would build, without the need for Git. It
// is a module of its own so that adaptlint's users do not inherit its
// dependencies.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/adaptlint/adaptlint/cmd/gclplugin"
)

func main() {
	// With this version the cache is keyed on the binary, so it notices a
	// change to the plugin.
	info := commands.BuildInfo{Version: "(devel)", GoVersion: runtime.Version()}
	if err := commands.Execute(info); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
