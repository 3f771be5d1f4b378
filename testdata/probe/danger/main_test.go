package danger

import "testing"

func TestMain(*testing.M) { panic("the probe must not run the package's own tests") }
