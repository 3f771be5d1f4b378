// Package setup reads secrets in constructors, options and setters beside its adapters.
package setup

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"strings"
	"sync"
	"sync/atomic"
	"text/template"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type (
	handle    = *agentproto.ToolHandle
	resolvers = agentproto.HostResolvers
)

func getenv(name, fallback string) string {
	if v, ok := os.LookupEnv("ACME_" + name); ok {
		return v
	}
	return fallback
}

// Factory has a secret and a setting that come from the same helper.
type Factory struct {
	res            resolvers
	region, suffix string
	query          url.Values
	labels         map[string]string
	args           []string
	once           func() string
	current        atomic.Pointer[Endpoint]
	table          sync.Map
}

type Endpoint struct{ Host, Path string }

func New(r resolvers) *Factory {
	f := &Factory{res: r, region: getenv("REGION", "eu"), suffix: getenv("API_KEY", "")}
	f.query = url.Values{}
	f.query.Set("k", f.suffix)
	f.query.Set("region", f.region)
	f.labels = map[string]string{"region": f.region, "upstream": fmt.Sprintf("https://%s@example.com", f.suffix)}
	f.args = append(f.args, "--region", f.region)
	f.once = sync.OnceValue(func() string { return f.suffix })
	f.current.Store(&Endpoint{Host: f.region, Path: "/" + f.suffix})
	f.table.Store("region", f.region)
	f.table.Store("upstream", f.suffix)
	return f
}

func (f *Factory) Suffix(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.suffix} // want `reads f.suffix, which holds \$ACME_API_KEY`
}

func (f *Factory) Region(h handle) *quill.Tool { return &quill.Tool{Endpoint: f.region, Tags: f.args} }

func (f *Factory) WholeQuery(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.query.Encode()} // want `f.query, which holds \$ACME_API_KEY`
}

func (f *Factory) OneParameter(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.query.Get("region")}
}

func (f *Factory) OneLabel(h handle) *quill.Tool { return &quill.Tool{Endpoint: f.labels["region"]} }

func (f *Factory) EveryLabel(h handle) *quill.Tool {
	t := new(quill.Tool)
	for _, label := range f.labels { // want `\$ACME_API_KEY`
		t.Tags = append(t.Tags, label)
	}
	return t
}

func (f *Factory) Lazy(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.once()} // want `calls f.once, which uses \$ACME_API_KEY`
}

func (f *Factory) CurrentHost(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.current.Load().Host}
}

func (f *Factory) CurrentPath(h handle) *quill.Tool {
	return &quill.Tool{Endpoint: f.current.Load().Path} // want `f.current.Load\(\).Path, which holds`
}

func (f *Factory) TableRegion(h handle) *quill.Tool {
	v, _ := f.table.Load("region")
	return &quill.Tool{Endpoint: v.(string)}
}

func (f *Factory) TableUpstream(h handle) *quill.Tool {
	v, _ := f.table.Load("upstream")
	return &quill.Tool{Endpoint: v.(string)} // want `\$ACME_API_KEY`
}

// Sources has one field for each kind of source.
type Sources struct {
	res                                                resolvers
	file, located, command, expanded, named, assembled string
	mapped, notes, answer, digest, lowered             string
}

type Paths struct{ TokenFile, NotesFile string }

func NewSources(r resolvers, paths Paths, password string) *Sources {
	s := &Sources{res: r, named: strings.TrimSpace(password), expanded: os.ExpandEnv("?k=${ACME_TOKEN}")}
	file, _ := os.ReadFile("/run/secrets/upstream")
	located, _ := os.ReadFile(paths.TokenFile)
	notes, _ := os.ReadFile(paths.NotesFile)
	out, _ := exec.Command("gh", "auth", "token").Output()
	s.file, s.located, s.notes, s.command = string(file), string(located), string(notes), string(out)
	var b strings.Builder
	fmt.Fprintf(&b, "k=%s", file)
	s.assembled = b.String()
	req, _ := http.NewRequest("GET", "https://example.com", nil)
	req.Header.Set("Authorization", s.file)
	if resp, err := http.DefaultClient.Do(req); err == nil {
		_ = json.NewDecoder(resp.Body).Decode(&s.answer)
	}
	s.mapped, s.lowered = os.Expand("$ACME_PASSWORD", os.Getenv), os.Expand("$ACME_PASSWORD", strings.ToLower)
	s.digest = fmt.Sprint(len(s.file))
	return s
}

func (s *Sources) Secrets(h handle) *quill.Tool {
	return &quill.Tool{Tags: []string{
		s.file,      // want `the file /run/secrets/upstream`
		s.located,   // want `what TokenFile points to`
		s.command,   // want `holds gh`
		s.expanded,  // want `\$ACME_TOKEN`
		s.mapped,    // want `\$ACME_PASSWORD`
		s.named,     // want `holds password`
		s.assembled, // want `/run/secrets/upstream`
	}}
}

func (s *Sources) Plain(h handle) *quill.Tool {
	return &quill.Tool{Tags: []string{s.notes, s.answer, s.digest, s.lowered}}
}

// Optioned is filled by options that nothing in sight applies.
type Optioned struct {
	res         resolvers
	extra, zone string
}

type Option func(*Optioned)

func FromEnvironment() Option {
	return func(o *Optioned) { o.extra, o.zone = os.Getenv("ACME_TOKEN"), os.Getenv("ZONE") }
}

func (o *Optioned) Extra(h handle) *quill.Tool { return &quill.Tool{Endpoint: o.extra} } // want `\$ACME_TOKEN`

func (o *Optioned) Zone(h handle) *quill.Tool { return &quill.Tool{Endpoint: o.zone} }

// Config is assumed to come from its constructor, and Pair is too general for that.
type (
	Config struct{ Base, Key string }
	Pair   struct{ Name, Value string }
	Target struct{ URL string }
)

func Load() (*Config, error) { return &Config{os.Getenv("ACME_URL"), os.Getenv("ACME_API_KEY")}, nil }
func Auth() Pair             { return Pair{"k", os.Getenv("ACME_API_KEY")} }
func Database() Target       { return Target{"db://" + os.Getenv("DB_PASSWORD")} }
func Search() Target         { return Target{"https://example.com"} }

func Loaded(h handle, r resolvers, c Config) *quill.Tool {
	return &quill.Tool{Name: c.Base, Endpoint: c.Key} // want `c.Key, which holds \$ACME_API_KEY`
}

func General(h handle, r resolvers, p Pair, t Target) *quill.Tool {
	return &quill.Tool{Name: p.Value, Endpoint: t.URL}
}

// Tabled is filled from a table, which does not show which variable goes to which field.
type Tabled struct {
	res        resolvers
	zone, pass string
}

func NewTabled() *Tabled {
	t := new(Tabled)
	for _, row := range []struct {
		dst  *string
		name string
	}{{&t.zone, "ZONE"}, {&t.pass, "DB_PASSWORD"}} {
		*row.dst = os.Getenv(row.name)
	}
	return t
}

// unproven: Tabled.Zone
func (t *Tabled) Zone(h handle) *quill.Tool { return &quill.Tool{Endpoint: t.zone} }

// Clients has clients that its constructor builds, and one that it is given.
type Clients struct {
	res                          resolvers
	plain, timed, signing, given *http.Client
	now                          func() time.Time
}

type timing struct{ next http.RoundTripper }

func (t timing) RoundTrip(q *http.Request) (*http.Response, error) {
	defer log.Print(time.Now())
	return t.next.RoundTrip(q)
}

type signing struct {
	next  http.RoundTripper
	value string
}

func (s *signing) RoundTrip(q *http.Request) (*http.Response, error) {
	q.Header.Set("X-Signed", s.value)
	return s.next.RoundTrip(q)
}

func NewClients(r resolvers, given *http.Client) *Clients {
	return &Clients{
		res: r, given: given, now: time.Now,
		plain:   &http.Client{Timeout: time.Second},
		timed:   &http.Client{Transport: timing{http.DefaultTransport}},
		signing: &http.Client{Transport: timing{&signing{http.DefaultTransport, os.Getenv("ACME_TOKEN")}}},
	}
}

func get(c *http.Client) *quill.Tool {
	return &quill.Tool{Run: func(context.Context, map[string]any) (any, error) {
		return c.Get("https://example.com") // want `sends requests through c.signing, which authenticates with \$ACME_TOKEN`
	}}
}

func (c *Clients) Plain(h handle) *quill.Tool   { return get(c.plain) }
func (c *Clients) Timed(h handle) *quill.Tool   { return get(c.timed) }
func (c *Clients) Signing(h handle) *quill.Tool { return get(c.signing) }
func (c *Clients) Clock(h handle) *quill.Tool   { return &quill.Tool{Name: c.now().String()} }

// unproven: Clients.Given
func (c *Clients) Given(h handle) *quill.Tool { return get(c.given) }

// Headers names headers by what its constructor stores.
type Headers struct {
	res                   resolvers
	trace, custom, signed string
}

func NewHeaders(custom string) *Headers {
	return &Headers{trace: "X-Trace", custom: custom, signed: "X-Api-Key"}
}

func headed(name string) *quill.Tool {
	header := http.Header{}
	header.Set(name, "1") // want `x.signed, which holds the name of the X-Api-Key header`
	return &quill.Tool{Input: header}
}

func (x *Headers) Trace(h handle) *quill.Tool  { return headed(x.trace) }
func (x *Headers) Signed(h handle) *quill.Tool { return headed(x.signed) }

// unproven: Headers.Custom
func (x *Headers) Custom(h handle) *quill.Tool { return headed(x.custom) }

// Whole is read by libraries.
type Whole struct {
	Region   string
	Hidden   string `json:"-" env:"HIDDEN_TOKEN"`
	password string
}

type (
	Masked struct{ Region, APIKey string }
	Leaky  struct{ Region, APIKey string }
	Secret struct{ v string }
)

func (m Masked) MarshalJSON() ([]byte, error) { return json.Marshal(m.Region) }

func (l Leaky) MarshalJSON() ([]byte, error) {
	type plain Leaky
	return json.Marshal(plain(l)) // want `APIKey`
}

func (s Secret) Reveal() string { return s.v } // want `reads the credential s.v`

func encoded(v any) *quill.Tool {
	data, _ := json.Marshal(v)
	return &quill.Tool{Input: data}
}

func Encodes(h handle, r resolvers, w Whole) *quill.Tool        { return encoded(w) }
func EncodesMasked(h handle, r resolvers, m Masked) *quill.Tool { return encoded(m) }
func EncodesLeaky(h handle, r resolvers, l Leaky) *quill.Tool   { return encoded(l) }
func Reveals(h handle, r resolvers, s Secret) *quill.Tool       { return &quill.Tool{Name: s.Reveal()} }

func Prints(h handle, r resolvers, w *Whole) *quill.Tool {
	return &quill.Tool{Name: fmt.Sprintf("%+v", w)} // want `credential Hidden` `credential password`
}

func Logs(h handle, r resolvers, all []Masked) *quill.Tool {
	slog.Info("building", slog.Any("first", struct{ Leaky Whole }{})) // a value of its own making
	log.Print(all)                                                    // want `credential APIKey`
	return nil
}

var page = template.Must(template.New("").Parse("{{.}}"))

func Executes(h handle, r resolvers, m Masked) *quill.Tool {
	var b strings.Builder
	_ = page.Execute(&b, m) // want `credential APIKey`
	return &quill.Tool{Name: b.String()}
}

// Arguments of a call to the tool are no outside input.
func Arguments(h handle, r resolvers) func(json.RawMessage) string {
	return func(raw json.RawMessage) string {
		var in struct{ Password string }
		_ = json.Unmarshal(raw, &in)
		return in.Password
	}
}

// ByHand puts a credential in a query, a command line and a path.
func ByHand(h handle, r resolvers, c struct{ A, B, TokenFile string }) *quill.Tool {
	_ = exec.Command("tool", "--token", c.B) // want `authenticates with --token`
	_, _ = os.ReadFile(c.TokenFile)          // want `opens the credential file that c.TokenFile names`
	_ = "https://example.com/?page_token=" + c.A
	return &quill.Tool{Endpoint: "https://example.com/?access_token=" + c.A + "&v=1"} // want `authenticates with access_token`
}
