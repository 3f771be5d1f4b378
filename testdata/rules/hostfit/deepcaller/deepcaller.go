// Package deepcaller has bridges whose callers rule out a nil schema. One caller cannot be followed to its end.
package deepcaller

type Schema struct {
	Type       string         `json:"type"`
	Properties map[string]any `json:"properties,omitempty"`
}

type Source struct {
	Name, Description string
	InputSchema       *Schema
}

type Function struct {
	Name, Description string
	Parameters        Schema
}

func guarded(t Source) Function { return Function{t.Name, t.Description, *t.InputSchema} }

func Shallow(t Source, send func(Function)) {
	if t.InputSchema != nil {
		send(guarded(t))
	}
}

// unproven: guardedInPart
func guardedInPart(t Source) Function { return Function{t.Name, t.Description, *t.InputSchema} }

// unproven: Deep
func Deep(t Source, send func(Function), n int, calls *int) {
	if t.InputSchema != nil {
		send(guardedInPart(t))
	}
	for range n {
		for range n {
			for range n {
				for range n {
					for range n {
						for range n {
							for range n {
								for range n {
									for range n {
										for range n {
											for range n {
												*calls++
											}
										}
									}
								}
							}
						}
					}
				}
			}
		}
	}
}
