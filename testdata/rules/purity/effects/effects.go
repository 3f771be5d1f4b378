// Package effects has side effects at construction.
package effects

import (
	"bytes"
	"context"
	"embed"
	"expvar"
	"fmt"
	"io/fs"
	"log"
	"log/slog"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Fetch uses the network.
func Fetch(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = http.Get(h.Name) // want `network`
	return &quill.Tool{Name: h.Slug}
}

// NewRequest is the harmless counterpart of Fetch.
func NewRequest(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = http.NewRequest("GET", h.Name, nil)
	return &quill.Tool{Name: h.Slug}
}

// Resolve looks a host up.
func Resolve(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(net.LookupHost(h.Name)) // want `network`
	return &quill.Tool{Name: h.Slug}
}

// ParseIP is the harmless counterpart of Resolve.
func ParseIP(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(net.ParseIP(h.Name))
	return &quill.Tool{Name: h.Slug}
}

// Glob lists files.
func Glob(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = filepath.Glob("*") // want `filesystem`
	return &quill.Tool{Name: h.Slug}
}

// Match is the harmless counterpart of Glob.
func Match(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = filepath.Match("*", h.Name)
	return &quill.Tool{Name: h.Slug}
}

//go:embed effects.go
var bundled embed.FS

// DirFS reads through a file system value.
func DirFS(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = fs.ReadFile(os.DirFS("."), "effects.go") // want `filesystem`
	return &quill.Tool{Name: h.Slug}
}

// Embedded is the harmless counterpart of DirFS.
func Embedded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = fs.ReadFile(bundled, "effects.go")
	return &quill.Tool{Name: h.Slug}
}

// Process runs a command.
func Process(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_ = exec.Command("true").Run() // want `process`
	return &quill.Tool{Name: h.Slug}
}

// Sleep sleeps in a defer.
func Sleep(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	defer time.Sleep(time.Millisecond) // want `timers`
	return &quill.Tool{Name: h.Slug}
}

// Stamp puts the clock in the artifact.
func Stamp(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	start := time.Now() // want `timers`
	t.Description = start.String()
	return t
}

// LoggedClock is the harmless counterpart of Stamp.
func LoggedClock(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	start := time.Now()
	defer func() { slog.Info("built", "took", time.Since(start)) }()
	return t
}

// Timeout bounds a resolver call.
func Timeout(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_, _ = r.RunTool(ctx, h.Slug, nil)
	return &quill.Tool{Name: h.Slug}
}

// AllLater does everything at call time.
func AllLater(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	t.Run = func(ctx context.Context, in map[string]any) (any, error) {
		count++
		time.Sleep(1)
		go log.Print()
		_, _ = os.Stat("x")
		return http.Get(h.Name)
	}
	return t
}

// CalledNow also calls its handler at once.
func CalledNow(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	run := func(ctx context.Context, in map[string]any) (any, error) {
		return os.ReadFile("x") // want `filesystem`
	}
	_, _ = run(context.TODO(), nil)
	return &quill.Tool{Run: run}
}

// StoredOnly is the harmless counterpart of CalledNow.
func StoredOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	run := func(ctx context.Context, in map[string]any) (any, error) {
		return os.ReadFile("x")
	}

	return &quill.Tool{Run: run}
}

// Detached starts a goroutine.
func Detached(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { defer wg.Done(); log.Print(h.Slug) }() // want `goroutine`
	return &quill.Tool{Name: h.Slug}
}

// Awaited is the harmless counterpart of Detached.
func Awaited(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var wg sync.WaitGroup
	wg.Add(1)
	go func() { defer wg.Done(); log.Print(h.Slug) }()
	wg.Wait()
	return &quill.Tool{Name: h.Slug}
}

// GroupGo uses WaitGroup.Go.
func GroupGo(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var wg sync.WaitGroup

	wg.Go(func() { log.Print(h.Slug) }) // want `goroutine`
	return &quill.Tool{Name: h.Slug}
}

// GroupGoAwaited is the harmless counterpart of GroupGo.
func GroupGoAwaited(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { log.Print(h.Slug) })
	return &quill.Tool{Name: h.Slug}
}

// Unreceived reports on a channel.
func Unreceived(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	done := make(chan string, 1)
	go func() { done <- h.Slug }() // want `goroutine`
	return &quill.Tool{Name: h.Slug}
}

// Received is the harmless counterpart of Unreceived.
func Received(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	done := make(chan string, 1)
	go func() { done <- h.Slug }()
	log.Print(<-done)
	return &quill.Tool{Name: h.Slug}
}

// WaitsLater waits only at call time.
func WaitsLater(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	done := make(chan struct{})
	go func() { close(done) }() // want `goroutine`
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) { <-done; return nil, nil }}
}

var (
	count          int
	names          = map[string]bool{}
	cache          sync.Map
	serial         atomic.Int64
	once, loadOnce sync.Once
	pattern        *regexp.Regexp
	text           []byte
	pool           = sync.Pool{New: func() any { return new(bytes.Buffer) }}
	builds         = expvar.NewInt("builds")
	started        = time.Now()
	defaults       = quill.Tool{Labels: map[string]string{}}
	mu             sync.Mutex
)

// Counter increments a variable.
func Counter(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	count++ // want `count`
	return &quill.Tool{Name: h.Slug}
}

// Registers records a name.
func Registers(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	mu.Lock()
	defer mu.Unlock()
	names[h.Slug] = true // want `names`
	return &quill.Tool{Name: h.Slug}
}

// ReadsUnderLock is the harmless counterpart of Registers.
func ReadsUnderLock(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	mu.Lock()
	defer mu.Unlock()
	log.Print(names[h.Slug])
	return &quill.Tool{Name: h.Slug}
}

// Caches fills a sync.Map.
func Caches(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	cache.LoadOrStore(h.Slug, 1) // want `cache`
	return &quill.Tool{Name: h.Slug}
}

// ReadsCache is the harmless counterpart of Caches.
func ReadsCache(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	cache.Load(h.Slug)
	return &quill.Tool{Name: h.Slug}
}

// Serial takes a serial number.
func Serial(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	n := serial.Add(1) // want `serial`
	return &quill.Tool{Input: n}
}

// Metric is the harmless counterpart of Serial.
func Metric(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	builds.Add(1)
	return &quill.Tool{Input: started}
}

// SharedDefaults writes below a copied variable.
func SharedDefaults(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := defaults
	c.Labels["k"] = h.Slug // want `defaults`
	return &c
}

// CopiedDefaults is the harmless counterpart of SharedDefaults.
func CopiedDefaults(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	c := defaults
	c.Name = h.Slug
	return &c
}

// OnceFill compiles once.
func OnceFill(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	once.Do(func() { pattern = regexp.MustCompile("a") })
	return &quill.Tool{Name: h.Slug}
}

// OnceIO reads a file once.
func OnceIO(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	loadOnce.Do(func() {
		text, _ = os.ReadFile("x") // want `filesystem`
	})
	return &quill.Tool{Name: h.Slug}
}

// Pooled borrows a buffer.
func Pooled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b := pool.Get().(*bytes.Buffer)
	defer pool.Put(b)
	b.Reset()
	b.WriteString(h.Slug)
	fmt.Fprintln(os.Stderr, b)
	return &quill.Tool{Name: h.Slug}
}

// Allowed declares two of its three capabilities.
//
//adaptlint:allow filesystem,timers
func Allowed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	_, _ = os.Stat("x")
	time.Sleep(1)
	_, _ = net.Dial("tcp", h.Name) // want `network`
	return &quill.Tool{Name: h.Slug}
}

// Localise is a transform that reads a variable.
//
//adaptlint:pure
func Localise(s string) string {
	return s + os.Getenv("LANG") // want `environment`
}

type Trimmer struct{}

// Trim is a transform with no effects.
//
//adaptlint:pure
func (Trimmer) Trim(s string) string { return strings.TrimSpace(s) }

// Tally is a transform that counts.
//
//adaptlint:pure
func (Trimmer) Tally(s string) string {
	count += len(s) // want `count`
	return s
}

// Live is an artifact whose method runs later.
type Live struct{ path string }

func (l Live) Read() ([]byte, error) { return os.ReadFile(l.path) }

// ToLiveTool returns it beside a cleanup function.
func ToLiveTool(h *agentproto.ToolHandle) (Live, func() error) {
	return Live{h.Slug}, func() error { return os.Remove(h.Slug) }
}
