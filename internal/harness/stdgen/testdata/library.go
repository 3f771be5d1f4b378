// Package library has a function for each mechanism of the analysis. Its
// comment, or the lack of one, is the entry that it must get.
package library

type Reader interface{ Read([]byte) (int, error) }

type buffer struct {
	source, own []byte
	step        func(*buffer)
}

func (b *buffer) Read(p []byte) (int, error) { return copy(p, b.source), nil }

func fill(b *buffer) { b.own[0] = 1 }

func newBuffer(source []byte) *buffer { return &buffer{source, make([]byte, 1), fill} }

func OtherField(b []byte) { fill(newBuffer(b)) }

// writes=0
func SameField(b []byte) { fill(&buffer{own: b}) }

func CopiedStruct(b []byte) {
	c := *newBuffer(b)
	fill(&c)
}

// writes=0 calls=0
func StateMachine(b *buffer) { b.step(b) }

// returns=0
func Holds(b []byte) Reader { return newBuffer(b) }

func Clones(b []byte) []byte { return append(b[:0:0], b...) }

// writes=0 returns=0
func Appends(b []byte) []byte { return append(b, 0) }

// writes=0 keeps=1
func Stores(m map[string]*int, v *int) { m[""] = v }

// writes=0,1 calls=0 methods=Read
func UnknownReader(r Reader, p []byte) { r.Read(p) }

// writes=1
func EvidentReader(b, p []byte) { UnknownReader(newBuffer(b), p) }

// calls=0
func Apply(f func()) { f() }

// writes=0
func Closure(p *int) { Apply(func() { *p = 1 }) }

// writes=0 calls=1
func Iterator(p *int, seq func(func(int) bool)) {
	for v := range seq {
		*p = v
	}
}

// later=0
func Spawns(f func()) { go Apply(f) }

var hook func()

// keeps=0 later=0 effects=globals
func Registers(f func()) { hook = f }

// writes=1,2
func Recursive(n int, p, q *int) {
	if *p = n; n > 0 {
		Recursive(n-1, q, p)
	}
}

func assembly(p *int)

// writes=0
func Bodiless(p *int) { assembly(p) }

func open(name string) {}

// opens=1 effects=filesystem
func Opens(label string, names []string) { open("/etc/" + names[0]) }

func Denied(p *int) { *p = 1 }
