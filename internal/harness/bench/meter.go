//go:build unix

package main

import (
	"context"
	"fmt"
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
	kilobytes []float64 // printed
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// command returns a command that runs in dir, with one more environment variable if
// env is not empty.
func command(ctx context.Context, dir, env string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir = dir
	if env != "" {
		cmd.Env = append(cmd.Environ(), env)
	}
	return cmd
}

// prepare runs a command in dir without measuring it.
func prepare(dir string, args ...string) {
	check(run(command(context.Background(), dir, "", args...), 0))
}

// measure runs a linter as [command] does, and adds its cost to s.
func (s *samples) measure(dir, env string, args ...string) {
	check(s.add(command(context.Background(), dir, env, args...)))
}

func (s *samples) add(cmd *exec.Cmd) error {
	var printed byteCounter
	cmd.Stdout = &printed
	maxCode := 1 // for findings
	if slices.Contains(cmd.Args, "-json") {
		maxCode = 0
	}
	if err := run(cmd, maxCode); err != nil {
		return err
	}
	state := cmd.ProcessState
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / (1 << 10)
	if runtime.GOOS == "darwin" { // which counts in bytes, not kilobytes
		peak /= 1 << 10
	}
	s.seconds = append(s.seconds, (state.UserTime() + state.SystemTime()).Seconds())
	s.megabytes = append(s.megabytes, peak)
	s.kilobytes = append(s.kilobytes, float64(printed)/(1<<10))
	return nil
}

// run runs cmd, which fails only if its exit code is above maxCode or it has none.
func run(cmd *exec.Cmd, maxCode int) error {
	var stderr strings.Builder
	cmd.Stderr = &stderr
	err := cmd.Run()
	if code := cmd.ProcessState.ExitCode(); code < 0 || code > maxCode {
		return fmt.Errorf("%s: %w\n%s", cmd, err, &stderr)
	}
	return nil
}

// A byteCounter is a writer that only counts.
type byteCounter int

func (c *byteCounter) Write(p []byte) (int, error) {
	*c += byteCounter(len(p))
	return len(p), nil
}
