package proto

type ID string

type Tool struct {
	Name        string
	Description string
	Metadata    map[string]any
	Labels      map[string]string
	Run         func()
}

func (t *Tool) Set(key string, value any) *Tool {
	t.Metadata[key] = value
	return t
}

type Option func(*Tool)

func With(key string, value any) Option {
	return func(t *Tool) { t.Metadata[key] = value }
}

func WithMetadata(m map[string]any) Option {
	return func(t *Tool) { t.Metadata = m }
}

func NewTool(opts ...Option) *Tool {
	t := &Tool{Metadata: map[string]any{}}
	for _, opt := range opts {
		opt(t)
	}
	return t
}
