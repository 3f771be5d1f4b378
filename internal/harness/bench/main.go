//go:build unix

// Bench runs adaptlint and its peers on a module, and prints a Markdown table
// of their CPU time and peak memory.
//
// Usage, in a checkout of adaptlint and with staticcheck on PATH:
//
//	go run ./internal/harness/bench [-n rounds] [-fresh] [-vet=false] module-directory
//
// With -growth, it compares two generated modules instead. With -probe, it measures
// adaptlint probe on the module, with the tools in the files that the flag lists.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

var (
	rounds = flag.Int("n", 3, "number of `rounds`; each figure is their median")
	fresh  = flag.Bool("fresh", false, "also run once with an empty build cache, which takes go vet minutes")
	vet    = flag.Bool("vet", true, "measure the vet tool as well as the command")
	grow   = flag.Bool("growth", false, "measure how the cost grows with the number of packages")
	tools  = flag.String("probe", "", "measure the probe, with the tools in these `files`, separated by commas")
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.Parse()
	if flag.NArg() > 1 || *grow == (flag.NArg() == 1) || *rounds < 1 {
		log.Fatal("usage: bench [-n rounds] ([-fresh] [-vet=false] [-probe files] module-directory | -growth)")
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	scratch, err := os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	// Only the runs that are about the cache have one.
	if err := os.Setenv("ADAPTLINT_CACHE", "off"); err != nil {
		return err
	}
	if *grow {
		return growth(scratch)
	}
	if *tools != "" {
		return probe(scratch, flag.Arg(0), strings.Split(*tools, ","))
	}
	return compare(scratch, flag.Arg(0))
}

// A row compares a run of adaptlint with one of a peer.
type row struct {
	name, peerName string
	own, peer      samples
}

func compare(scratch, original string) error {
	if _, err := exec.LookPath("staticcheck"); err != nil {
		return fmt.Errorf("%w; run go install honnef.co/go/tools/cmd/staticcheck@latest", err)
	}
	module, tool := filepath.Join(scratch, "module"), filepath.Join(scratch, "adaptlint")
	if err := copyModule(module, original); err != nil {
		return err
	}
	m := &meter{dir: module}
	m.prepare(module, "go", "list", "-export", "-deps", "-test", "./...") // warms the build cache
	var (
		cold    = &row{name: "command; analysis caches cold", peerName: "staticcheck"}
		warm    = &row{name: "command; nothing changed", peerName: "staticcheck"}
		edited  = &row{name: "command; one adapter edited", peerName: "staticcheck"}
		empty   = &row{name: "command; every cache empty", peerName: "go vet"}
		vetCold = &row{name: "vet tool; analysis caches cold", peerName: "go vet"}
		vetWarm = &row{name: "vet tool; nothing changed", peerName: "go vet"}
	)
	for i := range *rounds {
		// go vet keys its cache on the tool and its flags, so a new build ID or
		// a new flag value makes it cold while what was compiled stays.
		nonce := fmt.Sprintf("%sround%d", filepath.Base(scratch), i)
		m.prepare(".", "go", "build", "-o", tool, "-ldflags=-buildid="+nonce, "./cmd/adaptlint")
		for _, r := range []*row{vetCold, vetWarm} {
			if *vet {
				m.measure(&r.own, "", "go", "vet", "-json", "-vettool="+tool, "./...")
				m.measure(&r.peer, "", "go", "vet", "-json", "-printf.funcs="+nonce, "./...")
			}
		}

		ownCache := "ADAPTLINT_CACHE=" + filepath.Join(scratch, nonce, "adaptlint")
		both := func(r *row) {
			m.measure(&r.own, ownCache, tool, "./...")
			m.measure(&r.peer, "STATICCHECK_CACHE="+filepath.Join(scratch, nonce, "staticcheck"), "staticcheck", "./...")
		}
		both(cold)
		both(warm)
		if m.err != nil {
			return m.err
		}
		files, err := adapterFiles(module, tool, ownCache)
		if err != nil {
			return err
		}
		for _, file := range files {
			if err := edit(file, nonce); err != nil {
				return err
			}
			both(edited)
		}
		m.prepare(module, "go", "list", "-export", "-deps", "-test", "./...")
	}
	if *fresh {
		m.measure(&empty.own, "GOCACHE="+filepath.Join(scratch, "own"), tool, "./...")
		m.measure(&empty.peer, "GOCACHE="+filepath.Join(scratch, "peer"), "go", "vet", "-json", "./...")
	}
	if m.err != nil {
		return m.err
	}
	printTable(cold, warm, edited, empty, vetCold, vetWarm)
	return nil
}

func printTable(rows ...*row) {
	fmt.Println("| Run | Against | CPU | Peak memory |\n|---|---|---|---|")
	for _, r := range rows {
		if len(r.own.seconds) == 0 {
			continue
		}
		cpu, peerCPU := median(r.own.seconds), median(r.peer.seconds)
		mem, peerMem := median(r.own.megabytes), median(r.peer.megabytes)
		fmt.Printf("| %s | %s | %.2fx (%.2f s / %.2f s) | %.2fx (%.0f MB / %.0f MB) |\n",
			r.name, r.peerName, cpu/peerCPU, cpu, peerCPU, mem/peerMem, mem, peerMem)
	}
}
