package adaptertest

import (
	"slices"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

// observe records all that a host can learn from a projection: the artifact
// and, given the hook, what comes of calling it. The only error is a panic.
func (k *kit[H, A, D]) observe(p projection[A]) (*snapshot.Value, error) {
	seen := &snapshot.Value{Parts: []snapshot.Part{{Step: "artifact", Value: k.record(p.artifact)}}}
	if k.hooks.Call == nil {
		return seen, nil
	}
	result, err := k.call(p)
	if isPanic(err) {
		return nil, err
	}
	if err != nil {
		result = []byte(err.Error())
	}
	seen.Parts = append(seen.Parts, snapshot.Part{Step: "the result of a call", Value: snapshot.Take(result, nil)})
	return seen, nil
}

// An observer makes and observes a new projection each time that it is called.
type observer func() (*snapshot.Value, error)

func (k *kit[H, A, D]) observer(t trial) observer {
	return func() (*snapshot.Value, error) {
		p, err := k.try(t)
		if err != nil {
			return nil, withTrial(err, t)
		}
		return k.observe(p)
	}
}

// contrast returns the paths at which b's observations always differ from a's.
// It leaves out those at which a's differ among themselves, as a counter, a
// time or a list in map order does.
func contrast(a, b observer) ([]string, error) {
	// A difference by chance does not last this long.
	const rounds = 16

	previous, err := a()
	if err != nil {
		return nil, err
	}
	var paths []string
	for round := range rounds {
		other, err := b()
		if err != nil {
			return nil, err
		}
		next, err := a()
		if err != nil {
			return nil, err
		}
		differ, noise := snapshot.Differences(previous, other), snapshot.Differences(previous, next)
		if round == 0 {
			paths = slices.Clone(differ)
		}
		paths = slices.DeleteFunc(paths, func(path string) bool {
			return !slices.Contains(differ, path) || slices.Contains(noise, path)
		})
		if len(paths) == 0 {
			break
		}
		previous = next
	}
	return paths, nil
}
