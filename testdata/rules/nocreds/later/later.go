// Package later reaches credentials in code that the adapter sets up but does not call.
package later

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"flag"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/http/cookiejar"
	"net/smtp"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

type signing struct{ next http.RoundTripper }

func (s signing) RoundTrip(req *http.Request) (*http.Response, error) {
	req.Header.Add("Authorization", "Bearer x") // want `Authorization`
	return s.next.RoundTrip(req)
}

// Transport installs a round tripper that authenticates.
func Transport(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	client := &http.Client{Transport: signing{http.DefaultTransport}}
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		return client.Get(h.Labels["url"])
	}}
}

// ToHTTPTool returns a handler that checks the caller.
func ToHTTPTool(h *agentproto.ToolHandle) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, req *http.Request) {
		if _, _, ok := req.BasicAuth(); !ok { // want `authenticates`
			w.WriteHeader(http.StatusUnauthorized)
		}
	})
}

// ToMuxTool registers a handler with a library.
func ToMuxTool(h *agentproto.ToolHandle) *http.ServeMux {
	mux := http.NewServeMux()
	mux.HandleFunc("/"+h.Slug, func(w http.ResponseWriter, req *http.Request) {
		c, _ := req.Cookie("sid") // want `authenticates`
		fmt.Fprint(w, c)
	})
	return mux
}

type middleware func(relay.Handler) relay.Handler

func withTenant(next relay.Handler) relay.Handler {
	return func(ctx context.Context, in map[string]any) (any, error) {
		in["tenant"] = os.Getenv("TENANT") // want `TENANT`
		return next(ctx, in)
	}
}

func withLog(next relay.Handler) relay.Handler {
	return func(ctx context.Context, in map[string]any) (any, error) {
		slog.InfoContext(ctx, "call")
		return next(ctx, in)
	}
}

func chain(slug string, r agentproto.HostResolvers, layers ...middleware) relay.Handler {
	var run relay.Handler = func(ctx context.Context, in map[string]any) (any, error) { return r.RunTool(ctx, slug, in) }
	for _, layer := range slices.Backward(layers) {
		run = layer(run)
	}
	return run
}

// Layered wraps its handler in middleware.
func Layered(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Slug, relay.WithHandler(chain(h.Slug, r, withLog, withTenant)))
}

// Logged leaves out the layer that reads.
func Logged(h *agentproto.ToolHandle, r agentproto.HostResolvers) *relay.Tool {
	return relay.NewTool(h.Slug, relay.WithHandler(chain(h.Slug, r, withLog)))
}

type base struct{}

func (base) Region() string {
	return os.Getenv("EMBEDDED") // want `EMBEDDED`
}

type Callable interface{ Name() string }

type embedding struct {
	base
	slug string
}

func (e *embedding) Name() string { return e.slug }

// Embeds returns, as an interface, a type with a promoted method that reads.
func Embeds(h *agentproto.ToolHandle, r agentproto.HostResolvers) Callable {
	return &embedding{slug: h.Slug}
}

type worker struct{}

func (worker) run(ctx context.Context, in map[string]any) (any, error) { return in, nil }
func (worker) debug() string                                           { return os.Getenv("WORKER_DEBUG") }

// MethodValue stores one method of a type whose other method reads.
func MethodValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: worker{}.run}
}

var lookup = os.LookupEnv

// Seam reads through a variable kept for tests.
func Seam(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	v, _ := lookup("SEAM") // want `SEAM`
	return &quill.Tool{Endpoint: v}
}

type Options struct{ Lookup func(string) string }

// Fallback uses the environment when no function is given.
func Fallback(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Options) *quill.Tool {
	if o.Lookup == nil {
		o.Lookup = os.Getenv
	}
	return &quill.Tool{Endpoint: o.Lookup("FALLBACK")} // want `FALLBACK`
}

var providers = map[string]func() string{}

func register(name string, f func() string) { providers[name] = f }

func init() {
	register("env", func() string {
		return os.Getenv("REGISTERED") // want `REGISTERED`
	})
}

// Registered calls what init registered.
func Registered(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: providers[h.Name]()}
}

var (
	host = cmp.Or(os.Getenv("API_HOST"), "localhost") // want `API_HOST`
	root = "https://" + host
)

// Derived reads a variable that is computed from another.
func Derived(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: root}
}

var driverKey, greeting string

func init() {
	driverKey = os.Getenv("DRIVER_KEY")
	greeting = "hello"
}

// SameInit reads a variable that the same init fills without the environment.
func SameInit(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: greeting}
}

var verbose bool

func init() {
	if os.Getenv("VERBOSE") != "" { // want `VERBOSE`
		verbose = true
	}
}

// Switched reads a variable that the environment decides.
func Switched(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Confirm: verbose}
}

var region = flag.String("region", os.Getenv("FLAG_REGION"), "") // want `FLAG_REGION`

// Flag reads a flag whose default comes from the environment.
func Flag(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: *region}
}

// Timer reads in a callback.
func Timer(ctx context.Context, h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	context.AfterFunc(ctx, func() {
		log.Print(os.Getenv("AFTER")) // want `AFTER`
	})
	return &quill.Tool{Name: h.Slug}
}

// Placeholders reads in a regexp's callback.
func Placeholders(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	text := regexp.MustCompile(`\$\w+`).ReplaceAllStringFunc(h.Description, func(m string) string {
		return os.Getenv(m[1:]) // want `environment`
	})
	return &quill.Tool{Description: text}
}

// Command hands the environment to a child process.
func Command(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		cmd := exec.CommandContext(ctx, h.Slug)
		cmd.Env = append(cmd.Environ(), "A=1") // want `environment`
		return cmd.Output()
	}}
}

const keyHeader = "x-api-key"

// Others authenticates in less common ways.
func Others(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	t := &quill.Tool{Labels: map[string]string{}}
	req.Header[http.CanonicalHeaderKey(keyHeader)] = h.Tags // want `(?i)x-api-key`
	t.Labels["Authorization"] = "Bearer " + h.Name          // want `Authorization`
	t.Input, _ = cookiejar.New(nil)                         // want `authenticates`
	t.Output = smtp.PlainAuth("", "u", "p", "mail")         // want `authenticates`
	req.URL.User = url.UserPassword("u", "p")               // want `authenticates`
	return t
}

// HeaderTable sets headers from a map.
func HeaderTable(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	headers := map[string]string{"Accept": "*/*", "X-API-Key": h.Name} // want `(?i)x-api-key`
	return &quill.Tool{Labels: headers}
}

// Scrubs copies all but the sensitive headers.
func Scrubs(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	out := map[string]string{}
	for name, values := range req.Header {
		switch strings.ToLower(name) {
		case "authorization", "cookie":
			out[name] = "***"
		default:
			out[name] = values[0]
		}
	}
	if req.Header.Get("Authorization") != "" {
		req.Header.Set("Authorization", "<redacted>")
	}
	return &quill.Tool{Labels: out}
}

// ServerTrust sets TLS up without a client certificate.
func ServerTrust(h *agentproto.ToolHandle, r agentproto.HostResolvers, pem []byte) *quill.Tool {
	pool := x509.NewCertPool()
	pool.AppendCertsFromPEM(pem)
	return &quill.Tool{Input: &tls.Config{RootCAs: pool, MinVersion: tls.VersionTLS13}}
}
