package project

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Flag returns the value that goflags, the text of GOFLAGS, gives a flag. As for the
// go command, a whole flag may stand in quotes, and the last one counts.
func Flag(goflags, name string) (value string) {
	for rest := strings.TrimSpace(goflags); rest != ""; rest = strings.TrimSpace(rest) {
		var field string
		if quote := rest[:1]; quote == `"` || quote == "'" {
			field, rest, _ = strings.Cut(rest[1:], quote)
		} else {
			field = strings.Fields(rest)[0]
			rest = rest[len(field):]
		}
		if v, ok := strings.CutPrefix(strings.TrimLeft(field, "-"), name+"="); ok {
			value = v
		}
	}
	return value
}

// An Overlay is the file that the go command's -overlay flag names.
type Overlay struct {
	// Replace maps a file's name to that of its stand-in, or to "" if it is deleted.
	Replace map[string]string
}

// ReadOverlay reads an overlay, and makes its names absolute as a go command in dir would.
func ReadOverlay(dir, file string) (Overlay, error) {
	data, err := os.ReadFile(Absolute(dir, file))
	if err != nil {
		return Overlay{}, fmt.Errorf("-overlay in GOFLAGS: %w", err)
	}
	var written Overlay
	if err := json.Unmarshal(data, &written); err != nil {
		return Overlay{}, fmt.Errorf("-overlay in GOFLAGS: %s: %w", file, err)
	}
	overlay := Overlay{make(map[string]string)}
	for name, standIn := range written.Replace {
		if standIn != "" {
			standIn = Absolute(dir, standIn)
		}
		overlay.Replace[Absolute(dir, name)] = standIn
	}
	return overlay, nil
}

// Absolute returns the file that name stands for in dir.
func Absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}
