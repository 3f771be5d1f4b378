package sym

import (
	"strings"
	"testing"
)

func TestShort(t *testing.T) {
	for name, want := range map[Name]string{
		"net/http:Client.Do":           "http.Client.Do",
		"math/rand/v2:N":               "rand.N",
		"example.com/core/v1:Secret":   "v1.Secret",
		"gopkg.in/yaml.v3:Marshal":     "yaml.Marshal",
		"example.com/go-host:Tool":     "host.Tool",
		"example.com/host-sdk-go:Tool": "host.Tool",
		":recover":                     "recover",
	} {
		if got := name.Short(); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestPartsOfNames(t *testing.T) {
	for _, test := range []struct {
		name, home, receiver Name
		literal              bool
	}{
		{"a.b/p:F", "a.b/p:F", "", false},
		{"a.b/p:T.M", "a.b/p:T.M", "a.b/p:T", false},
		{"a.b/p:T.M$1", "a.b/p:T.M", "", true},
		{"a.b/p:v$init", "a.b/p:v", "", false},
	} {
		if n := test.name; n.Home() != test.home || n.Receiver() != test.receiver || n.IsLiteral() != test.literal {
			t.Errorf("got %q, %q, %t; want %+v", n.Home(), n.Receiver(), n.IsLiteral(), test)
		}
	}
}

func TestWords(t *testing.T) {
	for name, want := range map[string]string{
		"APIKey": "api key", "ACME_API_KEY": "acme api key", "x-api-key": "x api key",
		"oauth2Token": "oauth token", "toolIDs": "tool ids", "__": "",
	} {
		if got := strings.Join(Words(name), " "); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestParamSetKeepsLateParameters(t *testing.T) {
	if s := ParamAt(40); !s.Has(40) || s.Has(0) {
		t.Errorf("ParamAt(40) = %b", s)
	}
}
