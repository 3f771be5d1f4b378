//go:build unix

package rewrite

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// oldFiles writes n files that hold "old", and returns them with new content.
func oldFiles(t *testing.T, n int) []File {
	dir := t.TempDir()
	files := make([]File, n)
	for i := range files {
		files[i] = File{filepath.Join(dir, fmt.Sprintf("%d.go", i)), []byte("new")}
		if err := os.WriteFile(files[i].Name, []byte("old"), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

// checkStopped checks that the files which err lists are new, that the others
// are old, and that there is nothing else. It returns how many are new.
func checkStopped(t *testing.T, files []File, err error) (changed int) {
	t.Helper()
	if err == nil {
		t.Fatal("no error")
	}
	for _, f := range files {
		want := "old"
		if strings.Contains(err.Error(), "\t"+f.Name) {
			want = string(f.Data)
			changed++
		}
		if got, _ := os.ReadFile(f.Name); string(got) != want {
			t.Errorf("%s holds %.20q, want %.20q", f.Name, got, want)
		}
	}
	if left, _ := os.ReadDir(filepath.Dir(files[0].Name)); len(left) != len(files) {
		t.Errorf("%d files became %d", len(files), len(left))
	}
	return changed
}

func TestKeepsLinkAndMode(t *testing.T) {
	target, link := oldFiles(t, 1)[0].Name, filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.Chmod(target, 0o762), os.Symlink(target, link), Files(File{link, []byte("new")})); err != nil {
		t.Fatal(err)
	}
	if to, err := os.Readlink(link); to != target {
		t.Errorf("the link leads to %q (%v)", to, err)
	}
	if got, _ := os.ReadFile(target); string(got) != "new" {
		t.Errorf("its target holds %q", got)
	}
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o762 {
		t.Errorf("got %v, %v; want the mode kept", info, err)
	}
}

func TestStopsAtReadOnlyFile(t *testing.T) {
	files := oldFiles(t, 3)
	if err := os.Chmod(files[1].Name, 0o444); err != nil {
		t.Fatal(err)
	}
	if err := Files(files...); checkStopped(t, files, err) != 1 || !strings.Contains(err.Error(), "1.go: the file is read-only") {
		t.Errorf("got %v", err)
	}
}

// A limit on the size of files acts as a full disk does.
func TestStopsAtFullDisk(t *testing.T) {
	const room = 1 << 20 // go test's own log must fit
	files := oldFiles(t, 3)
	files[2].Data = make([]byte, 2*room)
	var usual syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: room, Max: usual.Max}); err != nil {
		t.Fatal(err)
	}
	err := Files(files...)
	if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual); err != nil {
		t.Fatal(err)
	}
	if checkStopped(t, files, err) != 2 || !errors.Is(err, syscall.EFBIG) {
		t.Errorf("got %v", err)
	}
}

func TestStopsAtSignal(t *testing.T) {
	for _, sig := range interrupts {
		files := oldFiles(t, 500)
		// Signals keep coming from the first change on, and must not end the test.
		caught := make(chan os.Signal, 1)
		signal.Notify(caught, sig)
		done := make(chan error)
		go func() { done <- Files(files...) }()
		var err error
		for running := true; running; {
			select {
			case err = <-done:
				running = false
			default:
				if got, _ := os.ReadFile(files[0].Name); string(got) == "new" {
					if err := syscall.Kill(os.Getpid(), sig.(syscall.Signal)); err != nil {
						t.Error(err)
					}
					<-caught
				}
			}
		}
		if checkStopped(t, files, err) == 0 || !strings.Contains(err.Error(), sig.String()) {
			t.Errorf("%v: got %v", sig, err)
		}
	}
}
