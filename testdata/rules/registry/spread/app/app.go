package main // want package:"5 IDs"

import (
	_ "example.com/rules/registry/spread/docker"
	"example.com/rules/registry/spread/hub"
	"example.com/rules/registry/spread/shell"
)

func main() {
	hub.Default.Register(hub.Named("image"))          // want `"image" is registered twice`
	hub.Default.Register(shell.Grep{Named: "grep"})   // want `whose Execute gives a shell a command`
	hub.Default.Register(shell.Remote{Named: "away"}) // want `whose Token reads the environment`
}
