// Package told has bridges whose log lines excuse a loss by where they stand, and by what
// they are given. Their wording plays no part.
package told

import (
	"log"
	"log/slog"
	"maps"
)

type Source struct {
	Name, Description string
	InputSchema       map[string]any
	StrictSchema      bool
}

type Function struct {
	Name, Description string
	Parameters        map[string]any
}

func UnrelatedLine(t Source) Function {
	if t.Name == "" {
		log.Print("a name is required")
	}
	s := maps.Clone(t.InputSchema)
	delete(s, "required") // want `deletes required`
	slog.Debug("dropping nothing", "required", true)
	return Function{t.Name, t.Description, s}
}

func LogsTheResult(t Source) Function {
	s := maps.Clone(t.InputSchema)
	delete(s, "required") // want `deletes required`
	log.Printf("sending %v", s)
	return Function{t.Name, t.Description, s}
}

func OnTheOtherBranch(t Source) Function {
	s := maps.Clone(t.InputSchema)
	if _, ok := s["required"]; !ok {
		log.Print("dropped required")
	}
	delete(s, "required") // want `deletes required`
	return Function{t.Name, t.Description, s}
}

func OnTheBranch(t Source) Function {
	s := maps.Clone(t.InputSchema)
	if _, ok := s["required"]; ok {
		log.Print("bye-bye")
		delete(s, "required")
	}
	return Function{t.Name, t.Description, s}
}

func OnlyForOne(t Source) Function {
	s := map[string]any{}
	for k, v := range t.InputSchema {
		switch k {
		case "not":
			log.Print("bye-bye")
		case "required": // want `leaves required out`
		default:
			s[k] = v
		}
	}
	return Function{t.Name, t.Description, s}
}

func GivenTheKey(t Source) Function {
	s := maps.Clone(t.InputSchema)
	for _, k := range []string{"not", "required"} {
		delete(s, k)
		log.Print(k)
	}
	return Function{t.Name, t.Description, s}
}

func Collected(t Source) Function {
	s := map[string]any{}
	var left []string
	for k, v := range t.InputSchema {
		if k == "not" || k == "if" {
			left = append(left, k)
			continue
		}
		s[k] = v
	}
	if len(left) > 0 {
		log.Print(left)
	}
	return Function{t.Name, t.Description, s}
}

func Flagged(t Source) Function {
	s, changed := maps.Clone(t.InputSchema), false
	if s["not"] != nil {
		changed = true
		delete(s, "not")
	}
	if changed {
		log.Print("simplified")
	}
	return Function{t.Name, t.Description, s}
}

func Returned(t Source) (f Function, notes []string) {
	s := maps.Clone(t.InputSchema)
	if s["not"] != nil {
		notes = append(notes, "negation")
	}
	delete(s, "not")
	return Function{t.Name, t.Description, s}, notes
}

func NeverReturned(t Source) Function {
	var notes []string
	s := maps.Clone(t.InputSchema)
	if s["not"] != nil {
		notes = append(notes, "the keyword not is dropped here")
	}
	delete(s, "not") // want `deletes not`
	return Function{t.Name, t.Description, s}
}

type Loose struct {
	Name, Description string
	InputSchema       any
}

func LogsEveryTool(t Loose) Function {
	s, ok := t.InputSchema.(map[string]any) // want `silently loses t.InputSchema`
	if !ok {
		s = map[string]any{}
	}
	log.Printf("schema of %s converted", t.Name)
	return Function{t.Name, t.Description, s}
}

type StrictFunction struct {
	Name, Description string
	Parameters        map[string]any
	Strict            bool
}

func StrictUnderAnotherName(t Source) StrictFunction { // want `never reads t.StrictSchema; carry that over to Strict`
	return StrictFunction{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}

func StrictLogged(t Source) StrictFunction {
	if t.StrictSchema {
		log.Print("no such mode")
	}
	return StrictFunction{Name: t.Name, Description: t.Description, Parameters: t.InputSchema}
}
