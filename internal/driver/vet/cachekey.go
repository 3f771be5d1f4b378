package vet

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"go/version"
	"io"
	"os"
	"path/filepath"

	"github.com/adaptlint/adaptlint/internal/driver/toolchain"
	"github.com/adaptlint/adaptlint/internal/suite/config"
	"github.com/adaptlint/adaptlint/internal/suite/project"
)

// printID prints what go vet keys its cache on, besides a package and its imports.
// It is a hash of all else that decides what this program reports. Wrong settings
// fail here, once, rather than in every package.
func printID() error {
	program, err := toolchain.ProgramID()
	if err != nil {
		return err
	}
	dir, err := os.Getwd()
	if err != nil {
		return err
	}
	modules, err := project.Find(dir).Modules()
	if err != nil {
		return err
	}
	hash := sha256.New()
	fmt.Fprintln(hash, program)
	for _, dir := range modules {
		if err := describeModule(hash, project.ModuleAround(dir)); err != nil {
			return err
		}
	}
	_, err = fmt.Printf("adaptlint version devel buildID=%x\n", hash.Sum(nil))
	return err
}

// describeModule names a main module, since nothing is reported on the same files
// when another module reaches them through a replace directive. It adds the module's
// settings, so that an edit to them takes effect.
func describeModule(w io.Writer, m project.Module) error {
	cfg, err := settings(m)
	if err != nil {
		return err
	}
	var tested []string
	if version.Compare(os.Getenv("GOVERSION"), "go1.27rc1") < 0 {
		tested = packagesWithOwnTests(m)
	}
	return json.NewEncoder(w).Encode(struct {
		Module   string
		Settings config.Config
		Tested   []string
	}{m.Path, cfg, tested})
}

func settings(m project.Module) (config.Config, error) {
	cfg, source, err := config.Load(m.Dir, "")
	return config.Anchor(cfg, filepath.Dir(source.File), m), err
}
