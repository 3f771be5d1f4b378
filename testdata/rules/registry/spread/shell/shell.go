// Package shell declares plug-ins that app registers.
package shell

import (
	"os"

	"example.com/rules/registry/spread/hub"
)

type Grep struct{ hub.Named }

func (Grep) Execute(_ string, params map[string]any) ([]string, error) {
	pattern, _ := params["pattern"].(string)
	return []string{"sh", "-c", "grep " + pattern}, nil
}

//adaptlint:allow network
type Remote struct{ hub.Named }

func (Remote) Token() string { return os.Getenv("REMOTE_TOKEN") }
