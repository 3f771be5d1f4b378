package output

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgress(t *testing.T) {
	for wait, want := range map[time.Duration]string{
		900 * time.Millisecond:  "",
		2500 * time.Millisecond: "\r\r[1s] load…" + "\r          \r[2s] load…" + "\r          \r",
	} {
		synctest.Test(t, func(t *testing.T) {
			var screen strings.Builder
			p := startProgress(&screen, 11)
			p.Update("loading packages")
			time.Sleep(wait)
			p.Done()
			p.Done()
			if got := screen.String(); got != want {
				t.Errorf("after %v: got %q, want %q", wait, got, want)
			}
		})
	}
}

func TestFileIsNoTerminal(t *testing.T) {
	f, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	s := NewStream(f)
	if s.opts != (Options{}) {
		t.Errorf("the options are %+v, want none", s.opts)
	}
	synctest.Test(t, func(*testing.T) {
		p := s.Progress()
		p.Update("loading")
		time.Sleep(time.Minute)
		p.Done()
	})
	if err := f.Close(); err != nil {
		t.Fatal(err)
	}
	if data, err := os.ReadFile(f.Name()); err != nil || len(data) > 0 {
		t.Errorf("the file holds %q, %v; want nothing", data, err)
	}
}
