// Package discovery tells adapters from other functions; each one reads a variable.
package discovery

import (
	"context"
	"iter"
	"log"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/discovery/defs"
	"example.com/rules/quill"
)

type base struct{ ID string }
type slug string
type PromotedHandle struct{ *base }
type KindedHandle struct{ Slug slug }
type BoxHandle[T any] struct {
	Slug  string
	Value T
}
type FileHandle struct{ ID int }
type NamedHandle struct{ Name string }
type Record struct{ Slug string }
type Alias = agentproto.ToolHandle
type Projector struct{ r agentproto.HostResolvers }
type Plain struct{}

// Promoted promotes its ID.
func Promoted(h PromotedHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("PROMOTED")) // want `PROMOTED`
	return nil
}

// Kinded has a string-kinded slug.
func Kinded(h KindedHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("KINDED")) // want `KINDED`
	return nil
}

// Boxed takes a generic handle.
func Boxed(h *BoxHandle[int], r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("BOXED")) // want `BOXED`
	return nil
}

// Aliased takes an alias.
func Aliased(h *Alias, r *agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("ALIASED")) // want `ALIASED`
	return nil
}

// Constrained takes a type parameter.
func Constrained[H agentproto.DefinitionHandle](h H, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("CONSTRAINED")) // want `CONSTRAINED`
	return nil
}

// Marked takes types marked elsewhere.
func Marked(m defs.Manifest, k defs.Hooks) *quill.Tool {
	log.Print(os.Getenv("MARKED")) // want `MARKED`
	return nil
}

// Sliced takes a slice.
func Sliced(hs []*agentproto.ToolHandle, r agentproto.HostResolvers) []*quill.Tool {
	log.Print(os.Getenv("SLICED")) // want `SLICED`
	return nil
}

// Mapped takes a map.
func Mapped(hs map[string]*agentproto.ToolHandle, r agentproto.HostResolvers) map[string]*quill.Tool {
	log.Print(os.Getenv("MAPPED")) // want `MAPPED`
	return nil
}

// Iterated takes an iterator.
func Iterated(hs iter.Seq[*agentproto.ToolHandle], r agentproto.HostResolvers) []*quill.Tool {
	log.Print(os.Getenv("ITERATED")) // want `ITERATED`
	return nil
}

// Paired takes an iterator of pairs.
func Paired(hs iter.Seq2[string, *agentproto.ToolHandle], r agentproto.HostResolvers) []*quill.Tool {
	log.Print(os.Getenv("PAIRED")) // want `PAIRED`
	return nil
}

// Variadic takes a context and a variadic.
func Variadic(ctx context.Context, r agentproto.HostResolvers, hs ...*agentproto.ToolHandle) []*quill.Tool {
	log.Print(os.Getenv("VARIADIC")) // want `VARIADIC`
	return nil
}

// Project finds resolvers on its receiver.
func (p *Projector) Project(h *agentproto.ToolHandle) *quill.Tool {
	log.Print(os.Getenv("PROJECT")) // want `PROJECT`
	return nil
}

// toQuillTool is known by its unexported name.
func toQuillTool(h *agentproto.ToolHandle) *quill.Tool {
	log.Print(os.Getenv("TOQUILLTOOL")) // want `TOQUILLTOOL`
	return nil
}

// MakeQuillAgents is known by a plural name.
func MakeQuillAgents(hs []*agentproto.AgentHandle) []*quill.Agent {
	log.Print(os.Getenv("MAKEQUILLAGENTS")) // want `MAKEQUILLAGENTS`
	return nil
}

// BuildQuillProcessor is known by name.
func BuildQuillProcessor(h agentproto.ProcessorHandle) *quill.Processor {
	log.Print(os.Getenv("BUILDQUILLPROCESSOR")) // want `BUILDQUILLPROCESSOR`
	return nil
}

// NumericID takes a handle without a text ID.
func NumericID(h FileHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("NUMERICID"))
	return nil
}

// OnlyName takes a type with no slug.
func OnlyName(h NamedHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("ONLYNAME"))
	return nil
}

// WrongSuffix takes no handle.
func WrongSuffix(h Record, r agentproto.HostResolvers) *quill.Tool {
	log.Print(os.Getenv("WRONGSUFFIX"))
	return nil
}

// Convert has neither resolvers nor the name, but exports a tool of another package.
func Convert(h *agentproto.ToolHandle) *quill.Tool {
	log.Print(os.Getenv("CONVERT")) // want `CONVERT`
	return nil
}

// totalTool merely begins with to.
func totalTool(h *agentproto.ToolHandle) *quill.Tool {
	log.Print(os.Getenv("TOTALTOOL"))
	return nil
}

// project has no resolvers on its receiver.
func (Plain) project(h *agentproto.ToolHandle) *quill.Tool {
	log.Print(os.Getenv("PROJECT"))
	return nil
}

// Validate returns an error.
func Validate(h *agentproto.ToolHandle, r agentproto.HostResolvers) error {
	log.Print(os.Getenv("VALIDATE"))
	return nil
}

// Reload returns a handle.
func Reload(h *agentproto.ToolHandle, r agentproto.HostResolvers) *agentproto.ToolHandle {
	log.Print(os.Getenv("RELOAD"))
	return nil
}

// Losses returns degradations.
func Losses(h *agentproto.ToolHandle, r agentproto.HostResolvers) []agentproto.Degradation {
	log.Print(os.Getenv("LOSSES"))
	return nil
}

// NewDriver is a driver.
func NewDriver() *quill.Tool {
	log.Print(os.Getenv("NEWDRIVER"))
	return nil
}

// Literal is a function literal.
var Literal agentproto.Adapter[*agentproto.ToolHandle, *quill.Tool] = func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: os.Getenv("LITERAL")} // want `LITERAL`
}

// Factory returns an adapter.
func Factory() func(*agentproto.ToolHandle, agentproto.HostResolvers) *quill.Tool {
	return func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
		return &quill.Tool{Name: os.Getenv("INNER")} // want `INNER`
	}
}

// Forced is an adapter by directive.
//
//adaptlint:adapter
func Forced(ctx context.Context, rec Record) string {
	return os.Getenv("FORCED") // want `FORCED`
}
