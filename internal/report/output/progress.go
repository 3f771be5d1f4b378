package output

import (
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/adaptlint/adaptlint/internal/suite/inert"
)

// progressInterval is how long a wait is before it shows, and how often the
// line is then redrawn.
const progressInterval = time.Second

// A Progress is a line on a terminal that says what a long run is busy with.
// Its methods may be called from several goroutines.
type Progress struct {
	text atomic.Pointer[string]
	stop func()
}

// Progress starts a progress line. It shows nothing unless s is a terminal and
// [Progress.Done] is slow to come.
func (s *Stream) Progress() *Progress {
	if !s.terminal {
		return &Progress{stop: func() {}}
	}
	return startProgress(s.w, s.opts.Width)
}

func startProgress(w io.Writer, width int) *Progress {
	var showing sync.WaitGroup
	quit := make(chan struct{})
	p := &Progress{stop: sync.OnceFunc(func() {
		close(quit)
		showing.Wait()
	})}
	p.Update("")
	showing.Go(func() { p.show(w, width, quit) })
	return p
}

// show redraws the line until quit, and then erases it. It overwrites with
// spaces, which even a dumb terminal can do.
func (p *Progress) show(w io.Writer, width int, quit <-chan struct{}) {
	start := time.Now()
	ticks := time.Tick(progressInterval)
	var shown string
	draw := func(line string) {
		if line != shown {
			// Progress that cannot be shown is no reason to fail a run.
			_, _ = fmt.Fprintf(w, "\r%s\r%s", padding("", columns(shown)), line)
			shown = line
		}
	}
	for {
		select {
		case <-quit:
			draw("")
			return
		case <-ticks:
			line := fmt.Sprintf("[%s] %s", time.Since(start).Round(time.Second), inert.Line(*p.text.Load()))
			if width > 0 {
				line = cutEnd(line, width-1) // a line that wraps cannot be erased
			}
			draw(line)
		}
	}
}

// Update sets the text of the line.
func (p *Progress) Update(text string) { p.text.Store(&text) }

// Done erases the line for good. It may be called more than once.
func (p *Progress) Done() { p.stop() }
