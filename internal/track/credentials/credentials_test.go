package credentials_test

import (
	"fmt"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/track"
)

const decls = `import "net/http"
func serve(t *Tool, f func(in, out *http.Request)) { t.Data = f }`

func TestHeaders(t *testing.T) {
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, e := range trace.Effects.All {
			if e.Class == known.Authentication {
				lines = append(lines, fmt.Sprint(e.Detail, " is used: ", e.Flows))
			}
		}
		if trace.Credentials.Redacts("AUTHORIZATION") {
			lines = append(lines, "redacted")
		}
		return lines
	}, tracetest.Cases{
		`http.Header{}.Set("Accept", o.Name)`:               nil,
		`http.Header{}.Set("Authorization", o.Name)`:        {"Authorization is used: true"},
		`t.Data = map[string]string{"X-Api-Key": o.Name}`:   {"X-Api-Key is used: true"},
		`t.Data = http.Header{}.Get("Authorization") != ""`: {"Authorization is used: false"},
		`http.Header{}.Del("Authorization")`:                {"redacted"},
		`http.Header{}.Set("Authorization", "[REDACTED]")`:  {"redacted"},
	})
}

func TestForwards(t *testing.T) {
	tracetest.Table(t, decls, func(trace *track.Trace) (lines []string) {
		for _, f := range trace.Credentials.Forwards {
			lines = append(lines, f.Header)
		}
		return lines
	}, tracetest.Cases{
		`serve(t, func(in, out *http.Request) { out.Header = in.Header })`:                                                 {"Authorization", "X-Api-Key", "Cookie"},
		`serve(t, func(in, out *http.Request) { for k, v := range in.Header { if k != "Cookie" { out.Header[k] = v } } })`: {"Authorization", "X-Api-Key"},
		`serve(t, func(in, out *http.Request) { for k, v := range in.Header { if k == "Accept" { out.Header[k] = v } } })`: nil,
	})
}
