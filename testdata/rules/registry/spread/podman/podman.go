package podman // want package:"2 IDs"

import "example.com/rules/registry/spread/hub"

func init() {
	hub.Default.Register(hub.Named("container"))
	hub.Spare.Register(hub.Named("image"))
}

func Install(r *hub.AdapterRegistry) { r.Register(hub.Named("volume")) }
