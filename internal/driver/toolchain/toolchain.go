// Package toolchain tells how this program was built, and whether it can check code
// for a release of Go.
package toolchain

import (
	"cmp"
	"fmt"
	"go/version"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
)

// Check fails if the go command, whose GOVERSION is given, is of a later release
// than the one that built this program. The type checker that is compiled in
// need not understand that release's standard library.
func Check(goVersion string) error { return check(runtime.Version(), goVersion) }

func check(built, running string) error {
	if release(built) != "" && version.Compare(release(running), release(built)) > 0 {
		remedy := "rebuild adaptlint with that Go"
		if os.Getenv("PRE_COMMIT") != "" { // which builds a hook once, and keeps it
			remedy += `: run "pre-commit clean", and the hook is built again`
		}
		return fmt.Errorf("this binary was built with %s, but the go command is %s; %s", built, running, remedy)
	}
	return nil
}

// release returns "go1.27" for "go1.27.3 X:boringcrypto" or "devel go1.27-abcdef",
// and "" if v names none.
func release(v string) string {
	v, _, _ = strings.Cut(strings.TrimPrefix(v, "devel "), " ")
	return version.Lang(v)
}

// Module returns adaptlint's module as this program has it, or the zero value.
func Module() debug.Module {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, m := range append(info.Deps, &info.Main) {
			if m.Path == "github.com/adaptlint/adaptlint" {
				return *m
			}
		}
	}
	return debug.Module{}
}

// Version returns the version of adaptlint that this program was built with.
func Version() string { return cmp.Or(Module().Version, "(devel)") }

// ProgramID tells builds of this program apart, which versions do not. Every run reads
// the whole executable for it, so it uses the two CRCs that processors compute in hardware.
func ProgramID() (string, error) {
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	file, err := os.Open(name)
	if err != nil {
		return "", err
	}
	defer file.Close()
	ieee, castagnoli := crc32.NewIEEE(), crc32.New(crc32.MakeTable(crc32.Castagnoli))
	size, err := io.Copy(io.MultiWriter(ieee, castagnoli), file)
	return fmt.Sprintf("%d-%08x%08x", size, ieee.Sum32(), castagnoli.Sum32()), err
}
