package invoke

import (
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/standard"
)

// The probe must be able to fill and read whatever the analyzers take for a tool.
func TestAgreesWithTheAnalyzers(t *testing.T) {
	for member, want := range map[standard.Member]role{
		standard.Name: roleName, standard.Description: roleDescription, standard.InputSchema: roleInput, standard.OutputSchema: roleOutput,
	} {
		for _, name := range member.Names() {
			if got := roleByName(name); got != want {
				t.Errorf("%s has the role %d, want %d", name, got, want)
			}
		}
	}
	for _, keyword := range standard.Keywords {
		if keywords[fold(strings.ToUpper(keyword))] != keyword {
			t.Errorf("%s is no keyword here", keyword)
		}
	}
}
