package gclplugin

import (
	"os"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/config"
)

func TestUnreadSettings(t *testing.T) {
	locked := config.Config{Locked: []string{"nocreds"}}
	for _, test := range []struct {
		name, file string
		own        config.Config
		warns      bool
	}{
		{"no file", "", locked, false},
		{"the same", "locked: [nocreds]", locked, false},
		{"only for the command", "min-adapters: 3\nbridges: true", config.Config{}, false},
		{"stricter", "locked: [nocreds]", config.Config{}, true},
		{"looser", "bridges: false", config.Config{}, true},
		{"wrong", "lokced: [nocreds]", config.Config{}, true},
	} {
		t.Run(test.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			t.Setenv("GOWORK", "off")
			if test.file != "" {
				if err := os.WriteFile(".adaptlint.yml", []byte(test.file), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if got := unreadSettings(test.own); strings.Contains(got, ".adaptlint.yml") != test.warns {
				t.Errorf("got warning %q", got)
			}
		})
	}
}
