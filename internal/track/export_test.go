package track

import "testing"

// AttachBackwards reverses the order of the trackers until the test ends.
func AttachBackwards(t *testing.T) {
	attachBackwards = true
	t.Cleanup(func() { attachBackwards = false })
}
