package trial

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/fidelity"
	"github.com/adaptlint/adaptlint/internal/probe/invoke"
)

// saying returns a run of the sample that leaves the notes in a place.
func saying(sample fidelity.Sample, place string, texts ...string) *run {
	r := &run{samples: []fidelity.Sample{sample}}
	for _, text := range texts {
		r.Notes = append(r.Notes, invoke.Note{Place: place, Text: text})
	}
	return r
}

func TestReportThatStartsAsAnEcho(t *testing.T) {
	plain := saying(fidelity.Plain(), invoke.Printed, "dropping [city]")
	usual := usualOf(plain, plain)
	for second, want := range map[string]string{"dropping integer": "dropping integer", "dropping [b]": ""} {
		if got := usual.firstNew(saying(fidelity.Orderly(), invoke.Printed, "dropping [a]", second)); got != want {
			t.Errorf("after an echo, %q gives the report %q, want %q", second, got, want)
		}
	}
}

func TestReportBesideAnEchoInAList(t *testing.T) {
	plain := saying(fidelity.Plain(), "notes", "dropping [city]")
	if got := usualOf(plain, plain).firstNew(saying(fidelity.Orderly(), "notes", "left out: not")); got == "" {
		t.Error("a note that starts otherwise is taken for the echo")
	}
}

func TestNoteOfOneWordAndTheName(t *testing.T) {
	for text, want := range map[string]bool{"dropping: get_forecast": true, "required": false} {
		if got := saying(fidelity.Plain(), "notes", text).hasOtherKindOfNote(saying(fidelity.Plain(), "notes")); got != want {
			t.Errorf("%q is a report: %t, want %t", text, got, want)
		}
	}
}
