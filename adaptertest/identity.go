package adaptertest

import (
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest/internal/slug"
	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

// awkwardSlugs are what an adapter changes when it makes a slug fit the host's
// rules for names. It may refuse them, but not change them.
var awkwardSlugs = []string{
	"Find_Invoices",
	"billing.invoices.v2",
	"@acme/find-invoices",
	"2nd look",
	"überfällig-請求",
	strings.Repeat("long-", 30) + "slug",
}

func awkwardTrials() (awkward []trial) {
	for _, s := range awkwardSlugs {
		t := plainTrial()
		t.Slug = s
		awkward = append(awkward, t)
	}
	return awkward
}

func (k *kit[H, A, D]) recoverSlugs(r *report, trials []trial) error {
	judged := false
	for _, t := range trials {
		p, err := k.try(t)
		if err != nil {
			r.failIfPanic(err)
			continue
		}
		rule := slug.Rule{Slug: t.Slug, Keys: k.hooks.SlugKeys, Composed: isComposed[H](), IsSchema: holdsSchema}
		err = rule.Check(k.record(p.artifact))
		if errors.Is(err, slug.ErrNowhere) {
			continue
		}
		judged = true
		if err != nil {
			r.fail(err.Error(), "the slug %q is lost: %v\n%v", t.Slug, err, t)
		}
	}
	if !judged {
		return skip("unproven: no projection gave an artifact with a place for a slug")
	}
	return nil
}

// isComposed reports whether H is several handles, such as a slice of them: it
// has no slug of its own.
func isComposed[H any]() bool {
	t := reflect.TypeFor[H]()
	return !slices.ContainsFunc([]string{"Slug", "ID", "Name"}, func(name string) bool {
		_, isField := fieldOf(indirect(t), name)
		_, isMethod := t.MethodByName(name)
		return isField || isMethod
	})
}

// holdsSchema reports whether a map is a schema, or a schema's properties.
func holdsSchema(m *snapshot.Value) bool {
	return slices.ContainsFunc(m.Parts, func(p snapshot.Part) bool {
		return slices.Contains([]string{"type", "properties", telltales[InputSchema], telltales[OutputSchema]}, p.Key)
	})
}
