package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/mod/module"
	"golang.org/x/mod/zip"
)

// cmdPublish publishes the checkout as the given version, in a folder that
// serves as the module proxy. Its dependencies come from the developer's module
// cache, and the script gets an empty one.
func cmdPublish(ts *testscript.TestScript, _ bool, args []string) {
	m := module.Version{Path: "github.com/adaptlint/adaptlint", Version: args[0]}
	checkout, proxy := ts.Getenv("CHECKOUT"), filepath.Join(ts.Getenv("WORK"), "proxy")
	var archive bytes.Buffer
	ts.Check(zip.CreateFromDir(&archive, m, checkout))
	dir := m.Path + "/@v/"
	ts.Check(os.CopyFS(proxy, fstest.MapFS{
		dir + "list":              {Data: []byte(m.Version + "\n")},
		dir + m.Version + ".info": {Data: fmt.Appendf(nil, `{"Version": %q}`, m.Version)},
		dir + m.Version + ".mod":  {Data: []byte(ts.ReadFile(filepath.Join(checkout, "go.mod")))},
		dir + m.Version + ".zip":  {Data: archive.Bytes()},
	}))
	ts.Setenv("GOPROXY", fileURL(proxy)+","+fileURL(filepath.Join(ts.Getenv("GOMODCACHE"), "cache", "download")))
	ts.Setenv("GOSUMDB", "off")
	ts.Setenv("GOMODCACHE", filepath.Join(ts.Getenv("WORK"), "modcache"))
	ts.Setenv("GOFLAGS", ts.Getenv("GOFLAGS")+" -modcacherw")
}

func fileURL(path string) string {
	return "file:///" + strings.TrimPrefix(filepath.ToSlash(path), "/")
}
