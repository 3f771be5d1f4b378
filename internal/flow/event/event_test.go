package event

import "testing"

func TestListenersRunInOrder(t *testing.T) {
	var event Of[*string]
	text := "start"
	event.Emit(&text)
	event.Listen(func(s *string) { *s += ", first" })
	event.Listen(func(s *string) { *s += ", second" })
	event.Emit(&text)
	if want := "start, first, second"; text != want {
		t.Errorf("got %q, want %q", text, want)
	}
}
