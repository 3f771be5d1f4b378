package stdlib

import (
	"path"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/sym"
)

func TestWellKnownEntries(t *testing.T) {
	for name, want := range map[sym.Name]string{
		":error.Error":                         "dynamic",
		"bufio:NewReader":                      "returns=0",
		"bufio:Scanner.Scan":                   "writes=0 calls=0 methods=Read",
		"bytes:Clone":                          "",
		"bytes:TrimSpace":                      "returns=0",
		"compress/flate:Writer.Write":          "writes=0 calls=0 methods=Write",
		"container/list:List.PushBack":         "writes=0 returns=0,1 keeps=1",
		"context:WithValue":                    "returns=0,1,2",
		"crypto/sha256:Sum256":                 "",
		"crypto/tls:LoadX509KeyPair":           "opens=0,1 effects=filesystem",
		"crypto/x509:ParseCertificate":         "returns=0",
		"archive/zip:OpenReader":               "opens=0 effects=filesystem",
		"database/sql:Register":                "keeps=1 later=1 methods=Open effects=globals",
		"encoding/binary:Read":                 "writes=0,2 calls=0,1 methods=Read,Uint16,Uint32,Uint64",
		"encoding/binary:bigEndian.PutUint32":  "writes=1",
		"encoding/csv:NewWriter":               "returns=0",
		"encoding/json:Valid":                  "",
		"encoding/json/jsontext:Value.Compact": "writes=0",
		"encoding/json/jsontext:Value.IsValid": "",
		"flag:Parse":                           "effects=globals",
		"fmt:Fprintf":                          "writes=0 calls=0,2 methods=Error,Format,GoString,String,Write",
		"fmt:Sprintf":                          "calls=1 methods=Error,Format,GoString,String",
		"hash:Hash.Sum":                        "writes=1 returns=1 dynamic",
		"io:ReadAll":                           "writes=0 calls=0 methods=Read",
		"io:Reader.Read":                       "writes=0,1 dynamic",
		"io:Writer.Write":                      "writes=0 dynamic",
		"io/fs:ReadFile":                       "calls=0 opens=1 methods=Open,ReadFile",
		"maps:Insert":                          "writes=0 keeps=1 calls=1",
		"math/big:Int.Add":                     "writes=0 returns=0",
		"math/rand:Shuffle":                    "calls=1",
		"net/http:Get":                         "effects=network",
		"net/http:Handle":                      "keeps=1 later=1 methods=ServeHTTP effects=globals",
		"net/http:Header.Clone":                "",
		"net/smtp:Dial":                        "effects=network",
		"net/url:URL.Query":                    "",
		"os:Getenv":                            "effects=environment",
		"os:Open":                              "opens=0 effects=filesystem",
		"os:Setenv":                            "effects=globals",
		"os:Stat":                              "effects=filesystem",
		"os:TempDir":                           "",
		"os:UserHomeDir":                       "",
		"reflect:DeepEqual":                    "",
		"regexp:MustCompile":                   "",
		"regexp:Regexp.FindAll":                "returns=1",
		"slices:Clone":                         "returns=0",
		"strconv:AppendInt":                    "writes=0 returns=0",
		"sync:Mutex.Lock":                      "",
		"text/template:ParseFiles":             "opens=0 effects=filesystem",
		"text/template:Template.Execute":       "writes=1 calls=0,1,2 methods=*,Write",
		"time:AfterFunc":                       "later=1 effects=timers",
		"time:Now":                             "effects=clock",
		"unicode/utf8:EncodeRune":              "writes=0",
		"uuid:UUID.UnmarshalText":              "writes=0",
	} {
		if got, ok := Lookup(name); !ok || got.String() != want {
			t.Errorf("Lookup(%s) = %q, %t; want %q", name, got, ok, want)
		}
	}
}

// matching returns the entries whose names match the pattern, of which there
// must be some.
func matching(t *testing.T, pattern string) map[sym.Name]Behaviour {
	t.Helper()
	entries := map[sym.Name]Behaviour{}
	for name, b := range All() {
		if ok, _ := path.Match(pattern, string(name)); ok {
			entries[name] = b
		}
	}
	if len(entries) == 0 {
		t.Errorf("no entry matches %s", pattern)
	}
	return entries
}

// A write or an effect in one of these would be a false finding in ordinary code.
func TestEverydayCallsAreHarmless(t *testing.T) {
	for pattern := range strings.FieldsSeq(`fmt:Sprint* fmt:Errorf errors:Is errors:New context:* cmp:* path:* math:*
		encoding/json:Marshal* encoding/json/v2:Marshal encoding/xml:Marshal encoding/xml:MarshalIndent encoding/hex:*String encoding/base64:*String
		regexp:*Match* regexp:Regexp.Find* regexp:Regexp.Replace* regexp:*Compile* net/url:Parse* net/url:*.String
		log/slog:Logger.* log/slog:Value.* log/slog:Warn* log:Print* strconv:Parse* strconv:Format* unicode:*
		strings:[ACEFHIJLMNST]* strings:Replace strings:ReplaceAll bytes:[CEFHIJLMNST]* slices:Contains* slices:Sorted*
		time:Time.[B-FH-TW-Z]* time:Time.Add* time:Parse* time:LoadLocation mime:TypeByExtension math/rand:Int*`) {
		for name, b := range matching(t, pattern) {
			if b.Writes != 0 || b.Effects != nil {
				t.Errorf("%s %s: want no write and no effect", name, b)
			}
		}
	}
}

func TestDecodersAndAppendersWrite(t *testing.T) {
	for pattern, param := range map[string]int{
		"encoding/*:Decoder.Decode*": 1, "encoding/*:Unmarshal": 1, "encoding/json/v2:Unmarshal": 1, "fmt:Sscan": 1,
		"*:*.Unmarshal*": 0, "*/*:*.Unmarshal*": 0, "*:Append*": 0, "*:*.AppendText": 1, "*/*:*.AppendText": 1, "*/*:*.AppendBinary": 1,
	} {
		for name, b := range matching(t, pattern) {
			if !b.Writes.Has(param) && !strings.HasSuffix(string(name), ".Error") {
				t.Errorf("%s %s: want a write of argument %d", name, b, param)
			}
		}
	}
}

func TestLookup(t *testing.T) {
	var text strings.Builder
	var last sym.Name
	for name := range All() {
		if name <= last {
			t.Errorf("%s follows %s", name, last)
		}
		last = name
		b, ok := Lookup(name)
		if !ok {
			t.Errorf("%s is not found", name)
		}
		text.WriteString(strings.TrimSpace(string(name)+" "+b.String()) + "\n")
	}
	if text.String() != strings.ReplaceAll(table, "\r", "") {
		t.Error("the entries do not spell the table")
	}
	for _, name := range []sym.Name{"", "os:Ope", "os:Open2", "os:openFileNolog", "example.com/os:Open", "zzz:Z"} {
		if b, ok := Lookup(name); ok {
			t.Errorf("Lookup(%q) = %q, want none", name, b)
		}
	}
}

func TestParseRejects(t *testing.T) {
	for _, text := range []string{"writes", "writes=x", "writes=32", "reads=0", "effects=", "effects=disk", "methods=", "dynamic=1"} {
		if b, err := Parse(text); err == nil {
			t.Errorf("Parse(%q) = %q, want an error", text, b)
		}
	}
}

func BenchmarkLookup(b *testing.B) {
	for b.Loop() {
		Lookup("fmt:Fprintf")
	}
}
