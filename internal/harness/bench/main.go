//go:build unix

// Bench runs adaptlint and its peers on a module, and prints a Markdown table
// of their CPU time and peak memory.
//
// Usage, in a checkout of adaptlint and with staticcheck on PATH:
//
//	go run ./internal/harness/bench [-n rounds] [-fresh] [-vet=false] module-directory
//
// With -growth, it measures generated modules of several sizes instead. With -probe, it
// measures adaptlint probe on the module, with the tools in the files that the flag lists.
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

// scratch is the folder for all that a run writes, and tool the adaptlint that it builds there.
var scratch, tool string

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	flag.Parse()
	if flag.NArg() > 1 || *grow == (flag.NArg() == 1) || *rounds < 1 {
		log.Fatal("usage: bench [-n rounds] ([-fresh] [-vet=false] [-probe files] module-directory | -growth)")
	}
	scratch = must(os.MkdirTemp("", "bench"))
	defer os.RemoveAll(scratch)
	tool = filepath.Join(scratch, "adaptlint")
	// Only the runs that are about the cache have one.
	check(os.Setenv("ADAPTLINT_CACHE", "off"))
	switch {
	case *grow:
		growth()
	case *tools != "":
		probe(flag.Arg(0), strings.Split(*tools, ","))
	default:
		compare(flag.Arg(0))
	}
}

// check cleans up and exits if there is an error.
func check(err error) {
	if err != nil {
		os.RemoveAll(scratch)
		log.Fatal(err)
	}
}

func must[T any](v T, err error) T {
	check(err)
	return v
}

// A row compares a run of adaptlint with one of a peer.
type row struct {
	name, peerName string
	own, peer      samples
}

func compare(original string) {
	if _, err := exec.LookPath("staticcheck"); err != nil {
		check(fmt.Errorf("%w; run go install honnef.co/go/tools/cmd/staticcheck@latest", err))
	}
	module := filepath.Join(scratch, "module")
	copyModule(module, original)
	var (
		cold    = &row{name: "command; analysis caches cold", peerName: "staticcheck"}
		warm    = &row{name: "command; nothing changed", peerName: "staticcheck"}
		edited  = &row{name: "command; one adapter edited", peerName: "staticcheck"}
		empty   = &row{name: "command; every cache empty", peerName: "go vet"}
		vetCold = &row{name: "vet tool; analysis caches cold", peerName: "go vet"}
		vetWarm = &row{name: "vet tool; nothing changed", peerName: "go vet"}
	)
	for i := range *rounds {
		prepare(module, "go", "list", "-export", "-deps", "-test", "./...") // warms the build cache
		// go vet keys its cache on the tool and its flags, so a new build ID or
		// a new flag value makes it cold while what was compiled stays.
		nonce := fmt.Sprintf("%sround%d", filepath.Base(scratch), i)
		prepare(".", "go", "build", "-o", tool, "-ldflags=-buildid="+nonce, "./cmd/adaptlint")
		for _, r := range []*row{vetCold, vetWarm} {
			if *vet {
				r.own.measure(module, "", "go", "vet", "-json", "-vettool="+tool, "./...")
				r.peer.measure(module, "", "go", "vet", "-json", "-printf.funcs="+nonce, "./...")
			}
		}

		ownCache := "ADAPTLINT_CACHE=" + filepath.Join(scratch, nonce, "adaptlint")
		both := func(r *row) {
			r.own.measure(module, ownCache, tool, "./...")
			r.peer.measure(module, "STATICCHECK_CACHE="+filepath.Join(scratch, nonce, "staticcheck"), "staticcheck", "./...")
		}
		both(cold)
		both(warm)
		for _, file := range adapterFiles(module, ownCache) {
			edit(file, nonce)
			both(edited)
		}
	}
	if *fresh {
		empty.own.measure(module, "GOCACHE="+filepath.Join(scratch, "own"), tool, "./...")
		empty.peer.measure(module, "GOCACHE="+filepath.Join(scratch, "peer"), "go", "vet", "-json", "./...")
	}
	printTable(cold, warm, edited, empty, vetCold, vetWarm)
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
