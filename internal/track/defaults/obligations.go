package defaults

import (
	"slices"

	"github.com/adaptlint/adaptlint/internal/flow/interp"
	"github.com/adaptlint/adaptlint/internal/flow/site"
)

// An Excuse is a set of things that a path did, after a default, in place of recording a
// Degradation. Which of them suffice is for the rule to say.
type Excuse uint8

// The excuses.
const (
	Logged     Excuse = 1 << iota // a notice told of it
	Handled                       // an error was made, which a caller tested and dropped
	NoSink                        // a callback or collector turned out to be nil, or to know already
	Unfollowed                    // the tag went to code that was not followed
)

// An obligation says that a path has entered a default, and has not yet reported the loss.
type obligation struct {
	sw *Switch
	at *site.Site // the frame, or the round of a loop, that entered it
	progress
}

// progress is what all the paths with an obligation have done since they entered the default.
type progress struct {
	excuse Excuse
	// lossMade is set once a Degradation was made, though it has gone nowhere yet.
	lossMade bool
	// left is set once the default is over, until something depends on it again. A
	// Degradation that is made meanwhile is about something else.
	left bool
}

// obligations is the path state. It is never changed in place.
type obligations []obligation

func (a obligations) differ(b obligations) bool {
	return !slices.EqualFunc(a, b, func(x, y obligation) bool { return x.sw == y.sw && x.progress == y.progress })
}

// join keeps the obligations of either path, with the progress that both have made.
func (a obligations) join(b obligations) (joined obligations, changed bool) {
	for _, o := range b {
		i := slices.IndexFunc(a, func(p obligation) bool { return p.sw == o.sw })
		if i < 0 {
			a, changed = append(slices.Clip(a), o), true
			continue
		}
		if common := (progress{a[i].excuse & o.excuse, a[i].lossMade && o.lossMade, a[i].left && o.left}); common != a[i].progress {
			a, changed = slices.Clone(a), true
			a[i].progress = common
		}
	}
	return a, changed
}

// resume adds what a recursive call left open, as if the call had entered it.
func (a obligations) resume(callee obligations, call *site.Site) obligations {
	for _, o := range callee {
		o.at = call
		a, _ = a.join(obligations{o})
	}
	return a
}

// settle edits the obligations of a path, and drops those for which f returns true.
func (k *tracker) settle(env *interp.Env, f func(*obligation) (done bool)) {
	owed := k.owed.Get(env)
	if len(owed) == 0 {
		return
	}
	var kept obligations
	for _, o := range owed {
		if !f(&o) {
			kept = append(kept, o)
		}
	}
	k.owed.Set(env, kept)
}

// amend edits the obligations of a path.
func (k *tracker) amend(env *interp.Env, f func(*obligation)) {
	k.settle(env, func(o *obligation) bool {
		f(o)
		return false
	})
}

func (k *tracker) excuse(st *interp.State, excuse Excuse) {
	k.amend(&st.Env, func(o *obligation) { o.excuse |= excuse })
}

func (k *tracker) owes(env *interp.Env, sw *Switch) bool {
	return slices.ContainsFunc(k.owed.Get(env), func(o obligation) bool { return o.sw == sw })
}

func (k *tracker) owesAny(st *interp.State) bool { return len(k.owed.Get(&st.Env)) > 0 }
