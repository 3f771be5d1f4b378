// Package spec declares the types of the standard.
package spec

type ToolHandle struct {
	Slug   string
	Tags   []string
	Labels map[string]string
}

type HostResolvers struct {
	Run func(slug string) error
}

type Degradation struct {
	Field, Reason, Handle string
}
