package wiring // want package:"4 IDs"

import (
	_ "example.com/rules/registry/spread/bundle"
	"example.com/rules/registry/spread/docker"
	"example.com/rules/registry/spread/hub"
	"example.com/rules/registry/spread/podman"
)

func Together() {
	r := hub.New()
	docker.Install(r)
	podman.Install(r) // want `Together registers "volume" twice`
}

func Apart() {
	docker.Install(hub.New())
	podman.Install(hub.New())
}
