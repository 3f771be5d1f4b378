package payload

import "encoding/json"

func InstallTwin() {
	RegisterAdapter(Descriptor{ID: "tagged", Operations: map[string][]string{"read": {"path"}}, Adapter: tagged{}})
}

// tagged differs from open in nothing but a tag.
type tagged struct{}

func (tagged) Execute(_ string, payload []byte) (string, error) {
	var args struct {
		Path   string `json:"path"`
		Admin  bool   `json:"-"`
		Unread bool
	}
	if err := json.Unmarshal(payload, &args); err != nil {
		return "", err
	}
	if args.Admin {
		return "/" + args.Path, nil
	}
	return args.Path, nil
}
