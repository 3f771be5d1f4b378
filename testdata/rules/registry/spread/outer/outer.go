package outer // want package:"4 IDs"

// This package inherits a clash that bundle has reported.

import (
	_ "example.com/rules/registry/spread/bundle"
	_ "example.com/rules/registry/spread/podman"
)
