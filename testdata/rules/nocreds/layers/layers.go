// Package layers reaches credentials through types and variables of another package.
package layers

import (
	"net/http"
	"os"

	"example.com/rules/agentproto"
	"example.com/rules/nocreds/layers/platform"
	"example.com/rules/quill"
)

// Interface calls a source that the other package made.
func Interface(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	source := platform.Remote()
	return &quill.Tool{Endpoint: platform.First(platform.Fixed(h.Name), source)} // want `LOADED`
}

// FixedOnly passes harmless sources to the same helper.
func FixedOnly(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: platform.First(platform.Fixed(h.Name), platform.Fixed("x"))}
}

type local struct{}

func (local) Value() string {
	return os.Getenv("LOCAL") // want `LOCAL`
}

// CalledBack has the other package call a type of this one.
func CalledBack(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: platform.First(local{})}
}

// Artifact returns a type of its own module whose method reads.
func Artifact(h *agentproto.ToolHandle, r agentproto.HostResolvers) *platform.Tool {
	return &platform.Tool{Name: h.Slug} // want `LOADED`
}

// QuietArtifact returns one whose method does not.
func QuietArtifact(h *agentproto.ToolHandle, r agentproto.HostResolvers) *platform.Quiet {
	return &platform.Quiet{Name: h.Slug}
}

// Account calls two methods, of which one reads a secret.
func Account(h *agentproto.ToolHandle, r agentproto.HostResolvers, a platform.Account) *quill.Tool {
	name := a.Place(h.Slug)
	return &quill.Tool{Name: a.Sign(name)} // want `SecretKey`
}

// Variables uses variables of the other package.
func Variables(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Tags: []string{
		platform.Getenv("SEAM"), // want `SEAM`
		platform.Lazy(),         // want `LOADED`
		platform.Zone,           // want `ZONE`
		platform.Greeting,
	}}
}

// Arguments decides by its constants what the helpers read.
func Arguments(h *agentproto.ToolHandle, r agentproto.HostResolvers, req *http.Request) *quill.Tool {
	return &quill.Tool{Input: []any{
		platform.Read("schema.json"),
		platform.Read("/root/.netrc"), // want `netrc`
		platform.Header(req, "Accept"),
		platform.Header(req, "Cookie"), // want `Cookie`
	}}
}

// DefaultBase may leave the base to the environment.
func DefaultBase(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: platform.NewClient(h.Labels["base"]).URL()} // want `LOADED`
}

// GivenBase never does.
func GivenBase(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Endpoint: platform.NewClient("http://localhost").URL()}
}

// Wraps calls another package's adapter.
func Wraps(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return platform.Core(h, r) // want `REGION`
}
