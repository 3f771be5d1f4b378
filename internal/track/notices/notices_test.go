package notices_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/tracetest"
)

const decls = `import ("errors"; "log")
var _, _ = errors.New, log.Print`

func TestNotices(t *testing.T) {
	for _, test := range []struct {
		source string
		want   []string
	}{
		{`log.Print("dropped", h.Name)`, []string{`[dropped] about [h.Name]`}},
		{`log.Print("long", len(h.Name))`, []string{`[long] about [h.Name]`}},
		{`if o.On { r.Warn("on") }`, []string{`[on] about [o.On]`}},
		{`t.Data = errors.New("bad")`, []string{`[bad] about []`}},
		{`t.Data = "no one is told"`, nil},
	} {
		var got []string
		for _, n := range tracetest.Adapter(t, decls, test.source).Notices.All {
			got = append(got, fmt.Sprintf("%v about %v", n.Words, n.About))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s\n got %q\nwant %q", test.source, got, test.want)
		}
	}
}
