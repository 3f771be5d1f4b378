package constraints

import (
	"slices"
	"strings"
)

// A key identifies the finding of a subject's omissions, in fingerprints and baselines.
// It is made of the names of what is lost, and must outlive changes of the rule. So it
// has the names that the first release would list, whether or not they are still
// reported, and others only if none of those is.
type key struct {
	first, later []string
	isReported   bool // some of first is
}

// add adds a name that is reported. inFirst says whether the first release would list it.
func (k *key) add(name string, inFirst bool) {
	if inFirst {
		k.first, k.isReported = append(k.first, name), true
	} else {
		k.later = append(k.later, name)
	}
}

// excuse adds a name that only the first release would report.
func (k *key) excuse(name string) { k.first = append(k.first, name) }

func (k *key) String() string {
	names := k.later
	if k.isReported {
		names = k.first
	}
	return strings.Join(slices.Compact(slices.Sorted(slices.Values(names))), " ")
}

// wasKeyword reports whether the first release knew the keyword.
func wasKeyword(keyword string) bool {
	return keyword != "dependencies" && keyword != "additionalItems" && keyword != "$dynamicRef"
}
