package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/adaptlint/adaptlint/internal/harness/slow"
)

var (
	seed    = flag.Uint64("seed", 1, "of the random edits")
	changes = flag.Int("changes", 0, "how many random changes to review, in place of the usual number")
)

// A fault is a statement that breaks a rule.
type fault struct{ rule, subject string }

var (
	faults = []fault{{"nocreds", "A_KEY"}, {"nocreds", "B_KEY"}, {"nocreds", "C_KEY"}, {"nomutate", "Tags"}, {"nomutate", "Title"}}
	gates  = []string{"Mutates", "Approval", "RiskLevel"} // that an adapter must read
)

func (f fault) code(handle string) string {
	if f.rule == "nocreds" {
		return fmt.Sprintf("sink(os.Getenv(%q))\n", f.subject)
	}
	return fmt.Sprintf("%s.%s = nil\n", handle, f.subject)
}

// A model is a small module whose findings are known without running adaptlint.
type model struct {
	adapters    [2]adapter
	near, far   []fault // in a helper of the adapters' package, and in one of another
	blankLines  int
	hasBaseline bool
}

type adapter struct {
	handle              string // the parameter's name
	own                 []fault
	passes              []string // variables whose names it passes to a shared helper
	drops               []string // of the gates
	callsNear, callsFar bool
}

// toggle returns a copy of list without item if it is there, and else with it.
func toggle[T comparable](list []T, item T) []T {
	if i := slices.Index(list, item); i >= 0 {
		return slices.Delete(slices.Clone(list), i, i+1)
	}
	return append(slices.Clone(list), item)
}

func (m *model) edit(r *rand.Rand) {
	a, f := &m.adapters[r.IntN(len(m.adapters))], faults[r.IntN(len(faults))]
	list := []*[]fault{&a.own, &m.near, &m.far}[r.IntN(3)]
	switch r.IntN(12) {
	case 0, 1, 2:
		*list = toggle(*list, f)
	case 3: // repeat a fault
		*list = append(slices.Clone(*list), f)
	case 4: // mend one
		*list = (*list)[min(1, len(*list)):]
	case 5: // move one between the helpers
		if len(m.near) > 0 {
			m.near, m.far = m.near[1:], append(slices.Clone(m.far), m.near[0])
		}
	case 6:
		a.passes = toggle(a.passes, faults[r.IntN(3)].subject)
	case 7:
		a.drops = toggle(a.drops, gates[r.IntN(len(gates))])
	case 8:
		a.callsNear = !a.callsNear
	case 9:
		a.callsFar = !a.callsFar
	case 10:
		a.handle = []string{"h", "tool", "def"}[r.IntN(3)]
	case 11:
		m.blankLines = r.IntN(5)
	}
}

// findings counts them by adapter, rule and subject.
func (m *model) findings() map[string]int {
	counts := make(map[string]int)
	for i, a := range m.adapters {
		all := slices.Clone(a.own)
		if a.callsNear {
			all = append(all, m.near...)
		}
		for j, f := range m.far { // whose findings all sit on the call, once for each subject
			if a.callsFar && slices.Index(m.far, f) == j {
				all = append(all, f)
			}
		}
		for _, name := range a.passes {
			all = append(all, fault{"nocreds", name})
		}
		for _, name := range a.drops {
			all = append(all, fault{"constraints", name})
		}
		for _, f := range all {
			counts[fmt.Sprint(i, f)]++
		}
	}
	return counts
}

func (m *model) files() map[string]string {
	body := func(list []fault, handle string) (code string) {
		for _, f := range list {
			code += f.code(handle)
		}
		return code
	}
	const common = "import \"os\"\nvar _ = os.ErrExist\nfunc sink(string) {}\n"
	const imports = "import \"example.com/m/spec\"\n"
	host := "package host\nimport \"example.com/m/far\"\n" + imports + common + strings.Repeat("\n", m.blankLines) +
		"var _ = far.Help\ntype Tool struct{ Name, Mutates, Approval, RiskLevel string }\n" +
		"func near(h *spec.ToolHandle) {\n" + body(m.near, "h") + "}\nfunc read(name string) { sink(os.Getenv(name)) }\n"
	for i, a := range m.adapters {
		host += fmt.Sprintf("func ToHost%dTool(%s *spec.ToolHandle) *Tool {\n%s", i, a.handle, body(a.own, a.handle))
		if a.callsNear {
			host += "near(" + a.handle + ")\n"
		}
		if a.callsFar {
			host += "far.Help(" + a.handle + ")\n"
		}
		for _, name := range a.passes {
			host += fmt.Sprintf("read(%q)\n", name)
		}
		host += "return &Tool{Name: " + a.handle + ".Slug"
		for _, name := range gates {
			if !slices.Contains(a.drops, name) {
				host += fmt.Sprintf(", %s: %s.%[1]s", name, a.handle)
			}
		}
		host += "}\n}\n"
	}
	files := map[string]string{
		"go.mod":       "module example.com/m\n\ngo 1.26\n",
		"spec/spec.go": "package spec\ntype ToolHandle struct {\nSlug, Mutates, Approval, RiskLevel string\nTags, Title []string\n}\n",
		"far/far.go":   "package far\n" + imports + common + "func Help(h *spec.ToolHandle) {\n" + body(m.far, "h") + "}\n",
		"host/host.go": host,
	}
	if m.hasBaseline {
		files[".adaptlint.yml"] = "baseline: known.json\n"
	}
	return files
}

// A review blocks exactly when the findings, counted by rule, adapter and subject, grow.
// From halfway on there is a baseline, whose entries go stale as faults are mended.
func TestReviewBlocksWhenFindingsGrow(t *testing.T) {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip(err)
	}
	dir := t.TempDir()
	t.Setenv("ADAPTLINT_CACHE", t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	git := func(args ...string) string {
		out, err := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}, args...)...).CombinedOutput()
		if err != nil {
			t.Fatalf("git %s: %v\n%s", args[0], err, out)
		}
		return string(out)
	}
	adaptlint := func(args ...string) (int, string) {
		var out strings.Builder
		code := Main(append([]string{"-C", dir}, args...), &out, &out)
		return code, out.String()
	}
	m := model{adapters: [2]adapter{{handle: "h", callsNear: true, callsFar: true}, {handle: "tool", callsFar: true}}, far: faults[:1]}
	write := func() {
		for name, text := range m.files() {
			name = filepath.Join(dir, name)
			if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o777), os.WriteFile(name, []byte(text), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}

	git("init")
	count := cmp.Or(*changes, slow.Pick(10, 30))
	r, outcomes := rand.New(rand.NewPCG(*seed, 0)), make(map[int]int)
	for i := range count {
		m.hasBaseline = i >= count/2
		write()
		if i == count/2 {
			if code, out := adaptlint("-write-baseline", "known.json"); code != exitClean {
				t.Fatal(out)
			}
		}
		git("add", ".")
		git("commit", "--allow-empty", "--message=Base")
		before := m.findings()
		for range 1 + r.IntN(2) {
			m.edit(r)
		}
		write()
		want := exitClean
		for key, n := range m.findings() {
			if n > before[key] {
				want = exitFindings
			}
		}
		if got, out := adaptlint("review", "HEAD"); got != want {
			t.Fatalf("seed %d, change %d: got exit code %d, want %d\n%s\n%s", *seed, i, got, want, git("diff"), out)
		}
		outcomes[want]++
	}
	t.Logf("%d changes passed and %d were blocked", outcomes[exitClean], outcomes[exitFindings])
	if len(outcomes) < 2 {
		t.Error("the changes do not test both outcomes")
	}
}
