package rule

import (
	"cmp"
	"strings"

	"github.com/adaptlint/adaptlint/internal/front/code"
	"github.com/adaptlint/adaptlint/internal/hosts"
)

// HostOf returns the host that a tool of type t is meant for, given the field or key that
// holds its schema. t is nil for a map.
func (p *Pass) HostOf(t *code.Type, schema string) *hosts.Host {
	artifact := hosts.Artifact{SchemaKey: schema, Package: p.Pkg.Path()}
	if t == nil || t.Name.Package() == "" {
		artifact.Keys = []string{schema}
		return hosts.Of(artifact)
	}
	artifact.Type = t.Name.Package() + "." + t.Name.Last()
	for _, field := range t.Fields {
		key, _, _ := strings.Cut(field.JSON, ",")
		if field.Name == schema {
			artifact.SchemaKey = cmp.Or(key, schema)
		}
		if key != "-" && key != "" {
			artifact.Keys = append(artifact.Keys, key)
		}
	}
	return hosts.Of(artifact)
}
