package twins

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// A Profile is the host's record of one model provider.
type Profile struct {
	Provider  string
	Model     string
	MaxTokens int
	APIKey    string
}

// fingerprint tells profiles apart, and takes in every field to do so.
func (p Profile) fingerprint() string {
	return digest(p.Provider, p.Model, strconv.Itoa(p.MaxTokens), p.APIKey) // want `APIKey`
}

// variant tells apart the profiles that can answer differently.
func (p Profile) variant() string {
	return digest(p.Provider, p.Model, strconv.Itoa(p.MaxTokens))
}

func digest(parts ...string) string {
	sum := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(sum, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(sum.Sum(nil)[:8])
}

// ModelResolvers is what an agent needs of its host.
type ModelResolvers interface {
	Profile(slug string) (Profile, bool)
	Complete(ctx context.Context, cacheKey, prompt string) (string, error)
}

func assemble(h *agentproto.AgentHandle, r ModelResolvers, key func(Profile) string) (*quill.Agent, error) {
	profile, ok := r.Profile(h.Slug)
	if !ok {
		return nil, fmt.Errorf("no profile for %q", h.Slug)
	}
	cacheKey := h.Slug + "@" + key(profile)
	return &quill.Agent{
		Name:     h.Name,
		Metadata: map[string]any{"quill.agentprotoSlug": h.Slug},
		Reply: func(ctx context.Context, prompt string) (string, error) {
			return r.Complete(ctx, cacheKey, h.Instructions+"\n\n"+prompt)
		},
	}, nil
}

// BuildCachedAgent keys the host's cache by the whole profile.
func BuildCachedAgent(h *agentproto.AgentHandle, r ModelResolvers) (*quill.Agent, error) {
	return assemble(h, r, Profile.fingerprint)
}

// BuildVariantAgent keys it by the public part.
func BuildVariantAgent(h *agentproto.AgentHandle, r ModelResolvers) (*quill.Agent, error) {
	return assemble(h, r, Profile.variant)
}
