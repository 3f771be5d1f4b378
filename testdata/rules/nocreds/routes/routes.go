// Package routes reaches the environment, or seems to, by the routes that larger programs take.
package routes

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
	"example.com/rules/relay"
)

type Driver interface {
	Execute(ctx context.Context, in map[string]any) (any, error)
}

type httpDriver struct{}

func (httpDriver) Execute(context.Context, map[string]any) (any, error) {
	return os.Getenv("DRIVER_KEY") != "", nil
}

type DriverResolvers struct {
	Driver func(slug string) Driver
	Bind   func(slug string) relay.Handler
}

// NewResolvers is the host's wiring, and may read keys.
func NewResolvers() DriverResolvers {
	return DriverResolvers{Driver: func(string) Driver { log.Print(os.Getenv("WIRING")); return httpDriver{} }}
}

// HostDriver calls a driver that a resolver returned.
func HostDriver(h *agentproto.ToolHandle, r DriverResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) { return r.Driver(h.Slug).Execute(ctx, in) }}
}

// HostHandler calls a function that a resolver returned.
func HostHandler(h *agentproto.ToolHandle, r DriverResolvers) *quill.Tool {
	run := r.Bind(h.Slug)
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) { return run(ctx, in) }}
}

// DefaultResolver fills a missing resolver in with code of its own.
func DefaultResolver(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if r.ResolveRef == nil {
		r.ResolveRef = func(ref string) (string, error) {
			return os.Getenv("REF_ROOT") + ref, nil // want `REF_ROOT`
		}
	}
	ref, _ := r.ResolveRef(h.Slug)
	return &quill.Tool{Endpoint: ref}
}

type MethodResolvers struct{}

func (MethodResolvers) Invoke(slug string) string { return os.Getenv("HOST_KEY") } // want `HOST_KEY`

// ConcreteResolver calls a method that its own package declares, and so is no resolver.
func ConcreteResolver(h *agentproto.ToolHandle, r MethodResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: r.Invoke(h.Slug)}
}

type config struct {
	timeout time.Duration
	source  func(string) (string, bool)
}

func envOr[T any](key string, parse func(string) (T, error), fallback T) T {
	v, err := parse(os.Getenv(key)) // want `TIMEOUT`
	if err != nil {
		return fallback
	}
	return v
}

var (
	once   sync.Once
	loaded *config
)

func current() *config {
	once.Do(func() { loaded = &config{timeout: envOr("TIMEOUT", time.ParseDuration, time.Second)} })
	return loaded
}

// Singleton reads settings that are loaded once.
func Singleton(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Timeout: current().timeout}
}

var token string

// LoadToken is called by the program, and by no adapter.
func LoadToken() { token = os.Getenv("TOKEN") }

var sources = struct{ env, fixed func() string }{
	env:   func() string { return os.Getenv("UNUSED") },
	fixed: func() string { return "fixed" },
}

// OneField calls the harmless field of a table.
func OneField(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: sources.fixed()}
}

type store interface{ get(string) string }
type envStore struct{}
type mapStore map[string]string

func (envStore) get(k string) string {
	return os.Getenv(k) // want `environment|STORE`
}
func (m mapStore) get(k string) string { return m[k] }

var _ store = envStore{}

func open(kind string, labels map[string]string) store {
	switch kind {
	case "env":
		return envStore{}
	default:
		return mapStore(labels)
	}
}

// Chosen lets the handle choose the store.
func Chosen(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: open(h.Labels["store"], h.Labels).get("STORE")}
}

type SelfHandle struct {
	Slug    string
	APIKey  string
	Auth    struct{ Token string }
	Execute func(map[string]any) (any, error)
}

func (h SelfHandle) home() string {
	return os.Getenv("TOOL_HOME") // want `TOOL_HOME`
}

// Declared reads what the handle declares.
func Declared(h SelfHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: h.APIKey + h.Auth.Token}
}

// HandleMethod calls a method of the handle that reads.
func HandleMethod(h SelfHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: h.home()}
}

// DeclaredNames looks up the secrets that the handle names.
func DeclaredNames(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	missing := slices.ContainsFunc(h.Requires.Secrets, func(name string) bool {
		_, ok := os.LookupEnv(name) // want `environment`
		return !ok
	})
	return &quill.Tool{Confirm: missing}
}

func mapped(names []string, f func(string) string) (out []string) {
	for _, name := range names {
		out = append(out, f(name)) // want `environment`
	}
	return out
}

// Mapped passes the reader to a helper.
func Mapped(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: mapped(h.Requires.Secrets, os.Getenv)}
}

type redacted struct{}

func (redacted) LogValue() slog.Value {
	return slog.StringValue(os.Getenv("LOGGED")) // want `LOGGED`
}

// Logged logs a value that computes itself.
func Logged(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	slog.Info("built", "by", redacted{})
	return &quill.Tool{Name: h.Slug}
}

type encoded struct{}

func (encoded) MarshalJSON() ([]byte, error) {
	return json.Marshal(os.Getenv("ENCODED")) // want `ENCODED`
}

// Encoded marshals a map that holds such a value.
func Encoded(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := json.Marshal(map[string]any{"server": encoded{}})
	return &quill.Tool{Input: b}
}

// Directories asks the standard library where things are.
func Directories(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	home, _ := os.UserHomeDir()
	cache, _ := os.UserCacheDir()
	name, _ := os.Hostname()
	return &quill.Tool{Tags: []string{home, cache, name}}
}

// Command asks a program for a token.
func Command(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out, _ := exec.Command("vault", "kv", "get", h.Slug).Output() // want `secret store`
	return &quill.Tool{Input: out}
}

func setHeader(req *http.Request, name, value string) {
	req.Header.Set(name, value) // want `Authorization`
}

// NamedByCaller passes the header's name to a helper.
func NamedByCaller(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	setHeader(req, "Accept", "*/*")
	setHeader(req, "Authorization", fmt.Sprintf("Bearer %s", h.Name))
	return &quill.Tool{Name: h.Slug}
}

// CallHeaders reads the header from a plain map.
func CallHeaders(h *agentproto.ToolHandle, r agentproto.HostResolvers, headers map[string]string) *quill.Tool {
	return &quill.Tool{Endpoint: strings.TrimPrefix(headers["Authorization"], "Bearer ")} // want `Authorization`
}

// AuthorizationLabel names a policy, not a header.
func AuthorizationLabel(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Metadata: map[string]any{"authorization": h.Approval, "cookie": false}}
}

// SettingsMap takes a key from a map of settings.
func SettingsMap(h *agentproto.ToolHandle, r agentproto.HostResolvers, settings map[string]string) *quill.Tool {
	return &quill.Tool{Endpoint: settings["api_key"]} // want `api_key`
}

// Strips takes secrets out of the call's input.
func Strips(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Run: func(ctx context.Context, in map[string]any) (any, error) {
		delete(in, "api_key")
		if _, ok := in["password"]; ok {
			in["password"] = "***"
		}
		return r.RunTool(ctx, h.Slug, in)
	}}
}

// unproven: ByName

// ByName calls a method by reflection.
func ByName(h *agentproto.ToolHandle, r agentproto.HostResolvers, plugin any) *quill.Tool {
	reflect.ValueOf(plugin).MethodByName(h.Name).Call(nil)
	return &quill.Tool{Name: h.Slug}
}
