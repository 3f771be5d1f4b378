// Package slug decides whether an artifact holds its handle's slug. It is the
// slugmeta analyzer's rule, applied to a value instead of to code.
package slug

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
	"github.com/adaptlint/adaptlint/internal/standard"
)

const (
	key    = standard.SlugKey
	remedy = `store the slug unchanged under a metadata key such as "<host>.` + key + `", or in a field named AgentprotoSlug`
)

// ErrNowhere says that the artifact, a func for example, has no place for a slug.
var ErrNowhere = errors.New("the artifact has nowhere to hold a slug")

// A Rule says what to look for.
type Rule struct {
	Slug string
	// Keys lists other metadata keys that may hold the slug.
	Keys []string
	// Composed says that the artifact is made of several handles, so that the
	// slug may be one of a list.
	Composed bool
	// IsSchema reports whether a map holds the handle's schema, and so is not
	// a metadata map.
	IsSchema func(*snapshot.Value) bool
}

// Check returns nil if the artifact holds the slug, else what to do about it.
func (r Rule) Check(artifact *snapshot.Value) error {
	if !isList(artifact) || len(artifact.Parts) == 0 {
		return r.check("artifact", artifact)
	}
	var first error
	for _, elem := range artifact.Parts {
		err := r.check("artifact"+elem.Step, elem.Value)
		if err == nil && r.Composed {
			return nil // the others belong to other handles
		}
		first = cmp.Or(first, err)
	}
	return first
}

func (r Rule) check(root string, artifact *snapshot.Value) error {
	places, misplaced := r.places(artifact)
	names, overruled := r.names(artifact)
	holds := func(p place) bool { return r.holds(p.Value) }
	if slices.ContainsFunc(places, holds) || slices.ContainsFunc(names, holds) {
		return nil
	}

	if len(places) > 0 {
		return fmt.Errorf("%s%s holds %s; %s", root, places[0].path, describe(places[0].Value), remedy)
	}
	if i := slices.IndexFunc(misplaced, holds); i >= 0 {
		return fmt.Errorf("the key of %s%s is misspelt or has no namespace; %s", root, misplaced[i].path, remedy)
	}
	if i := slices.IndexFunc(overruled, holds); i >= 0 {
		return fmt.Errorf("only %s%s holds it, although the artifact has a place for metadata; %s", root, overruled[i].path, remedy)
	}
	if len(names) > 0 {
		return fmt.Errorf("%s%s holds %s; set it to the slug, unchanged, or add a field named AgentprotoSlug", root, names[0].path, describe(names[0].Value))
	}
	if !r.hasMetadata(artifact.Type, artifact, make(map[reflect.Type]bool)) {
		return ErrNowhere
	}
	return fmt.Errorf("%s does not hold it; %s", root, remedy)
}

// A place is a part of the artifact that might hold the slug.
type place struct {
	path string
	*snapshot.Value
}

var flatKey = regexp.MustCompile(`^.+[./]` + key + `$`)

// places returns the entries and fields that are meant for a slug, and the
// other entries whose keys suggest that they were.
func (r Rule) places(artifact *snapshot.Value) (right, misplaced []place) {
	artifact.Walk(func(path string, p snapshot.Part) bool {
		if p.Field != "" && p.Kind() == reflect.Map && !standard.IsMetadataField(p.Field, !p.Unexported) {
			return false
		}
		switch {
		case flatKey.MatchString(p.Key), strings.EqualFold(p.Field, key), p.Key != "" && slices.Contains(r.Keys, p.Key):
			right = append(right, place{path, p.Value})
		case strings.Contains(strings.ToLower(p.Key), "slug"):
			misplaced = append(misplaced, place{path, p.Value})
		}
		for _, inner := range p.Parts {
			if p.Key != "" && inner.Key == key { // p.Key is the namespace
				right = append(right, place{path + inner.Step, inner.Value})
			}
		}
		return true
	})
	return right, misplaced
}

// names returns the Name and ID fields that may hold the slug, and those that
// may not because there is a better place.
func (r Rule) names(artifact *snapshot.Value) (usable, overruled []place) {
	artifact.Walk(func(path string, p snapshot.Part) bool {
		if p.Kind() != reflect.Struct {
			return true
		}
		if r.hasMetadata(p.Type, p.Value, make(map[reflect.Type]bool)) {
			p.Walk(func(rest string, inner snapshot.Part) bool {
				if isName(inner) {
					overruled = append(overruled, place{path + rest, inner.Value})
				}
				return true
			})
			return false
		}
		for _, field := range p.Parts {
			if isName(field) {
				usable = append(usable, place{path + field.Step, field.Value})
			}
		}
		return true
	})
	return usable, overruled
}

func isName(p snapshot.Part) bool {
	return strings.EqualFold(p.Field, "Name") || strings.EqualFold(p.Field, "ID")
}

// hasMetadata reports whether type t has a metadata map or an AgentprotoSlug
// field. The record v of a value of that type is nil past a nil pointer.
func (r Rule) hasMetadata(t reflect.Type, v *snapshot.Value, seen map[reflect.Type]bool) bool {
	if t == nil {
		return false
	}
	switch t.Kind() {
	case reflect.Pointer:
		return r.hasMetadata(t.Elem(), v, seen)
	case reflect.Map:
		return t.Key().Kind() == reflect.String && canHoldSlug(t.Elem()) && (v == nil || !r.IsSchema(v))
	case reflect.Struct:
		if seen[t] {
			return false
		}
		seen[t] = true
		for i := range t.NumField() {
			f := t.Field(i)
			if strings.EqualFold(f.Name, key) {
				return true
			}
			var field *snapshot.Value
			if v != nil && i < len(v.Parts) {
				field = v.Parts[i].Value
			}
			if standard.IsMetadataField(f.Name, f.IsExported() || f.Anonymous) && r.hasMetadata(f.Type, field, seen) {
				return true
			}
		}
	}
	return false
}

// canHoldSlug reports whether a map's elements can be a slug or a namespace.
func canHoldSlug(elem reflect.Type) bool {
	switch elem.Kind() {
	case reflect.String, reflect.Interface, reflect.Map:
		return true
	}
	return elem.Kind() == reflect.Slice && elem.Elem().Kind() == reflect.Uint8
}

// holds reports whether v is the slug, or a list of it. For composed handles the list may have
// the other slugs too, and may be joined into one string.
func (r Rule) holds(v *snapshot.Value) bool {
	isSlug := func(p snapshot.Part) bool { return p.Text == r.Slug }
	switch {
	case !isList(v) || v.Text != "":
		return v.Text == r.Slug || r.Composed && isJoinedInto(r.Slug, v.Text)
	case r.Composed:
		return slices.ContainsFunc(v.Parts, isSlug)
	}
	return len(v.Parts) > 0 && !slices.ContainsFunc(v.Parts, func(p snapshot.Part) bool { return !isSlug(p) })
}

// isJoinedInto reports whether slug is one of the items in a text such as "find,pay".
func isJoinedInto(slug, text string) bool {
	const separator = `[^\pL\pN_.-]`
	return regexp.MustCompile(`(^|` + separator + `)` + regexp.QuoteMeta(slug) + `($|` + separator + `)`).MatchString(text)
}

func isList(v *snapshot.Value) bool {
	return v.Kind() == reflect.Slice || v.Kind() == reflect.Array
}

func describe(v *snapshot.Value) string {
	if v.Kind() == reflect.String {
		return fmt.Sprintf("%q", v.Text)
	}
	return "something else"
}
