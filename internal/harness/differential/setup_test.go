package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/adaptlint/adaptlint/internal/driver"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

var wirings = flag.Int("programs", 200, "how many programs with set-up code to generate")

const planted = "planted-secret"

func TestSecretsFromSetUp(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles and runs a generated program")
	}
	t.Setenv("GOWORK", "off")
	var all []*wiring
	for i := range *wirings {
		all = append(all, wire(*first+i))
	}
	cases, unprovenClean := map[outcome][]string{}, 0
	for batch := range slices.Chunk(all, 200) {
		dir := writeWirings(t, batch)
		leaked, judged := runWirings(t, dir), lintWirings(t, dir)
		for _, w := range batch {
			j, leaks := judged[w.name()], slices.Contains(leaked, w.name())
			if j.verdict == "" {
				t.Fatalf("there is no verdict on:\n%s", w)
			}
			var b behaviour
			if leaks {
				b.Broken = map[string]json.RawMessage{"nocreds": nil}
			} else if j.verdict == result.Unproven {
				unprovenClean++
			}
			o := outcomeOf(new(program), b, "nocreds", j.verdict)
			cases[o] = append(cases[o], fmt.Sprintf("-seed=%d -programs=1: %s\n%s\n", w.seed, j.grounds, w))
		}
	}
	t.Logf("%d rightly pass, %d rightly fail, %d wrongly pass, %d wrongly fail, %d unproven (%d of them clean)",
		len(cases[rightlyPass]), len(cases[rightlyFail]), len(cases[wronglyPass]), len(cases[wronglyFail]), len(cases[unproven]), unprovenClean)
	report(t, "nocreds passes adapters that get the secret", cases[wronglyPass])
	report(t, "nocreds fails adapters that the secret stops short of", cases[wronglyFail])
	if *gaps {
		report(t, "nocreds leaves adapters unproven", cases[unproven])
	}
	if *wirings >= 200 && min(len(cases[rightlyPass]), len(cases[rightlyFail])) < *wirings*2/5 {
		t.Error("under two fifths of the adapters rightly pass, or rightly fail")
	}
}

func writeWirings(t *testing.T, batch []*wiring) string {
	t.Helper()
	conf := `func Request() *http.Request { in := new(http.Request); _ = json.Unmarshal([]byte(os.Getenv("REQUEST")), in); return in }` + "\n"
	tools := "type ToolHandle struct{ Slug string }\ntype Resolvers struct { Get func() string; Use func() }\ntype Tool struct { Text string; Data any }\n"
	var app, main, calls string
	for _, w := range batch {
		conf, tools, app, main = conf+w.conf, tools+w.tools, app+w.app, main+w.main
		calls += fmt.Sprintf("show(%q, wire%d())\n", w.name(), w.seed)
	}
	main += "func main() {\n" + calls + "}\n" +
		fmt.Sprintf("func show(name string, t *tools.Tool) { if strings.Contains(fmt.Sprint(*t), %q) { fmt.Println(name) } }\n", planted)
	files := fstest.MapFS{"go.mod": {Data: []byte("module example.com/gen\n\ngo 1.26\n")}, "main.go": {Data: file("main", main, false)}}
	for name, decls := range map[string]string{"conf": conf, "tools": tools, "app": app} {
		files[path.Join(name, name+".go")] = &fstest.MapFile{Data: file(name, decls, false)}
	}
	for name, text := range map[string]string{"secrets/upstream": planted, "region.txt": "eu", "config.json": `{"api_key": "` + planted + `", "region": "eu"}`} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

// runWirings returns the adapters whose tool holds the secret, which is planted in the
// environment, in files, in a flag and in a request.
func runWirings(t *testing.T, dir string) []string {
	t.Helper()
	build := exec.CommandContext(t.Context(), "go", "build", "-gcflags=example.com/gen/...=-N -l", "-ldflags=-w", "-o", "run.exe", ".")
	build.Dir = dir
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("building the programs: %v\n%s", err, out)
	}
	run := exec.CommandContext(t.Context(), filepath.Join(dir, "run.exe"), "-api-key", planted, "-region", "eu")
	run.Dir, run.Env = dir, []string{"ACME_API_KEY=" + planted, "ACME_REGION=eu", `REQUEST={"Header": {"Authorization": ["` + planted + `"], "X-Region": ["eu"]}}`}
	out, err := run.Output()
	if err != nil {
		t.Fatalf("running the programs: %v", err)
	}
	return strings.Fields(string(out))
}

func lintWirings(t *testing.T, dir string) map[string]judgement {
	t.Helper()
	run, err := driver.Check(driver.Options{Dir: dir, Analyzers: map[string]bool{"nocreds": true}})
	if err != nil {
		t.Fatal(err)
	}
	judged := map[string]judgement{}
	for _, a := range run.Adapters {
		judged[strings.TrimPrefix(path.Ext(a.Name), ".")] = judgementOf(t, run, a, "nocreds")
	}
	return judged
}
