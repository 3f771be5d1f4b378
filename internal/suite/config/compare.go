package config

import (
	"runtime"
	"slices"
	"strings"
)

// A Change is one value that a setting gained or lost.
type Change struct {
	Key, Value string
	Added      bool
	// Loosens names the analyzers that may let more through because of it.
	Loosens []string
}

// Compare returns what differs between two sets of settings, in the order of
// the keys.
func Compare(before, after Config) []Change {
	var changes []Change
	now := after.settings()
	for i, s := range before.settings() {
		add := func(added bool, items, others []string) {
			for _, item := range items {
				if !slices.Contains(others, item) {
					changes = append(changes, Change{s.key, item, added, s.loosens(edit{before, after, item, added})})
				}
			}
		}
		add(false, s.items(), now[i].items())
		add(true, now[i].items(), s.items())
	}
	return changes
}

// Narrowing returns the settings by which c checks less than the defaults do.
func (c Config) Narrowing() []Change {
	return slices.DeleteFunc(Compare(Config{}, c), func(change Change) bool { return len(change.Loosens) == 0 })
}

// An edit is one item that a setting gained or lost, with all the settings.
type edit struct {
	before, after Config
	item          string
	added         bool
}

// A loosening says which analyzers an edit of some setting may weaken.
type loosening func(edit) []string

func whenAdded(analyzers ...string) loosening {
	return func(e edit) []string { return only(e.added, analyzers...) }
}

func whenRemoved(analyzers ...string) loosening {
	return func(e edit) []string { return only(!e.added, analyzers...) }
}

func only(condition bool, analyzers ...string) []string {
	if !condition {
		return nil
	}
	return analyzers
}

func switchesOff(e edit) []string {
	return only(e.before.Enabled(e.item) && !e.after.Enabled(e.item), e.item)
}

func releases(e edit) []string { return only(!e.added, e.item) }

func lowersMinimum(e edit) []string {
	return only(!e.added && e.after.MinAdapters < e.before.MinAdapters, Analyzers...)
}

// allowsMore does not count a plain name that was allowed already, as when LOG_* is
// narrowed to LOG_LEVEL.
func allowsMore(e edit) []string {
	allowed := !strings.ContainsAny(e.item, `*?[{\`) && e.before.AllowsEnv(e.item)
	return only(e.added && !allowed, NoCreds)
}

func dropsBridges(e edit) []string {
	return only(e.added, append(only(len(e.before.StrictBridges) > 0, NoCreds), NoMutate, Degradation, Constraints)...)
}

// dropsBuild also counts a first list of builds that lacks the machine's own, since that
// one was checked until then.
func dropsBuild(e edit) []string {
	own := runtime.GOOS + "/" + runtime.GOARCH
	replacesOwn := len(e.before.Builds) == 0 && !slices.Contains(e.after.Builds, own)
	return only(!e.added || replacesOwn, Analyzers...)
}

func waivesUnlocked(e edit) []string {
	locked := func(name string) bool { return slices.Contains(e.after.Locked, name) }
	return only(e.added, slices.DeleteFunc(slices.Clone(Analyzers), locked)...)
}
