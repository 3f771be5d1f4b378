package invoke

import (
	"reflect"
	"slices"
	"sync"
)

// A StandIn takes the place of an interface or a function that a converter is given.
// It records each call, and returns answers that were made beforehand. For a function,
// the method's name is empty.
type StandIn struct {
	typ     reflect.Type
	methods []reflect.Method
	answers map[string][]reflect.Value
	// supplied holds the methods whose answers are, or lead to, the sample.
	supplied map[string]bool

	mu    sync.Mutex
	calls []recordedCall
}

type recordedCall struct {
	method string
	args   []reflect.Value
}

// Answer is what each generated method calls, with pointers to its arguments and results.
func (s *StandIn) Answer(method string, args, results []any) {
	var values []reflect.Value
	for _, arg := range args {
		values = append(values, reflect.ValueOf(arg).Elem())
	}
	for i, answer := range s.answer(method, values) {
		reflect.ValueOf(results[i]).Elem().Set(answer)
	}
}

func (s *StandIn) answer(method string, args []reflect.Value) []reflect.Value {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, recordedCall{method, args})
	return s.answers[method]
}

// standInFor gives v, an interface or a function, a stand-in.
func (b *builder) standInFor(v reflect.Value, depth int) *StandIn {
	s := &StandIn{typ: v.Type(), answers: map[string][]reflect.Value{}, supplied: map[string]bool{}}
	b.standIns = append(b.standIns, s)
	if v.Kind() == reflect.Func {
		s.methods = []reflect.Method{{Type: s.typ}}
		v.Set(reflect.MakeFunc(s.typ, func(args []reflect.Value) []reflect.Value { return s.answer("", args) }))
	} else if newValue := b.program.StandIns[s.typ]; newValue != nil {
		s.methods = slices.Collect(s.typ.Methods())
		v.Set(reflect.ValueOf(newValue(s)))
	} else {
		fail("nothing can stand in for %s", s.typ)
	}
	b.recipes[identify(v)] = recipe{standIn: s}
	for _, method := range s.methods {
		for t := range method.Type.Outs() {
			s.answers[method.Name] = append(s.answers[method.Name], b.madeUp(t, depth))
		}
	}
	return s
}

// madeUp returns an answer that lets a converter go on.
func (b *builder) madeUp(t reflect.Type, depth int) reflect.Value {
	v := zero(t)
	switch {
	case t == errorType:
	case t.Kind() == reflect.Bool:
		v.SetBool(b.request.Fill == FillValues)
	case isListOfNames(t), t.Kind() == reflect.Interface, t.Kind() == reflect.Func, t.Kind() == reflect.Pointer && !isSchemaStruct(t):
		b.furnish(v, depth+2) // interfaces that return interfaces multiply fast
	}
	return v
}

// supply returns the first result of the method, for the sample to be put in. A bool
// beside it says that the result is there.
func (s *StandIn) supply(method string) reflect.Value {
	s.supplied[method] = true
	answers := s.answers[method]
	for _, answer := range answers {
		answer.SetZero()
		if answer.Kind() == reflect.Bool && len(answers) > 1 {
			answer.SetBool(true)
		}
	}
	return answers[0]
}

// introduce lets the stand-in give the name and description of the tool that it leads to.
func (s *StandIn) introduce(tool Tool) {
	for _, g := range gettersOf(s.typ) {
		switch g.role {
		case roleName:
			putScalar(s.supply(g.name), tool.Name)
		case roleDescription:
			putScalar(s.supply(g.name), tool.Description)
		}
	}
}

// usedGuess reports whether the converter was given an answer that was made up, and
// that it may have built its tool from.
func (s *StandIn) usedGuess() bool {
	return !isSink(s.typ) && slices.ContainsFunc(s.recorded(), func(call recordedCall) bool {
		answers := s.answers[call.method]
		return !s.supplied[call.method] && len(answers) > 0 && answers[0].Type() != errorType
	})
}

func (s *StandIn) recorded() []recordedCall {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.calls
}
