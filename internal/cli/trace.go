package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/standard"
	"github.com/adaptlint/adaptlint/internal/suite/subject"
)

// trace prints what the engine saw in the functions that the first argument names.
func (c *command) trace() error {
	if len(c.args) == 0 {
		return errors.New("trace takes the name of a function, such as ToMCPTool or mcp.Server.Add")
	}
	name := c.args[0]
	traces := map[string][]string{}
	opts := c.Options
	opts.Patterns = c.args[1:]
	opts.Inspect = func(set *subject.Set) {
		for _, fn := range set.Named(name) {
			lines := set.Describe(fn)
			if body := fn.Code().Body; body != nil {
				lines = append(append(lines, "", "Lowered code:"), body.Lines()...)
			} else {
				lines = append(lines, strings.Split(set.Code.PanicStack(fn.ID()), "\n")...)
			}
			traces[fn.FullName] = lines
		}
	}
	run, err := driver.Check(opts)
	if err != nil {
		return err
	}
	if len(traces) == 0 {
		return fmt.Errorf("no function is named %s; 'adaptlint report' lists the adapters and bridges", name)
	}
	return c.stdout.Traces(run, traces, isVocabulary)
}

// isVocabulary reports whether a string is a word of JSON Schema or of the standard,
// such as "enum", "object" or "mcp/agentprotoSlug", and so no secret.
func isVocabulary(text string) bool {
	types := []string{"string", "number", "integer", "boolean", "array", "object", "null"}
	return standard.Keyword(text) != "" || standard.IsAnnotation(text) || standard.MemberOf(text) != standard.OtherMember ||
		slices.Contains(types, strings.ToLower(text)) || strings.HasSuffix(text, standard.SlugKey)
}
