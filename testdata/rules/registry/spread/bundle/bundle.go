package bundle // want package:"4 IDs"

// This package is the first to import both.

import (
	_ "example.com/rules/registry/spread/docker"
	_ "example.com/rules/registry/spread/podman" // want `"container" is registered twice, by \S+docker \(docker.go:6:2\) and by \S+podman`
)
