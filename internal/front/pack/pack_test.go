package pack

import (
	"math/rand"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// A fact holds every type that travels in facts.
type fact struct {
	Func code.Func
	Type code.Type
	Map  map[sym.Name]code.Summary
}

var sameData = cmp.Options{cmpopts.EquateEmpty(), cmpopts.IgnoreUnexported(code.Pos{})}

// fill gives each exported part of v a random value, so that fields which are
// added later are tested too.
func fill(v reflect.Value, r *rand.Rand) {
	switch kind := v.Kind(); {
	case !v.CanSet() || r.Intn(8) == 0:
	case v.CanInt():
		v.SetInt(int64(r.Uint64()) >> r.Intn(64))
	case v.CanUint():
		v.SetUint(r.Uint64() >> r.Intn(64))
	case kind == reflect.Bool:
		v.SetBool(true)
	case kind == reflect.String:
		v.SetString("example.com/é\x00"[:r.Intn(16)] + strings.Repeat("ab"[r.Intn(2):], r.Intn(4)))
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case kind == reflect.Slice:
		n := r.Intn(4)
		v.Set(reflect.MakeSlice(v.Type(), n, n))
		for i := range n {
			fill(v.Index(i), r)
		}
	case kind == reflect.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range r.Intn(4) {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			fill(key, r)
			fill(value, r)
			v.SetMapIndex(key, value)
		}
	default:
		for _, field := range v.Fields() {
			fill(field, r)
		}
	}
}

func randomFact(seed int64) *fact {
	f := new(fact)
	fill(reflect.ValueOf(f).Elem(), rand.New(rand.NewSource(seed)))
	return f
}

func checkRoundTrip(t *testing.T, want *fact) {
	t.Helper()
	got, err := Of(want).Unpack()
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, sameData); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func TestRoundTrip(t *testing.T) {
	for seed := range int64(200) {
		checkRoundTrip(t, randomFact(seed))
	}
}

func TestWrongLengthIsAnError(t *testing.T) {
	packed := Of(randomFact(1))
	for n := range len(packed) {
		if _, err := packed[:n].Unpack(); err == nil {
			t.Errorf("no error for the first %d of %d bytes", n, len(packed))
		}
	}
	if _, err := append(packed, 0).Unpack(); err == nil {
		t.Error("no error for a byte too many")
	}
}

func TestNamesShareTheirPackage(t *testing.T) {
	const path = "example.com/a/rather/long/import/path"
	names := []sym.Name{path + ":F", "os:Getenv", path + ":T.M", path + ":F"}
	if n := strings.Count(string(Of(&names)), path); n != 1 {
		t.Errorf("the path is written %d times", n)
	}
}

func FuzzUnpack(f *testing.F) {
	for seed := range int64(8) {
		f.Add([]byte(Of(randomFact(seed))))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if v, err := Packed[fact](data).Unpack(); err == nil {
			checkRoundTrip(t, v)
		}
	})
}

func TestRewrite(t *testing.T) {
	type place struct{ File, Note string }
	type report struct {
		Files  []string
		ByName map[string]place
	}
	tag := func(field, text string) string { return field + "=" + text }
	got, err := Rewritten(&report{[]string{"a", "b"}, map[string]place{"key": {"c", "d"}}}, tag).UnpackRewritten(tag)
	want := &report{[]string{"Files=Files=a", "Files=Files=b"}, map[string]place{"key": {"File=File=c", "Note=Note=d"}}}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("error %v; (-want +got):\n%s", err, diff)
	}
}
