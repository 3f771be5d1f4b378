package standard

import (
	"cmp"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

// SlugKey is the metadata key and the field name under which the slug is kept.
const SlugKey = "agentprotoSlug"

// Traits is what a type means to the rules.
type Traits struct {
	Handle bool
	// Keywords lists the fields that hold JSON Schema validation keywords.
	Keywords []KeywordField
	// Property names the struct in which it holds the schema of one property, if it does.
	Property sym.Name
	// Spare lists the fields in which its own UnmarshalJSON could keep the keys that
	// it has no field for. CatchAll is set if a tag tells a decoder to.
	Spare    []string
	CatchAll bool
	// SlugHome is set if the type has a metadata map or an AgentprotoSlug field.
	SlugHome bool
	// Degradation lists the fields of a Degradation type, and is nil for others.
	Degradation []string
	Tool        *Tool
	// Getters describes the tool that the methods of a struct make of it, if they do.
	Getters *Tool
	// Allowed lists the capabilities that //adaptlint:allow holds its methods to.
	Allowed []string
}

// A KeywordField ties a struct field to the keyword that it holds.
type KeywordField struct {
	Field, Keyword string
	Kind           sym.Kind
}

// TraitsOf returns the traits of a named type or an unnamed struct.
func (m Marks) TraitsOf(t types.Type) Traits {
	traits := Traits{Handle: m.IsHandle(t), Tool: ToolOf(t)}
	for _, capability := range known.Capabilities {
		if m[Allowance(sym.IDOf(t).Named(), capability)] {
			traits.Allowed = append(traits.Allowed, capability)
		}
	}
	if m.IsDegradation(t) {
		for _, field := range sym.Fields(t) {
			traits.Degradation = append(traits.Degradation, field.Name())
		}
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		traits.Keywords = keywordsOf(s)
		if len(traits.Keywords) > 0 {
			traits.Spare, traits.CatchAll = spareFields(t, s)
			if property := propertyType(t); property != t && isSchemaStruct(property) {
				traits.Property = sym.IDOf(property).Named()
			}
		}
		traits.Getters = toolOfMembers(t, getters(types.NewPointer(t)))
		traits.SlugHome = hasSlugHome(t, 0)
	}
	return traits
}

// keywordsOf lists the fields of s that hold validation keywords, by their
// JSON key or else their name.
func keywordsOf(s *types.Struct) []KeywordField {
	var keywords []KeywordField
	for i := range s.NumFields() {
		field := s.Field(i)
		if inner, ok := field.Type().Underlying().(*types.Struct); ok && field.Embedded() {
			keywords = append(keywords, keywordsOf(inner)...)
			continue
		}
		key, _, _ := strings.Cut(reflect.StructTag(s.Tag(i)).Get("json"), ",")
		if keyword := cmp.Or(Keyword(key), Keyword(field.Name())); keyword != "" && field.Exported() {
			keywords = append(keywords, KeywordField{Field: field.Name(), Keyword: keyword, Kind: sym.KindOf(sym.Deref(field.Type()))})
		}
	}
	return keywords
}

// spareFields returns [Traits.Spare] and [Traits.CatchAll] for t, whose struct is s.
func spareFields(t types.Type, s *types.Struct) (spare []string, tagged bool) {
	if decoder, _, _ := types.LookupFieldOrMethod(t, true, nil, "UnmarshalJSON"); decoder == nil {
		return nil, false
	}
	for i := range s.NumFields() {
		if field := s.Field(i); Keyword(field.Name()) == "" && (isOpenMap(field.Type()) || sym.KindOf(field.Type()) == sym.Bytes) {
			spare = append(spare, field.Name())
			tagged = tagged || slices.ContainsFunc(sym.Words(s.Tag(i)), catchAllOptions.Has)
		}
	}
	return spare, tagged
}

// catchAllOptions are the options of struct tags by which decoders that work by
// reflection are told where to put unknown keys.
var catchAllOptions = sym.SetOf("extrafields extras inline unknown remain")

// isOpenMap reports whether t maps strings to anything at all.
func isOpenMap(t types.Type) bool {
	m, ok := t.Underlying().(*types.Map)
	return ok && sym.KindOf(m.Key()) == sym.String && (sym.KindOf(m.Elem()) == sym.Interface || sym.KindOf(m.Elem()) == sym.Bytes)
}

// IsMetadataField reports whether a string-keyed map in a field of that name
// can hold metadata.
func IsMetadataField(name string, exported bool) bool {
	lower := strings.ToLower(name)
	return (exported || lower == "meta" || lower == "metadata") && !HoldsSchema(name)
}

// HoldsSchema reports whether a field of that name holds a schema or part of one.
func HoldsSchema(name string) bool {
	return MemberOf(name).IsSchema() || HoldsNamedSchemas(Keyword(name))
}

// hasSlugHome reports whether the struct has a better place for the slug than
// its name. It looks no deeper than an artifact's own parts plausibly lie.
func hasSlugHome(t types.Type, depth int) bool {
	s, ok := sym.Deref(t).Underlying().(*types.Struct)
	if !ok || depth > 3 || depth > 0 && isForeignPart(t) {
		return false
	}
	isWrapper := sync.OnceValue(func() bool { return IsWrapper(t) }) // it reads every field
	for field := range s.Fields() {
		if strings.EqualFold(field.Name(), SlugKey) {
			return true
		}
		if !IsMetadataField(field.Name(), field.Exported() || field.Embedded()) {
			continue
		}
		if m, ok := field.Type().Underlying().(*types.Map); ok && sym.KindOf(m.Key()) == sym.String {
			if kind := sym.KindOf(m.Elem()); kind == sym.String || kind == sym.Interface || kind == sym.Map || kind == sym.Bytes {
				return true
			}
		}
		isOtherArm := mayBeOtherArm(field) && isWrapper()
		if !isOtherArm && hasSlugHome(field.Type(), depth+1) {
			return true
		}
	}
	return false
}

// isForeignPart reports whether t is something that an artifact refers to
// rather than consists of.
func isForeignPart(t types.Type) bool {
	named := sym.Named(t)
	if named == nil || named.Obj().Pkg() == nil {
		return false
	}
	name := named.Obj().Name()
	return known.InStandardLibrary(named.Obj().Pkg().Path()) ||
		strings.HasSuffix(name, "Client") || strings.HasSuffix(name, "Handle") || strings.HasSuffix(name, "Resolvers")
}
