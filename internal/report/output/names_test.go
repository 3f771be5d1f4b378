package output

import (
	"testing"

	"github.com/adaptlint/adaptlint/internal/suite/result"
)

func TestNames(t *testing.T) {
	tests := []struct{ full, name, bare string }{
		{"app.ToTool", "app.ToTool", "ToTool"},
		{"example.com/a/mcp.Builder.Tool", "mcp.Builder.Tool", "Builder.Tool"},
		{"gopkg.in/mcp.v3.ToTool", "mcp.v3.ToTool", "ToTool"},
		{"example.com/a/mcp.ToTool", "example.com/a/mcp.ToTool", "ToTool"},
		{"example.com/b/mcp.ToTool", "example.com/b/mcp.ToTool", "ToTool"},
	}
	var run result.Run
	for _, test := range tests {
		run.Adapters = append(run.Adapters, result.Adapter{Name: test.full})
	}
	v := newView(&run)
	for _, test := range tests {
		if name, bare := v.name(test.full), result.BareName(test.full); name != test.name || bare != test.bare {
			t.Errorf("%s: got %s and %s, want %s and %s", test.full, name, bare, test.name, test.bare)
		}
	}
}
