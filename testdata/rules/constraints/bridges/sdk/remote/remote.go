// Package remote is a made-up client whose tool type also serves those who write tools.
package remote

import (
	"context"
	"encoding/json"
)

// Tool has a second field for its schema, which decoding never fills.
type Tool struct {
	Name, Description string
	InputSchema       any
	RawInputSchema    json.RawMessage `json:"-"`
}

// Client talks to a server.
type Client interface {
	List(ctx context.Context) ([]Tool, error)
}
