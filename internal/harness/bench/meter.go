//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"syscall"
)

// samples holds what the rounds of one command cost.
type samples struct {
	seconds   []float64 // of CPU, in the process and its descendants
	megabytes []float64 // resident at once in the largest of those processes
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// A meter runs commands until one fails.
type meter struct {
	dir string
	err error
}

// prepare runs a command in dir without measuring it.
func (m *meter) prepare(dir string, args ...string) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	m.run(cmd, 0)
}

// measure runs a linter, with one more environment variable if env is not
// empty, and adds its cost to s.
func (m *meter) measure(s *samples, env string, args ...string) {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = m.dir
	if env != "" {
		cmd.Env = append(cmd.Environ(), env)
	}
	maxCode := 1 // for findings
	if slices.Contains(args, "-json") {
		maxCode = 0
	}
	if m.run(cmd, maxCode); m.err == nil {
		s.add(cmd.ProcessState)
	}
}

func (s *samples) add(state *os.ProcessState) {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" { // which counts in bytes, not kilobytes
		peak /= 1 << 10
	}
	s.seconds = append(s.seconds, (state.UserTime() + state.SystemTime()).Seconds())
	s.megabytes = append(s.megabytes, peak)
}

func (m *meter) run(cmd *exec.Cmd, maxCode int) {
	if m.err != nil {
		return
	}
	var stderr strings.Builder
	cmd.Stderr = &stderr
	err := cmd.Run()
	if code := cmd.ProcessState.ExitCode(); code < 0 || code > maxCode {
		m.err = fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
}
