// Package wider has effects, and harmless neighbours, as larger programs write them.
package wider

import (
	"context"
	"embed"
	"fmt"
	"io"
	"io/fs"
	"log"
	"log/slog"
	"math/rand"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"text/template"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type TimedResolvers struct {
	Observe func(name string, took time.Duration)
	Logger  *slog.Logger
	Now     func() time.Time
	Files   fs.FS
	Client  *http.Client
}

// Observed hands a duration to the host's metric.
func Observed(h *agentproto.ToolHandle, r TimedResolvers) *quill.Tool {
	defer func(start time.Time) { r.Observe("build", time.Since(start)) }(time.Now())
	return &quill.Tool{Name: h.Slug}
}

// HostClock asks the host for the time and for a file.
func HostClock(h *agentproto.ToolHandle, r TimedResolvers) *quill.Tool {
	b, _ := fs.ReadFile(r.Files, h.Slug)
	return &quill.Tool{Description: r.Now().String(), Input: b}
}

// HostClient uses the network itself, with a client that it was lent.
func HostClient(h *agentproto.ToolHandle, r TimedResolvers) *quill.Tool {
	resp, _ := r.Client.Get(h.Name) // want `network`
	return &quill.Tool{Input: resp.Status}
}

// Attributes logs the clock through attributes and formatting.
func Attributes(ctx context.Context, h *agentproto.ToolHandle, r TimedResolvers) *quill.Tool {
	start := time.Now()
	attrs := []slog.Attr{slog.Time("at", start), slog.String("took", time.Since(start).Round(time.Millisecond).String())}
	r.Logger.LogAttrs(ctx, slog.LevelInfo, "built", attrs...)
	fmt.Fprintf(os.Stderr, "%s built\n", time.Now().Format(time.Kitchen))
	log.New(os.Stdout, "", log.LstdFlags).Println(h.Slug)
	return &quill.Tool{Name: h.Slug}
}

// LoggedAndKept logs a reading that the artifact keeps too.
func LoggedAndKept(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	now := time.Now() // want `timers`
	log.Print(now)
	return &quill.Tool{Metadata: map[string]any{"builtAt": now.Unix()}}
}

// Captured keeps a reading for the handler.
func Captured(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	born := time.Now() // want `timers`
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) { return time.Since(born), nil }}
}

var now = time.Now

// Seam reads the clock through a variable.
func Seam(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: now().String()} // want `timers`
}

// Seeded seeds a generator from the clock.
func Seeded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	random := rand.New(rand.NewSource(time.Now().UnixNano())) // want `timers`
	return &quill.Tool{Name: strconv.Itoa(random.Int())}
}

// LogFile opens a file to log to.
func LogFile(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f, _ := os.Create("build.log") // want `filesystem`
	log.New(f, "", 0).Print(h.Slug)
	return &quill.Tool{Name: h.Slug}
}

//go:embed wider.go
var bundled embed.FS

// Bundled walks and parses embedded files.
func Bundled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	sub, _ := fs.Sub(bundled, ".")
	t := &quill.Tool{}
	_ = fs.WalkDir(sub, ".", func(name string, _ fs.DirEntry, err error) error {
		t.Tags = append(t.Tags, name)
		return err
	})
	t.Input, _ = template.ParseFS(bundled, "*.go")
	f, _ := bundled.Open("wider.go")
	defer f.Close()
	t.Output, _ = io.ReadAll(f)
	return t
}

var (
	events = make(chan string, 8)
	nextID = func() func() int {
		n := 0
		return func() int {
			n++ // want `nextID`
			return n
		}
	}()
	registry = sync.OnceValue(func() map[string]bool { return map[string]bool{} })
	hooks    []func()
)

// Announces sends on a package's channel.
func Announces(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	events <- h.Slug // want `events`
	return &quill.Tool{Name: h.Slug}
}

// Numbered advances a counter that a package variable closes over.
func Numbered(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Input: nextID()}
}

// Hooks appends to a list.
func Hooks(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	hooks = append(hooks, func() { _ = os.Remove(h.Slug) }) // want `hooks`
	return &quill.Tool{Name: h.Slug}
}

// Raced waits for its goroutine unless the context ends first.
func Raced(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, error) {
	done := make(chan error, 1)
	go func() { _, err := r.ResolveRef(h.Slug); done <- err }()
	select {
	case err := <-done:
		return &quill.Tool{Name: h.Slug}, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Watches stops an artifact when the context ends.
func Watches(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	var wg sync.WaitGroup
	wg.Go(func() { t.Name = h.Name })
	wg.Wait()
	go func() { <-ctx.Done(); log.Print("stopped") }() // want `goroutine`
	return t
}

type Worker struct{ jobs chan string }

func (w *Worker) loop() {
	for job := range w.jobs {
		log.Print(job)
	}
}

func (w *Worker) Start() { go w.loop() }

// ToIdleTool leaves starting to the caller.
func ToIdleTool(h *agentproto.ToolHandle) *Worker { return &Worker{make(chan string)} }

type Poller struct{ path string }

func (p *Poller) Refresh() error {
	_, err := os.Stat(p.path) // want `filesystem`
	return err
}

// ToEagerTool calls one of its artifact's methods at once.
func ToEagerTool(h *agentproto.ToolHandle) (*Poller, error) {
	p := &Poller{h.Slug}
	return p, p.Refresh()
}

// CommandOnly prepares a command for the handler to run.
func CommandOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	args := strings.Fields(h.Labels["command"])
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		return exec.CommandContext(ctx, args[0], args[1:]...).Output()
	}}
}
