package main

import (
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// bin is the directory for the binary that the tests share.
var bin string

func TestMain(m *testing.M) {
	var err error
	if bin, err = os.MkdirTemp("", "adaptlint-test-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(bin)
	m.Run()
}

var build = sync.OnceValues(func() ([]byte, error) {
	// Without debugging information it links sooner, and go vet has less to hash on each run.
	return exec.Command("go", "build", "-ldflags=-s -w", "-o", bin, ".").CombinedOutput()
})

// adaptlint returns a command that runs the binary, which it builds the first time.
func adaptlint(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	if out, err := build(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	tool, err := exec.LookPath(filepath.Join(bin, "adaptlint"))
	if err != nil {
		t.Fatal(err)
	}
	return exec.Command(tool, args...)
}

func goCommand(t *testing.T, args ...string) []byte {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v", cmd, err)
	}
	return out
}
