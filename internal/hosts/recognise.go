package hosts

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// signs are what tells that an artifact is meant for a host.
type signs struct {
	// sdks lists the modules or packages whose types are the host's.
	sdks []string
	// words matches the names that a project gives to its own types for the host, to
	// the packages that hold those, and to the keys that wrap a tool.
	words *regexp.Regexp
	// schemaKeys lists the keys that may hold the input schema.
	schemaKeys []string
	// otherKeys lists all the other keys that the host knows in a tool. If
	// it is nil, the keys alone do not tell this host from another.
	otherKeys []string
}

// An Artifact describes a converted tool. Any of its fields may be empty.
type Artifact struct {
	Type      string   // its Go type, as in "google.golang.org/genai.FunctionDeclaration"
	SchemaKey string   // the JSON key or, failing that, the field that holds its input schema
	Keys      []string // all the JSON keys of its type
	Wrappers  []string // the keys and fields that lead to it, such as "functionDeclarations"
	Package   string   // the import path of its converter
	UpperCase bool     // its schema spells types as in "OBJECT"
}

// OfType returns the host whose SDK declares the Go type, or [Unknown].
func OfType(goType string) *Host { return Of(Artifact{Type: goType}) }

// Of returns the host that the artifact is meant for, or [Unknown]. It goes by the
// strongest evidence that there is: an SDK's type, then a name that agrees with the
// shape of the JSON, then that shape alone.
func Of(a Artifact) *Host {
	pkg, typeName := "", a.Type
	if dot := strings.LastIndexByte(a.Type, '.'); dot >= 0 {
		pkg, typeName = a.Type[:dot], a.Type[dot+1:]
	}
	fromSDK := func(h *Host) bool {
		return slices.ContainsFunc(h.signs.sdks, func(sdk string) bool { return strings.HasPrefix(pkg+"/", sdk+"/") })
	}
	hasKey := func(h *Host) bool { return containsFold(h.signs.schemaKeys, a.SchemaKey) }
	namedIn := func(names ...string) func(*Host) bool {
		return func(h *Host) bool { return hasKey(h) && slices.ContainsFunc(names, h.signs.words.MatchString) }
	}
	evidence := []func(*Host) bool{
		func(h *Host) bool { return fromSDK(h) && hasKey(h) },
		func(h *Host) bool { return fromSDK(h) },
		namedIn(typeName),
		namedIn(a.Wrappers...),
		namedIn(path.Base(cmp.Or(pkg, a.Package))), // a map has no package of its own
		func(h *Host) bool {
			return hasKey(h) && a.UpperCase && h.Dialect == OpenAPI && !slices.Contains(a.Wrappers, "function")
		},
		func(h *Host) bool { return hasKey(h) && h.knowsAll(a.Keys) },
	}
	for _, points := range evidence {
		if i := slices.IndexFunc(table, points); i >= 0 {
			return table[i]
		}
	}
	return Unknown
}

// knowsAll reports whether the host knows each of the keys. A framework's own type
// may look like a host's but for a key such as "provider_options".
func (h *Host) knowsAll(keys []string) bool {
	known := slices.Concat([]string{"name", "description"}, h.signs.schemaKeys, h.signs.otherKeys)
	isForeign := func(key string) bool { return !containsFold(known, key) }
	return h.signs.otherKeys != nil && len(keys) > 0 && !slices.ContainsFunc(keys, isForeign)
}

func containsFold(keys []string, key string) bool {
	return slices.ContainsFunc(keys, func(other string) bool { return strings.EqualFold(other, key) })
}
