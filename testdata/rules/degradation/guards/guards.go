// Package guards returns early with a type that was set beforehand.
package guards

import (
	"log"
	"strings"
)

type Skill struct {
	Name, Description string
	InputSchema       map[string]any
}

type Node struct{ Type string }

type Wire struct {
	Name, Description string
	Parameters        map[string]*Node
}

func each(s Skill, convert func(map[string]any) *Node) map[string]*Node {
	out := map[string]*Node{}
	properties, _ := s.InputSchema["properties"].(map[string]any)
	for name, property := range properties {
		m, _ := property.(map[string]any)
		out[name] = convert(m)
	}
	return out
}

func Preset(s Skill) Wire {
	return Wire{Name: s.Name, Parameters: each(s, func(m map[string]any) *Node {
		n := &Node{Type: "string"}
		kind, ok := m["type"].(string)
		if !ok { // want `silently makes the type string when .*\["type"\] is missing or has another Go type`
			return n
		}
		n.Type = kind
		return n
	})}
}

func InLiteral(s Skill) Wire {
	return Wire{Name: s.Name, Parameters: each(s, func(m map[string]any) *Node {
		kind, ok := m["type"].(string)
		if !ok || kind == "" { // want `silently makes the type STRING`
			return &Node{Type: "STRING"}
		}
		return &Node{Type: strings.ToUpper(kind)}
	})}
}

func Logged(s Skill) Wire {
	return Wire{Name: s.Name, Parameters: each(s, func(m map[string]any) *Node {
		kind, ok := m["type"].(string)
		if !ok {
			log.Printf("type %v is sent as a string", m["type"])
			return &Node{Type: "string"}
		}
		return &Node{Type: kind}
	})}
}

// SixTypes names every type that an argument can have.
func SixTypes(s Skill) Wire {
	return Wire{Name: s.Name, Parameters: each(s, func(m map[string]any) *Node {
		switch kind, _ := m["type"].(string); kind {
		case "number", "integer":
			return &Node{Type: "NUMBER"}
		case "boolean", "array", "object":
			return &Node{Type: "JSON"}
		case "string":
			return &Node{Type: "TEXT"}
		default:
			return &Node{Type: "TEXT"}
		}
	})}
}
