package main

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// An action is the part of action.yml that a runner needs.
type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []actionStep }
}

type actionStep struct {
	Run string
	Dir string `yaml:"working-directory"`
	Env map[string]string
}

var expression = regexp.MustCompile(`\$\{\{ (\S+) \}\}`)

// run runs a step in the workspace as GitHub's runner would, and returns its log
// and exit code. with holds inputs and, by their own names, variables.
func (a action) run(t *testing.T, step actionStep, workspace string, with map[string]string) (string, int) {
	t.Helper()
	if strings.Contains(step.Run, "${{") {
		t.Fatalf("an expression would become part of this script:\n%s", step.Run)
	}
	expand := func(s string) string {
		return expression.ReplaceAllStringFunc(s, func(e string) string {
			name := expression.FindStringSubmatch(e)[1]
			return cmp.Or(with[name], a.Inputs[strings.TrimPrefix(name, "inputs.")].Default)
		})
	}
	cmd := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
	cmd.Dir = filepath.Join(workspace, expand(step.Dir))
	cmd.Env = append(cmd.Environ(), "GITHUB_BASE_REF="+with["GITHUB_BASE_REF"], "GITHUB_EVENT_NAME="+with["GITHUB_EVENT_NAME"])
	for name, value := range step.Env {
		cmd.Env = append(cmd.Env, name+"="+expand(value))
	}
	log, _ := cmd.CombinedOutput()
	return string(log), cmd.ProcessState.ExitCode()
}

func TestAction(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip(err)
	}
	var a action
	if err := yaml.Unmarshal([]byte(readText(t, "../../action.yml")), &a); err != nil {
		t.Fatal(err)
	}
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	workspace := samplePullRequest(t)
	t.Setenv("GITHUB_ACTION_PATH", checkout)
	t.Setenv("RUNNER_TEMP", t.TempDir())
	if log, code := a.run(t, a.Runs.Steps[0], workspace, nil); code != 0 {
		t.Fatal(log)
	}

	// A tag has the base's short name, and another commit.
	for _, args := range [][]string{{"switch", "-c", "change"}, {"commit", "--allow-empty", "--message=Start"}, {"tag", "origin/main"}} {
		if out, err := exec.Command("git", append([]string{"-C", workspace}, args...)...).CombinedOutput(); err != nil {
			t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
	}
	target := func(head string) map[string]string {
		return map[string]string{"GITHUB_EVENT_NAME": "pull_request_target", "GITHUB_BASE_REF": "main", "github.event.pull_request.head.sha": head}
	}

	for _, test := range []struct {
		name         string
		with         map[string]string
		code         int
		log, summary string
	}{
		{"push", nil, 1, "::error file=mcp/tool.go", "# adaptlint report"},
		{"pull request", map[string]string{"GITHUB_BASE_REF": "main"}, 1, "$ACME_TOKEN", "### Weakens the gate"},
		{"approved", map[string]string{"GITHUB_BASE_REF": "main", "inputs.accept-settings": "true"}, 0, "adaptlint: Passed", "accepted"},
		{"checkout of the base", target("0123456789012345678901234567890123456789"), 2, "the checkout is the base", "could not check"},
		{"checkout of the pull request", target("HEAD"), 1, "$ACME_TOKEN", "Blocked."},
		{"merge group", map[string]string{"github.event.merge_group.base_sha": "HEAD"}, 1, "Blocked.", "Blocked."},
		{"arguments", map[string]string{"inputs.working-directory": "mcp", "inputs.args": "-slugmeta\n  -purity ."}, 0, "0 findings", "| slugmeta | purity |"},
		{"probe", map[string]string{"inputs.probe": "true", "inputs.args": "-C " + filepath.Join(checkout, "testdata", "converter"), "inputs.probe-args": "-run toFunction"}, 1, "is now accepted", "| Converter | Host |"},
		{"shell in arguments", map[string]string{"inputs.args": "./$(echo mcp)"}, 2, "$(echo", "could not check"},
		{"shell in the base", map[string]string{"inputs.base": "-h; echo $HOME"}, 2, `unknown revision "-h; echo $HOME"`, "could not check"},
	} {
		t.Run(test.name, func(t *testing.T) {
			summary := filepath.Join(t.TempDir(), "summary")
			t.Setenv("GITHUB_STEP_SUMMARY", summary)
			if log, code := a.run(t, a.Runs.Steps[1], workspace, test.with); code != test.code || !strings.Contains(log, test.log) {
				t.Errorf("got exit code %d, want %d and %q in the log:\n%s", code, test.code, test.log, log)
			}
			if got, _ := os.ReadFile(summary); !strings.Contains(string(got), test.summary) {
				t.Errorf("want %q in the summary:\n%s", test.summary, got)
			}
		})
	}
}
