package load

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
)

type digest = [sha256.Size]byte

// digestOf returns the digest of one of the package's files. What a pull request
// can change gets a cryptographic one. An installed file is pinned by the version
// of its module or of Go, so a checksum is enough to notice a local edit, and
// spares a run in which nothing changed a third of its time.
func (p *Package) digestOf(src []byte) (sum digest) {
	if !p.Installed {
		return sha256.Sum256(src)
	}
	// These are the two CRCs that processors compute in hardware.
	binary.LittleEndian.PutUint64(sum[0:], uint64(len(src)))
	binary.LittleEndian.PutUint32(sum[8:], crc32.ChecksumIEEE(src))
	binary.LittleEndian.PutUint32(sum[12:], crc32.Checksum(src, crc32.MakeTable(crc32.Castagnoli)))
	return sum
}

// setKeys reads every package's files, and gives it its key or its error.
func (w *walk) setKeys() {
	queue := make(chan *node)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var buffer bytes.Buffer
			for n := range queue {
				n.err = n.readSources(&buffer)
			}
		})
	}
	for _, p := range w.graph.All {
		queue <- w.nodes[p]
	}
	close(queue)
	workers.Wait()

	for _, p := range w.graph.All {
		if n := w.nodes[p]; n.err == nil {
			n.key, n.err = w.keyOf(n)
		}
	}
}

// readSources notes what the files hold. Their sizes and time stamps would be
// quicker to read, but can stay the same through an edit.
func (n *node) readSources(buffer *bytes.Buffer) error {
	if n.Err != nil {
		return n.Err
	}
	n.digests = make(map[string]digest)
	for _, name := range slices.Concat(n.Files, n.cgoFiles) {
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		buffer.Reset()
		_, err = buffer.ReadFrom(file)
		file.Close()
		if err != nil {
			return err
		}
		n.digests[name] = n.digestOf(buffer.Bytes())
		n.hasDirectives = n.hasDirectives || !n.Standard && bytes.Contains(buffer.Bytes(), []byte("//adaptlint:"))
	}
	return nil
}

// keyOf returns a digest of all that can bear on a package's types and code. It
// leaves out where the package is, so that every checkout has the same key.
func (w *walk) keyOf(n *node) (key digest, err error) {
	h, vars := sha256.New(), w.graph.command.vars
	fmt.Fprintf(h, "%q %s/%s package %q\n", vars.GOVERSION, vars.GOOS, vars.GOARCH, n.Path)
	if m := n.Module; m != nil {
		fmt.Fprintf(h, "module %q %q go %q\n", m.Path, m.Version, m.GoVersion)
	}
	for _, name := range slices.Concat(n.Files, n.cgoFiles) {
		short := name // a stand-in of an overlay is known by its whole name
		if filepath.Dir(name) == n.Dir {
			short = filepath.Base(name)
		}
		fmt.Fprintf(h, "file %q %x\n", short, n.digests[name])
	}
	if n.runsCgo() {
		env, err := w.cgoEnv()
		if err != nil {
			return key, err
		}
		fmt.Fprintf(h, "cgo %q\n", env)
	}
	for _, path := range slices.Sorted(maps.Keys(n.imports)) {
		imported := w.nodes[n.imports[path]]
		if imported.err != nil {
			return key, importError{Cause(imported.err)}
		}
		fmt.Fprintf(h, "import %q %x\n", path, imported.key)
	}
	return digest(h.Sum(nil)), nil
}

// readFile returns a file's contents. If they are not what the package's key was
// made from, nothing more goes into the cache.
func (w *walk) readFile(n *node, name string) ([]byte, error) {
	src, err := os.ReadFile(name)
	if want, ok := n.digests[name]; ok && w.Cache != nil && n.digestOf(src) != want {
		w.edited.Store(true)
	}
	return src, err
}
