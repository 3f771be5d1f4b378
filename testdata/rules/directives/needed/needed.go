// Package needed has directives that are all in order.
package needed

import (
	"log"
	"os"
	"time"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

func region() string {
	return os.Getenv("REGION") //adaptlint:ignore nocreds the region is public
}

// Helper is waived where the finding sits.
func Helper(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: region()}
}

//adaptlint:ignore nocreds the zone is public
var zone = os.Getenv("ZONE")

// Initialiser is waived at the variable.
func Initialiser(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: zone}
}

// Omission is waived for what it leaves out.
//
//adaptlint:ignore slugmeta,constraints the host shows only names
func Omission(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Name}
}

// InLiteral is waived on one line of a longer statement.
func InLiteral(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{
		Name: h.Slug,
		//adaptlint:ignore purity the host sorts by age
		Description: time.Now().String(),
	}
}

// Literal is a function literal, waived as a whole.
//
//adaptlint:ignore nomutate revisions count projections
var Literal = func(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	log.Print(h.Slug)
	h.Revision++
	return &quill.Tool{Name: h.Slug}
}

// Disabled waives a rule that did not run.
//
//adaptlint:ignore naming the name is public API
func Disabled(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Name: h.Slug}
}

// Prose may mention a directive, as in //adaptlint:ignore or this line:
//
//	//adaptlint:allow network
//
// adaptlint: the linter has nothing to say about that.
func Prose() string { return "//adaptlint:nonsense" }

//adaptlint:handle
type Definition interface{ Name() string }

//adaptlint:resolvers
type Callbacks map[string]func()
