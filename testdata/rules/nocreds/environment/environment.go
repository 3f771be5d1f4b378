// Package environment reads variables directly and through common idioms.
package environment

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"syscall"
	"text/template"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// Lookup looks a variable up.
func Lookup(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if v, ok := os.LookupEnv("REGION"); ok { // want `REGION`
		log.Print(v)
	}
	return &quill.Tool{Name: h.Slug}
}

// LookupLabel is the harmless counterpart of Lookup.
func LookupLabel(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	if v, ok := h.Labels["REGION"]; ok {
		log.Print(v)
	}
	return &quill.Tool{Name: h.Slug}
}

// WholeEnviron copies every variable.
func WholeEnviron(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: os.Environ()} // want `Environ`
}

// ExpandsEnv expands a template.
func ExpandsEnv(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: os.ExpandEnv(h.Description)} // want `ExpandEnv`
}

// Syscall goes below package os.
func Syscall(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	v, _ := syscall.Getenv("ZONE") // want `ZONE`
	return &quill.Tool{Endpoint: v}
}

// ExpandMapping passes the reader as a value.
func ExpandMapping(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: os.Expand(h.Name, os.Getenv)} // want `Getenv`
}

// ExpandUpper is the harmless counterpart of ExpandMapping.
func ExpandUpper(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: os.Expand(h.Name, strings.ToUpper)}
}

// Deferred reads on the way out.
func Deferred(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	defer func() {
		t.Endpoint = os.Getenv("DEFERRED") // want `DEFERRED`
	}()
	return t
}

// InRun reads at call time.
func InRun(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	t.Run = func(ctx context.Context, in map[string]any) (any, error) {
		return os.Getenv("LATE"), nil // want `LATE`
	}
	return t
}

// LocalGetenv calls a namesake.
func LocalGetenv(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: Getenv("HOME")}
}

func Getenv(key string) string { return "fixed-" + key }

// StdlibReadsItsOwn leaves time zones and proxies to the standard library.
func StdlibReadsItsOwn(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	loc, _ := time.LoadLocation("UTC")
	c := &http.Client{Transport: &http.Transport{Proxy: http.ProxyFromEnvironment}}
	return &quill.Tool{Endpoint: os.TempDir(), Input: loc, Output: c}
}

var endpoint = os.Getenv("ENDPOINT") // want `ENDPOINT`
var fixedEndpoint = "local"
var unread = os.Getenv("UNREAD")
var zone string

func init() {
	zone = os.Getenv("INIT_ZONE") // want `INIT_ZONE`
}

var lazy = sync.OnceValue(func() string {
	return os.Getenv("LAZY") // want `LAZY`
})
var sources = map[string]func() string{
	"env": func() string {
		return os.Getenv("TABLE") // want `TABLE`
	},
	"none": func() string { return "" },
}

// Initialiser reads a variable filled at load.
func Initialiser(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: endpoint}
}

// ConstantInitialiser is the harmless counterpart of Initialiser.
func ConstantInitialiser(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: fixedEndpoint}
}

// FromInit reads what init stored.
func FromInit(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: zone}
}

// OnceValue reads lazily.
func OnceValue(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: lazy()}
}

// Table picks from a table of functions.
func Table(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: sources[h.Name]()}
}

type source interface{ get() string }
type envSource struct{}

func (envSource) get() string {
	return os.Getenv("IFACE") // want `IFACE`
}

type unbuiltSource struct{}

func (unbuiltSource) get() string { return os.Getenv("UNBUILT") } // want `GivenSource reads \$UNBUILT`

type fixedSource struct{}

func (fixedSource) get() string { return "" }

type layered struct{ source }

// Chain asks a slice of interfaces.
func Chain(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	for _, s := range []source{fixedSource{}, layered{envSource{}}} {
		t.Endpoint += s.get()
	}
	return t
}

// FixedChain is the harmless counterpart of Chain.
func FixedChain(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	t := &quill.Tool{Name: h.Slug}
	for _, s := range []source{fixedSource{}, layered{fixedSource{}}} {
		t.Endpoint += s.get()
	}
	return t
}

// GivenSource calls an interface that only this package can implement.
func GivenSource(h *agentproto.ToolHandle, r agentproto.HostResolvers, s source) *quill.Tool {
	return &quill.Tool{Endpoint: s.get()}
}

type exprSource struct{}

func (*exprSource) get() string {
	return os.Getenv("EXPR") // want `EXPR`
}
func first[S source](s S) string { return s.get() }

type genericSource struct{}

func (genericSource) get() string {
	return os.Getenv("GENERIC") // want `GENERIC`
}
func settings(yield func(string) bool) {
	yield(os.Getenv("SEQ")) // want `SEQ`
}

// MethodExpression calls through a method expression.
func MethodExpression(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	get := (*exprSource).get
	return &quill.Tool{Endpoint: get(new(exprSource))}
}

// Generic calls through a type parameter.
func Generic(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: first(genericSource{})}
}

// GenericFixed is the harmless counterpart of Generic.
func GenericFixed(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: first(fixedSource{})}
}

// Collected drains an iterator.
func Collected(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: slices.Collect(settings)}
}

// OverChannel runs a job that it sent itself.
func OverChannel(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	jobs := make(chan func() string, 1)
	jobs <- func() string {
		return os.Getenv("JOB") // want `JOB`
	}
	return &quill.Tool{Endpoint: (<-jobs)()}
}

type banner struct{}

func (banner) String() string {
	return os.Getenv("BANNER") // want `BANNER`
}

// Stringer formats a value whose String method reads.
func Stringer(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: fmt.Sprint(banner{})}
}

// TemplateFuncs hands the reader to a template.
func TemplateFuncs(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	tpl := template.Must(template.New("").Funcs(template.FuncMap{"env": os.Getenv}).Parse(h.Description)) // want `Getenv`
	var b strings.Builder
	_ = tpl.Execute(&b, nil) // want `Getenv`
	return &quill.Tool{Description: b.String()}
}

type Runner struct{ slug string }

func (x *Runner) Region() string {
	return os.Getenv("METHOD") // want `METHOD`
}

// OwnArtifact returns a type whose method reads.
func OwnArtifact(h *agentproto.ToolHandle, r agentproto.HostResolvers) *Runner {
	return &Runner{h.Slug}
}

// Beside returns a cleanup function that reads.
func Beside(h *agentproto.ToolHandle, r agentproto.HostResolvers) (*quill.Tool, func()) {
	return &quill.Tool{Name: h.Slug}, func() {
		log.Print(os.Getenv("CLEANUP")) // want `CLEANUP`
	}
}
