// Package payload registers plug-ins whose actions list their fields.
package payload

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

type Field struct{ Name, Type string }

type Action struct {
	Name         string
	Fields       []Field
	OutputFields []string
	Schema       map[string]any
}

type Descriptor struct {
	ID         string
	Actions    []Action
	Operations map[string][]string
	Adapter    any
}

func RegisterAdapter(Descriptor) {}

func Install(more []Field) {
	path := []Field{{Name: "path", Type: "string"}}
	read := []Action{{Name: "read", Fields: path, OutputFields: []string{"admin"}}}
	both := []Action{{Name: "read", Fields: path}, {Name: "write", Fields: []Field{{Name: "path"}, {Name: "mode"}}}}
	schema := map[string]any{"type": "object", "properties": map[string]any{"path": map[string]any{"type": "string"}}}

	RegisterAdapter(Descriptor{ID: "open", Actions: read, Adapter: open{}})
	RegisterAdapter(Descriptor{ID: "closed", Actions: read, Adapter: closed{}})
	RegisterAdapter(Descriptor{ID: "half-closed", Actions: read, Adapter: halfClosed{}})
	RegisterAdapter(Descriptor{ID: "mixed-up", Actions: both, Adapter: mixedUp{}})
	RegisterAdapter(Descriptor{ID: "keyed", Operations: map[string][]string{"read": {"path"}}, Adapter: keyed{}})
	RegisterAdapter(Descriptor{ID: "enveloped", Actions: []Action{{Name: "read", Schema: schema}}, Adapter: enveloped{}})
	RegisterAdapter(Descriptor{ID: "growing", Actions: []Action{{Name: "read", Fields: append(path, more...)}}, Adapter: unlisted{}})
	RegisterAdapter(Descriptor{ID: "silent", Actions: []Action{{Name: "read"}}, Adapter: unlisted{}})
}

type open struct{}

func (open) Execute(_ string, payload []byte) (string, error) {
	var args struct {
		Path   string `json:"path"`
		Admin  bool
		Unread bool
	}
	if err := json.Unmarshal(payload, &args); err != nil {
		return "", err
	}
	if args.Admin { // want `"open", whose Execute reads "Admin" from the payload although none of its actions declares that`
		return "/" + args.Path, nil
	}
	return args.Path, nil
}

type Common struct {
	Path string
	Root string `json:"root_dir,omitempty"`
}

type arguments struct {
	Common
	Admin bool `json:"-"`
	User  string
	depth int
}

func decode[T any](data []byte) (*T, error) {
	decoder, v := json.NewDecoder(bytes.NewReader(data)), new(T)
	decoder.DisallowUnknownFields()
	return v, decoder.Decode(v)
}

type closed struct{}

func (closed) Execute(_ string, raw json.RawMessage) (string, error) {
	args, err := decode[arguments](raw)
	if err != nil {
		return "", err
	}
	args.User, args.Root = "nobody", "/srv"
	return fmt.Sprint(args.Root, args.Path, args.Admin, args.User, args.depth), nil
}

type halfClosed struct{}

func (halfClosed) Execute(_ string, raw json.RawMessage) (string, error) {
	args, err := decode[arguments](raw)
	if err != nil {
		return "", err
	}
	if args.Path == "" {
		args.Root = "/srv"
	}
	return locate(*args), nil
}

func locate(args arguments) string {
	return args.Root + args.Path // want `reads "root_dir" from the payload`
}

type mixedUp struct{}

func (mixedUp) Execute(action, payload string) (string, error) {
	args := struct{ Path, Mode string }{Mode: "r"}
	if err := json.Unmarshal([]byte(payload), &args); err != nil {
		return "", err
	}
	switch action {
	case "read":
		return args.Path + args.Mode, nil // want `reads "Mode" from the payload although the action "read" does not declare that`
	case "write":
		return args.Path + args.Mode, nil
	}
	return "", errors.ErrUnsupported
}

type keyed struct{}

func (keyed) Execute(_ string, params, settings map[string]any) (string, error) {
	if params["admin"] == true { // want `reads "admin" from the payload`
		return text(params, "shell"), nil // want `reads "shell" from the payload`
	}
	params["user"] = "nobody"
	return text(settings, "root") + text(params, "path") + text(params, "user"), nil
}

func text(m map[string]any, key string) string {
	s, _ := m[key].(string)
	return s
}

type enveloped struct{}

func (enveloped) Execute(message []byte) (string, error) {
	var request struct {
		ID, Action string
		Params     struct{ Path, Owner string }
	}
	if err := json.Unmarshal(message, &request); err != nil || request.Action != "read" {
		return "", errors.ErrUnsupported
	}
	owner := request.Params.Owner // want `reads "Owner" from the payload although the action "read"`
	return request.ID + request.Params.Path + owner, nil
}

type unlisted struct{}

func (unlisted) Execute(_ string, params map[string]any) (string, error) {
	return text(params, "path") + text(params, "admin"), nil
}
