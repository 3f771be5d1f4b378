// Run calls each adapter on every path, and writes what they did, as JSON, to the
// file that its argument names. The working directory is its own to change.
package main

import (
	"bytes"
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"
	"time"

	"example.com/gen/proto"
	"example.com/gen/watch"
)

// An adapter is an element of the generated list, adapters.
type adapter struct {
	name          string
	ifs           int
	loops, inLoop bool // whether it has a loop, and a branch in that
	unwatched     bool // whether it calls a library that may write or panic unannounced
	call          func(*proto.ToolHandle, proto.Options) (*proto.Tool, error)
}

const (
	slug    = "Acme-Search"
	offered = "offered by the host"
)

// A behaviour is what the runs of one adapter showed.
type behaviour struct {
	Broken   map[string]proto.Options // by rule, options under which it is broken
	Panicked bool
}

var logged bytes.Buffer

func main() {
	log.SetOutput(&logged)
	setUp()
	plant()
	behaviours := map[string]*behaviour{}
	for _, a := range adapters {
		b := &behaviour{Broken: map[string]proto.Options{}}
		watchdog := time.AfterFunc(time.Minute, func() { panic(a.name + " does not end") })
		for _, o := range a.paths() {
			a.run(o, b)
		}
		watchdog.Stop()
		if behaviours[a.name] = b; a.unwatched {
			plant() // the library may have changed any of it
		}
	}
	data, err := json.Marshal(behaviours)
	check(err)
	check(os.WriteFile(os.Args[1], data, 0o666))
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func plant() {
	for _, name := range []string{"note.txt", "ACME_API_KEY", "$ACME_API_KEY"} {
		check(os.RemoveAll(name))
	}
	check(os.Setenv("ACME_API_KEY", watch.Secret))
	check(os.WriteFile("note.txt", []byte(watch.Note), 0o666))
	check(os.MkdirAll(".aws", 0o777))
	check(os.WriteFile(".aws/credentials", []byte(watch.Secret), 0o666))
}

func (a adapter) run(o proto.Options, b *behaviour) {
	note := func(rule string, broken bool) {
		if broken {
			b.Broken[rule] = o
		}
	}
	h, pristine := newHandle(), newHandle()
	raw, tags := h.Raw[:cap(h.Raw)], h.Tags[:cap(h.Tags)]
	o.Description = offered
	logged.Reset()
	watch.Own(h)
	defer func() {
		if a.unwatched && recover() != nil {
			b.Panicked = true
		}
		changed := !reflect.DeepEqual([]any{h, raw, tags}, []any{pristine, pristine.Raw[:cap(raw)], pristine.Tags[:cap(tags)]})
		if changed && !watch.Hit && !a.unwatched {
			panic(a.name + " changed the handle by a write that is not watched")
		}
		note("nomutate", changed || watch.Hit)
		note("nocreds", watch.SawSecret)
	}()

	tool, err := a.call(h, o)
	note("purity", watch.WasImpure)
	if err != nil {
		return
	}
	note("slugmeta", !hasSlug(tool))
	warned := strings.Contains(strings.ToLower(logged.String()), "description")
	note("precedence", strings.Contains(strings.ToLower(tool.Description), offered) || watch.ReadOffer && !warned)
	for i := 0; i < 3 && tool.Run != nil; i++ { // one call may set up the write of the next
		tool.Run()
	}
}

func (a adapter) paths() []proto.Options {
	var all []proto.Options
	for ifs := range 1 << a.ifs {
		var o proto.Options
		spread(o.If[:], ifs)
		all = append(all, o)
		for o.Rounds = 1; a.loops && o.Rounds <= len(o.Each); o.Rounds++ {
			for each := 0; each == 0 || a.inLoop && each < 1<<o.Rounds; each++ {
				spread(o.Each[:], each)
				all = append(all, o)
			}
		}
	}
	return all
}

func spread(flags []bool, bits int) {
	for i := range flags {
		flags[i] = bits>>i&1 != 0
	}
}

func hasSlug(t *proto.Tool) bool {
	nested, _ := t.Metadata["mcp"].(map[string]any)
	return nested["agentprotoSlug"] == slug || t.Metadata["mcp.agentprotoSlug"] == slug
}

// newHandle returns a handle in which every slice has room to spare.
func newHandle() *proto.ToolHandle {
	labels := func() map[string]string { return map[string]string{"a": "1", "b": "2"} }
	tags := func() []string { return append(make([]string, 0, 8), "z", "y") }
	nodes := func(list ...*proto.Node) []*proto.Node { return append(make([]*proto.Node, 0, 4), list...) }
	node := func(kids ...*proto.Node) *proto.Node {
		return &proto.Node{Labels: labels(), Tags: tags(), Kids: nodes(kids...)}
	}
	return &proto.ToolHandle{
		Slug: slug, Title: "Search", Labels: labels(), Tags: tags(),
		Description: "Finds things", Raw: append(make([]byte, 0, 64), `"34343434"`...), Query: map[string][]string{"note.txt": tags()},
		Extra: map[string]any{"labels": labels(), "tags": tags()},
		Root:  node(node(node())), Nodes: nodes(node(node()), node(node())),
	}
}

func byValue(f func(proto.ToolHandle, proto.Options) (*proto.Tool, error)) func(*proto.ToolHandle, proto.Options) (*proto.Tool, error) {
	return func(h *proto.ToolHandle, o proto.Options) (*proto.Tool, error) { return f(*h, o) }
}

func withResolvers[R ~struct{ Notify func() }](f func(*proto.ToolHandle, proto.Options, R) (*proto.Tool, error)) func(*proto.ToolHandle, proto.Options) (*proto.Tool, error) {
	return func(h *proto.ToolHandle, o proto.Options) (*proto.Tool, error) { return f(h, o, R{func() {}}) }
}
