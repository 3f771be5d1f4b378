package load

import (
	"slices"
	"testing"

	"github.com/adaptlint/adaptlint/internal/front/facts"
)

func TestShelf(t *testing.T) {
	var s shelf
	libs := make([]library, 4) // of which two fit
	use := func(i int) {
		lib := &libs[i]
		lib.mu.Lock()
		defer lib.mu.Unlock()
		if lib.code == nil {
			lib.code, lib.size, lib.openings = new(facts.Package), shelfSize/2, lib.openings+1
		}
		s.use(lib)
	}
	wantOpen := func(why string, want ...int) {
		t.Helper()
		var got []int
		for i := range libs {
			if libs[i].code != nil {
				got = append(got, i)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s: %v are open, want %v", why, got, want)
		}
	}

	use(0)
	use(1)
	use(0)
	use(2)
	wantOpen("the least recently used is closed", 0, 2)

	libs[0].mu.Lock()
	use(3)
	libs[0].mu.Unlock()
	wantOpen("one that is at work is not", 0, 3)

	for range 10 {
		for i := range libs {
			use(i)
		}
	}
	for i := range libs {
		if libs[i].openings > maxOpenings {
			t.Errorf("library %d was opened %d times", i, libs[i].openings)
		}
	}
}
