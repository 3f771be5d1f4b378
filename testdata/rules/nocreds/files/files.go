// Package files opens credential files by paths put together in several ways.
package files

import (
	"io/fs"
	"io/ioutil"
	"os"
	"path"
	"path/filepath"
	"slices"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

const accountDir = "/var/run/secrets/kubernetes.io/serviceaccount"

// ServiceAccount joins constants.
func ServiceAccount(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := ioutil.ReadFile(path.Join(accountDir, "token")) // want `credential file`
	return &quill.Tool{Input: b}
}

func inHome(parts ...string) string {
	home, _ := os.UserHomeDir()
	return filepath.Join(append([]string{home}, parts...)...)
}

// Kubeconfig builds the path in a variadic helper.
func Kubeconfig(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f, _ := os.Open(inHome(".kube", "config")) // want `credential file`
	return &quill.Tool{Input: f}
}

// Preferences builds a harmless one there.
func Preferences(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f, _ := os.Open(inHome(".quill", "theme.json"))
	return &quill.Tool{Input: f}
}

// Candidates tries several places.
func Candidates(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	for _, name := range []string{"quill.conf", ".env"} {
		if b, err := os.ReadFile(name); err == nil { // want `credential file`
			return &quill.Tool{Input: b}
		}
	}
	return nil
}

var netrc = filepath.Join("/root", ".netrc")

// Variable keeps the path in a package variable.
func Variable(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	f, _ := os.OpenFile(netrc, os.O_RDONLY, 0) // want `netrc`
	return &quill.Tool{Input: f}
}

type loader struct{ file string }

func (l loader) load() []byte {
	b, _ := os.ReadFile(l.file) // want `docker`
	return b
}

// Field keeps the path in a struct.
func Field(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	dir := filepath.Join(home, ".docker")
	return &quill.Tool{Input: loader{filepath.Clean(dir + "/config.json")}.load()}
}

// FileSystem reads below a directory.
func FileSystem(h *agentproto.ToolHandle, r agentproto.HostResolvers, home string) *quill.Tool {
	b, _ := fs.ReadFile(os.DirFS(home), ".aws/credentials") // want `credential file`
	return &quill.Tool{Input: b}
}

// Rooted reads through an os.Root.
func Rooted(h *agentproto.ToolHandle, r agentproto.HostResolvers, root *os.Root) *quill.Tool {
	b, _ := root.ReadFile(".git-credentials") // want `credential file`
	return &quill.Tool{Input: b}
}

// ProcessEnvironment reads the environment as a file.
func ProcessEnvironment(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	b, _ := os.ReadFile("/proc/self/environ") // want `environ`
	return &quill.Tool{Input: b}
}

// Mentions names credential files without opening them.
func Mentions(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	return &quill.Tool{Description: "never reads ~/.aws/credentials", Tags: []string{filepath.Join("~", ".netrc")}}
}

// NearMisses opens files with similar names.
func NearMisses(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	a, _ := os.ReadFile(".env.example")
	b, _ := os.ReadFile("docs/credentials.md")
	c, _ := os.ReadFile("/root/.ssh/known_hosts")
	d, _ := os.ReadFile("schemas/" + h.Slug + ".json")
	return &quill.Tool{Input: slices.Concat(a, b, c, d)}
}
