// Package stdlib says what each exported function and method of the standard
// library does with its arguments and to the world.
//
// The table is derived from the library's source by internal/harness/stdgen.
// docs/stdlib.md says how to correct it, and how to extend it to a new Go.
package stdlib

import (
	"cmp"
	_ "embed"
	"iter"
	"sort"
	"strings"

	"github.com/adaptlint/adaptlint/internal/known"
	"github.com/adaptlint/adaptlint/internal/sym"
)

//go:generate env GOTOOLCHAIN=go1.27.3 go run ../../harness/stdgen table.txt
//go:generate env GOTOOLCHAIN=go1.26.8 go run ../../harness/stdgen -merge table.txt

// A Behaviour is what a call may do. Parameters are numbered from 0, counting a
// receiver.
type Behaviour struct {
	// Writes holds the arguments whose memory it may write or append onto.
	// Locking a mutex and filling a private sync.Once cache are no writes.
	Writes sym.ParamSet
	// Returns holds the arguments that its results may hold or share memory
	// with. An error beside other results is left out of account.
	Returns sym.ParamSet
	// Keeps holds the arguments that it may store, whole or in part, in the
	// memory of an argument in Writes or in a package variable.
	Keeps sym.ParamSet
	// Calls holds the arguments that it may call before it returns: functions,
	// and values whose methods it calls, or those of something that they hold.
	Calls sym.ParamSet
	// Later holds the arguments that it keeps for calling after it returns, on
	// a goroutine or from a package variable.
	Later sym.ParamSet
	// Methods names the interface methods that it may so call. "*" stands for
	// any exported method, called by reflection.
	Methods []string
	// Effects is what it does itself, not through interfaces that it is given.
	// What the library reads or keeps for its own use is no effect.
	Effects []known.EffectClass
	// Opens holds the strings, or lists of them, that name a file that it opens.
	Opens sym.ParamSet
	// Dynamic is set for a method of an interface. The rest is then what the
	// interface's contract lets an implementation do.
	Dynamic bool
}

// table has a line for each function: its name, and then its behaviour as
// [Behaviour.String] spells it. The lines are sorted, so that it is searched
// where it lies and costs nothing at start-up.
//
//go:embed table.txt
var table string

// Lookup returns the behaviour of a function or method. It reports false for
// one that is not in the table, such as an addition of a newer Go.
func Lookup(name sym.Name) (Behaviour, bool) {
	at, found := sort.Find(len(table), func(i int) int {
		other, _ := lineAround(i)
		return cmp.Compare(name, other)
	})
	if !found {
		return Behaviour{}, false
	}
	_, text := lineAround(at)
	return mustParse(text), true
}

// All yields every entry, in order of name.
func All() iter.Seq2[sym.Name, Behaviour] {
	return func(yield func(sym.Name, Behaviour) bool) {
		for line := range strings.Lines(table) {
			if name, text := split(line); !yield(name, mustParse(text)) {
				return
			}
		}
	}
}

// lineAround returns the parts of the line that holds byte i of the table.
func lineAround(i int) (name sym.Name, behaviour string) {
	line, _, _ := strings.Cut(table[strings.LastIndexByte(table[:i], '\n')+1:], "\n")
	return split(line)
}

func split(line string) (name sym.Name, behaviour string) {
	first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	return sym.Name(first), rest
}

func mustParse(text string) Behaviour {
	b, err := Parse(text)
	if err != nil {
		panic("stdlib: table.txt: " + err.Error())
	}
	return b
}
