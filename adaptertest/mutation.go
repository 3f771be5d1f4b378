package adaptertest

import (
	"errors"
	"sync"

	"github.com/adaptlint/adaptlint/adaptertest/internal/snapshot"
)

func (k *kit[H, A, D]) mutationByProject(r *report) error {
	k.eachHandle(r, allTrials(), func(t trial, h H) {
		watch(r, t, h, "by the projection", func() error {
			_, err := k.project(t, h)
			return err
		})
	})
	return nil
}

func (k *kit[H, A, D]) mutationByCall(r *report) error {
	if k.hooks.Call == nil {
		return noHook("Call")
	}
	k.eachHandle(r, allTrials(), func(t trial, h H) {
		p, err := k.project(t, h)
		if err != nil {
			return
		}
		watch(r, t, h, "by a call of the artifact", func() error {
			_, err := k.call(p)
			return err
		})
	})
	return nil
}

func (k *kit[H, A, D]) mutationByOverride(r *report) error {
	if k.hooks.Override == nil {
		return noHook("Override")
	}
	for _, field := range k.overridable() {
		k.eachHandle(r, []trial{plainTrial()}, func(t trial, h H) {
			watch(r, t, h, "when the host offered its own "+string(field), func() error {
				_, _, err := k.override(t, h, hostOffer(field))
				return err
			})
		})
	}
	return nil
}

// mutationByConcurrentProject lets the race detector see the writes that leave
// no mark, such as one that is undone again.
func (k *kit[H, A, D]) mutationByConcurrentProject(r *report) error {
	const goroutines = 8

	// Concurrent writes to a map would end the process, and the other checks.
	if len(check{run: k.mutationByProject}.outcome().failures) > 0 {
		return skip("mend Mutation/Project first")
	}
	k.eachHandle(r, allTrials(), func(t trial, h H) {
		watch(r, t, h, "by concurrent projections", func() error {
			var wg sync.WaitGroup
			start := make(chan struct{})
			errs := make([]error, goroutines)
			for i := range errs {
				wg.Go(func() {
					<-start
					_, errs[i] = k.project(t, h)
				})
			}
			close(start)
			wg.Wait()
			return errors.Join(errs...)
		})
	})
	return nil
}

// eachHandle calls f with a new handle for each trial that H can declare.
func (k *kit[H, A, D]) eachHandle(r *report, trials []trial, f func(trial, H)) {
	for _, t := range trials {
		if h, err := k.handle(t); err != nil {
			r.failIfPanic(err)
		} else {
			f(t, h)
		}
	}
}

// watch reports act's writes to the handle. It may fail, but not panic.
func watch[H any](r *report, t trial, h H, when string, act func() error) {
	// One fault, such as a sort, can show at any number of paths.
	const enough = 5

	before := snapshot.Take(h, nil)
	r.failIfPanic(act())
	changes := snapshot.Changes(before, snapshot.Take(h, nil))
	if len(changes) > 0 && len(r.failures) < enough {
		c := changes[0]
		r.fail(c.Path, "handle%s was %s %s; the handle is read-only, so copy each level before writing to it\n%v", c.Path, c.What, when, t)
	}
}
