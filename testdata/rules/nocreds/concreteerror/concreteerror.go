// Package concreteerror returns an error of a concrete type.
package concreteerror

import (
	"log"
	"os"

	"example.com/rules/agentproto"
)

type Invalid struct{}

func (*Invalid) Error() string { return "invalid" }

// Check returns an error of a concrete type.
func Check(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Invalid {
	log.Print(os.Getenv("CHECK"))
	return nil
}
