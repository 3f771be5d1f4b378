package load

import (
	"slices"
	"sync"
)

// An open library holds its package's syntax and types, which take some thirty
// times the memory of the source. These limits bound that, at the price of
// checking a package again. No answer depends on them.
const (
	// shelfSize is how many bytes of source the open libraries may have in all.
	shelfSize = 8 << 20
	// maxOpenings is how often a library is opened before it is left open, so
	// that a few which are needed in turn do not keep displacing each other.
	maxOpenings = 3
)

// A shelf holds the open libraries that may be closed.
type shelf struct {
	mu   sync.Mutex
	open []*library // the least recently used first
	size int
}

// use notes that lib, whose lock the caller holds, is open and in use, and closes
// others to make room.
func (s *shelf) use(lib *library) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.Index(s.open, lib); i >= 0 {
		s.open = append(slices.Delete(s.open, i, i+1), lib)
		return
	}
	if lib.openings >= maxOpenings {
		return
	}
	s.open, s.size = append(s.open, lib), s.size+lib.size
	s.open = slices.DeleteFunc(s.open, func(other *library) bool {
		// One that is locked is at work, perhaps further up this very stack.
		if s.size <= shelfSize || !other.mu.TryLock() {
			return false
		}
		defer other.mu.Unlock()
		other.code, other.imports, s.size = nil, nil, s.size-other.size
		return true
	})
}
