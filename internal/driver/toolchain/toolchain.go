// Package toolchain tells whether this program can check code for a release of Go.
package toolchain

import (
	"fmt"
	"go/version"
	"os"
	"runtime"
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
