package library

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/memory"
	"github.com/adaptlint/adaptlint/internal/flow/origin"
	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// intrinsic handles the functions whose exact result matters.
func (l *Library) intrinsic(c *Call) (*memory.Value, bool) {
	m, x, y := c.Mem, c.Arg(0), c.Arg(1)
	switch known.Canonical(c.Name) {
	case ":delete":
		c.Delete(x, y)
	case ":clear":
		c.clear(x)
	case ":copy":
		c.Write(x, "copy", y)
		for _, it := range m.Collapse(c.elements(y)) {
			c.Grow(m.Address(x, origin.EveryElement), m.Adding(it.Value))
		}
		return m.Unknown, true
	case ":panic": // deferred, or in a go statement
	case ":close", "sync:WaitGroup.Done", known.ModelPackage + ":Signal":
		c.Signal(x)
	case ":recover":
		return c.Recover(), true
	case known.ModelPackage + ":Hold":
		m.Hold(&c.State.Heap, c.At, x, y)
	case known.ModelPackage + ":Held":
		held := m.Zero
		for _, a := range x.AltsOrNil() {
			held = m.Join(held, m.HeldBy(c.State.Heap, a))
		}
		return held, true
	case known.ModelPackage + ":Shared":
		for _, a := range x.Filter(memory.Alt.IsGlobalRef).AltsOrNil() {
			y = y.Labelled(m.Shared.Label(a.Object.Site.Variable()))
		}
		return y, true
	case known.ModelPackage + ":Maybe":
		return m.Unknown, true
	case known.ModelPackage + ":None":
		return m.Zero.Flagged(memory.Stale, 0), true
	case ":UnsafeSlice", ":UnsafeSliceData", ":UnsafeStringData", ":UnsafeAdd":
		return c.Unsafe(c.Args...), true
	case ":UnsafeString":
		return m.Unknown.Labelled(c.taint(memory.Verbatim, x)), true
	case "maps:Copy", "golang.org/x/exp/maps:Copy":
		c.copyEntries(x, y)
	case "maps:Clone", "golang.org/x/exp/maps:Clone":
		return c.shallowClone(x, sym.Map), true
	case "slices:Clone", "golang.org/x/exp/slices:Clone":
		return c.shallowClone(x, sym.Slice), true
	case "slices:Clip":
		return x.Flagged(memory.Clipped, 0), true
	case "slices:Contains", "slices:ContainsFunc":
		isLocal := func(a memory.Alt) bool { return a.IsZeroAtom() || a.IsRef() && !a.Object.Global }
		return m.Zero, len(c.elements(x)) == 0 && x.All(isLocal)
	case "bytes:NewBuffer":
		if x.NonZero() == memory.False {
			return c.Allocate(m.Zero), true
		}
		return x, true
	case "slices:Grow", "sort:Reverse", "strings:Clone", "net/http:CanonicalHeaderKey", "net/textproto:CanonicalMIMEHeaderKey", "path/filepath:Clean", "path:Clean", "path/filepath:FromSlash",
		"path/filepath:Abs", "text/template:Must", "html/template:Must", "encoding/json:NewEncoder", "encoding/gob:NewEncoder", "bufio:NewWriter":
		return x, true
	case "context:Context.Done", "context:Context.Err", "context:Cause":
		return c.contextState(x)
	case "errors:Join":
		return c.wrap(c.joinErrors(x), x), true
	case "errors:As":
		c.callHooks()
		return c.errorAs(x, y), true
	case "encoding/json:Decoder.DisallowUnknownFields":
		l.strict = m.Join(l.strict, x)
	default:
		result := c.text()
		return result, result != nil
	}
	return nil, true
}

func (c *Call) clear(x *memory.Value) {
	c.Write(x, "clear")
	c.Modify(x, func(old *memory.Value) *memory.Value {
		if old.ListOrNil() != nil {
			return memory.ListOf(memory.Item{Value: c.Mem.Zero, Many: true})
		}
		return &memory.Value{Record: &memory.Record{Base: c.Mem.Zero}}
	})
}

// copyEntries is maps.Copy.
func (c *Call) copyEntries(dst, src *memory.Value) {
	m := c.Mem
	c.Write(dst, "maps.Copy", src)
	for _, it := range m.Entries(c.State.Heap, src) {
		switch names, other := it.Key.Constants(); {
		case other || len(names) != 1:
			m.AddEntry(&c.State.Heap, c.At, dst, it.Key, it.Value)
		case it.Many:
			c.Modify(m.Address(dst, origin.KeySelector(names[0])), m.Adding(it.Value))
		default:
			c.Modify(m.Address(dst, origin.KeySelector(names[0])), memory.Replace(it.Value))
		}
	}
}

// shallowClone is maps.Clone and slices.Clone.
func (c *Call) shallowClone(v *memory.Value, kind sym.Kind) *memory.Value {
	m := c.Mem
	if v.NonZero() == memory.False {
		return m.Zero
	}
	content := m.Load(c.State.Heap, v)
	if content == nil {
		return m.Zero
	}
	if kind == sym.Slice && content.Record != nil {
		content = memory.ListOf(c.elements(v)...)
	}
	content = content.Labelled(c.Traverse(interp.Traversal{Purpose: interp.Clones, Value: v}))
	clone := c.Allocate(content).Labelled(m.Taint(v, memory.Mentioned))
	clone.Alts[0].Object.IsMap = kind == sym.Map
	if v.NonZero() != memory.True {
		clone = clone.Flagged(memory.MaybeNil, 0)
	}
	return clone
}

// contextState is Context.Done, Context.Err and context.Cause. Once a path has
// seen that a context is done, its error is never nil again.
func (c *Call) contextState(ctx *memory.Value) (*memory.Value, bool) {
	m := c.Mem
	if ctx.SoleInput() == nil {
		return nil, false
	}
	channel := m.Origins.Child(ctx.SoleInput(), interp.DoneChannel)
	if c.Name.Last() == "Done" {
		return m.Input(channel), true
	}
	done, err := c.IsDone(channel), m.Unknown.Flagged(memory.NonZero, 0)
	if slices.Contains(c.State.Conditions, done) {
		return err, true
	}
	return m.Join(m.Zero, memory.Just(m.When(err.Alts[0], done))), true
}
