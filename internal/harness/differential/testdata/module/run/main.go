// Run calls each adapter on every path, and prints what they did as JSON.
package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"

	"example.com/gen/proto"
	"example.com/gen/watch"
)

// An adapter is an element of the generated list, adapters.
type adapter struct {
	name          string
	ifs           int
	loops, inLoop bool // whether it has a loop, and a branch in that
	call          func(*proto.ToolHandle, proto.Options) (*proto.Tool, error)
}

const slug = "Acme-Search"

func main() {
	// For each adapter and rule, options under which the rule is broken.
	broken := map[string]map[string]proto.Options{}
	pristine := newHandle()
	for _, a := range adapters {
		broken[a.name] = map[string]proto.Options{}
		for _, o := range a.paths() {
			h := newHandle()
			watch.Own(h)
			tool, err := a.call(h, o)
			if err == nil && !hasSlug(tool) {
				broken[a.name]["slugmeta"] = o
			}
			if err == nil && tool.Run != nil {
				for range 3 { // one call may set up the write of the next
					tool.Run()
				}
			}
			if watch.Hit {
				broken[a.name]["nomutate"] = o
			} else if !reflect.DeepEqual(h, pristine) {
				log.Fatalf("%s changed the handle by a write that is not watched", a.name)
			}
		}
	}
	if err := json.NewEncoder(os.Stdout).Encode(broken); err != nil {
		log.Fatal(err)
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
		Extra: map[string]any{"labels": labels(), "tags": tags()},
		Root:  node(node(node())), Nodes: nodes(node(node()), node(node())),
	}
}

func byValue(f func(proto.ToolHandle, proto.Options) (*proto.Tool, error)) func(*proto.ToolHandle, proto.Options) (*proto.Tool, error) {
	return func(h *proto.ToolHandle, o proto.Options) (*proto.Tool, error) { return f(*h, o) }
}
