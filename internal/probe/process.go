package probe

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"time"

	"github.com/adaptlint/adaptlint/internal/probe/invoke"
	"github.com/adaptlint/adaptlint/internal/probe/plan"
	"github.com/adaptlint/adaptlint/internal/probe/trial"
)

// Limits on the user's code. Package invoke has that on memory.
const (
	startLimit = time.Minute // for a package's initialisation
	callLimit  = 5 * time.Second
	// afterHangLimit applies once a converter has hung, since it may do so on many samples.
	afterHangLimit = time.Second
	maxPrinted     = 1 << 20  // bytes that are kept of what one call prints
	maxReply       = 64 << 20 // bytes
)

// A process runs one package's test binary, and starts it again whenever a call ends it.
type process struct {
	ctx          context.Context
	binary, home string

	cmd    *exec.Cmd // nil if it is not running
	input  io.WriteCloser
	pipe   *os.File
	output *bufio.Reader // standard output and standard error, in the order written
	// failure says why it cannot be started.
	failure string
}

// caller returns the function that calls the converter with that index.
func (p *process) caller(index int, omit []string) func(invoke.Request) (invoke.Reply, string) {
	limit := callLimit
	return func(req invoke.Request) (invoke.Reply, string) {
		if p.cmd == nil && p.failure == "" {
			p.failure = p.start()
		}
		if p.failure != "" {
			return invoke.Reply{Trouble: p.failure}, ""
		}
		req.Converter, req.Omit = index, omit
		_ = json.NewEncoder(p.input).Encode(req) // if the process has ended, reading shows how
		reply, printed, end := p.read(limit)
		if end == nil {
			return reply, printed
		}
		if end.Verb == trial.Hangs {
			limit = afterHangLimit
		}
		return invoke.Reply{Panic: end}, ""
	}
}

// start runs the binary until its package is initialised, or says why it cannot.
func (p *process) start() (failure string) {
	cmd := exec.CommandContext(p.ctx, p.binary, "-test.run=^"+plan.TestName+"$", "-test.timeout=0")
	cmd.Dir = p.home
	for _, name := range []string{"HOME", "USERPROFILE", "TMPDIR", "TMP", "TEMP"} {
		cmd.Env = append(cmd.Env, name+"="+p.home)
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return err.Error()
	}
	cmd.Stdout, cmd.Stderr = writer, writer
	if p.input, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	writer.Close()
	if err != nil {
		reader.Close()
		return "the probe's test does not start: " + err.Error()
	}
	p.cmd, p.pipe, p.output = cmd, reader, bufio.NewReaderSize(reader, 1<<16)
	if _, _, end := p.read(startLimit); end != nil {
		return strings.TrimSuffix(fmt.Sprintf("its package %s when it is initialised: %s", end.Verb, end.Message), ": ")
	}
	return ""
}

// stop ends the process, if it runs, and returns its exit code.
func (p *process) stop() (code int) {
	if p.cmd == nil {
		return 0
	}
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
	code = p.cmd.ProcessState.ExitCode()
	p.pipe.Close()
	p.cmd = nil
	return code
}

// read returns the next reply and what was printed before it, or else how the process ended.
func (p *process) read(limit time.Duration) (reply invoke.Reply, printed string, end *invoke.Panic) {
	running := p.cmd.Process
	timer := time.AfterFunc(limit, func() { _ = running.Kill() })
	var log bytes.Buffer
	for {
		line, err := readLine(p.output)
		if text, isReply := bytes.CutPrefix(line, []byte(invoke.Marker)); isReply && err == nil {
			if !timer.Stop() {
				p.stop() // the reply came just too late to save it
			}
			if err := json.Unmarshal(text, &reply); err != nil {
				reply = invoke.Reply{Trouble: "its result is too large, or is mixed with its logs"}
			}
			return reply, log.String(), nil
		}
		log.Write(line[:min(len(line), max(0, maxPrinted-log.Len()))])
		if bytes.HasPrefix(line, []byte("fatal error: stack overflow")) {
			err = io.EOF // printing the stack would take seconds
		}
		if err != nil {
			timedOut := !timer.Stop()
			return reply, "", endOf(log.String(), p.stop(), timedOut)
		}
	}
}

// readLine returns the next line, or as much of it as a reply may take.
func readLine(r *bufio.Reader) (line []byte, err error) {
	for {
		part, err := r.ReadSlice('\n')
		if len(line) < maxReply {
			line = append(line, part...)
		}
		if err != bufio.ErrBufferFull {
			return line, err
		}
	}
}

var crashLine = regexp.MustCompile(`(?m)^(?:fatal error|panic): (.*)$`)

// endOf describes the end of a process, from what it printed last.
func endOf(printed string, code int, timedOut bool) *invoke.Panic {
	if crash := crashLine.FindStringSubmatch(printed); crash != nil && !timedOut {
		return &invoke.Panic{Verb: "crashes", Message: crash[1]}
	}
	if timedOut {
		return &invoke.Panic{Verb: trial.Hangs}
	}
	return &invoke.Panic{Verb: "exits", Message: cmp.Or(trial.LastWords(printed), fmt.Sprint("status ", code))}
}
