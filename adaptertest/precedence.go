package adaptertest

import (
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

var allFields = []Field{Name, Description, InputSchema, OutputSchema}

// hostTelltale is in every value that the host offers.
const hostTelltale = "usurper"

// hostOffer returns a definition with only a conflicting value for the field.
func hostOffer(field Field) Definition {
	return map[Field]Definition{
		Name:         {Name: hostTelltale},
		Description:  {Description: "Written by a " + hostTelltale + "."},
		InputSchema:  {InputSchema: objectWith(hostTelltale)},
		OutputSchema: {OutputSchema: objectWith(hostTelltale)},
	}[field]
}

func (k *kit[H, A, D]) overridable() []Field {
	if k.hooks.Overridable == nil {
		return allFields
	}
	return k.hooks.Overridable
}

// conflict has the host offer its own value for a field that the handle sets.
func (k *kit[H, A, D]) conflict(r *report, field Field) error {
	if k.hooks.Override == nil {
		return noHook("Override")
	}
	if !slices.Contains(k.overridable(), field) {
		return skip("not in Adapter.Overridable")
	}
	t := plainTrial()
	alone, err := k.try(t)
	if err != nil {
		return err
	}
	h, err := k.handle(t)
	if err != nil {
		return err
	}
	if snapshot.Take(h, nil).Find(telltales[field]) == nil {
		return skip("the handle does not declare it")
	}
	artifact, warnings, err := k.override(t, h, hostOffer(field))
	if isPanic(err) {
		return err
	}
	if err != nil {
		return fmt.Errorf("a conflict is not an error, but %w; keep the handle's %s and warn", err, field)
	}

	if paths := hostWon(k.record(alone.artifact), k.record(artifact), field); len(paths) > 0 {
		r.fail("won", "the host's %s won in artifact%s; use the handle's whenever it is set", field, paths[0])
	}
	// "input schema" and "schema" both name InputSchema.
	name := strings.ToLower(string(field))
	if strings.HasSuffix(name, "schema") {
		name = "schema"
	}
	if !strings.Contains(strings.ToLower(strings.Join(warnings, "\n")), name) {
		r.fail("silent", "no warning names the %s, although the host's differs from the handle's; warn and say %q, "+
			"or leave it out of Adapter.Overridable if the host cannot offer it\nwarnings: %q", field, name, warnings)
	}
	return nil
}

// hostWon returns the paths at which the host's value shows, or has displaced the
// handle's. The host's value alone is no evidence in an unexported field, where
// an artifact may keep the options that it was given.
func hostWon(alone, contested *snapshot.Value, field Field) (paths []string) {
	contested.Walk(func(path string, p snapshot.Part) bool {
		if !p.Unexported && p.Mentions(hostTelltale) {
			paths = append(paths, path)
		}
		return !p.Unexported
	})
	before, after := alone.Find(telltales[field]), contested.Find(telltales[field])
	if len(after) < len(before) {
		paths = append(paths, slices.DeleteFunc(before, func(path string) bool { return slices.Contains(after, path) })...)
	}
	return paths
}
