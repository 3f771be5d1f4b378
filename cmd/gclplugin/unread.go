package gclplugin

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/adaptlint/adaptlint/internal/suite/config"
)

// unreadSettings returns a warning if the command, run in the working directory,
// would read a file of its own with other settings than the plugin's. The plugin
// cannot read that file in place of its block: golangci-lint's cache would not
// notice an edit to it.
func unreadSettings(own config.Config) string {
	dir, err := os.Getwd()
	if err != nil {
		return err.Error()
	}
	other, source, err := config.Load(dir, "")
	if err != nil && source.File == "" {
		return err.Error()
	}
	if !strings.HasPrefix(filepath.Base(source.File), ".adaptlint.") || err == nil && effect(other) == effect(own) {
		return ""
	}
	return fmt.Sprintf("golangci-lint does not read %s, so it may disagree with the adaptlint command; "+
		"move those settings to linters.settings.custom.adaptlint.settings in .golangci.yml, which both read", source.File)
}

// effect spells the settings that bear on the plugin. Letter case is left out,
// since golangci-lint lower-cases every key.
func effect(cfg config.Config) string {
	cfg = cfg.Select(nil)
	bridges := cfg.ChecksBridges()
	cfg.MinAdapters, cfg.Builds, cfg.Baseline, cfg.Bridges = 0, nil, "", nil
	return strings.ToLower(fmt.Sprint(cfg, bridges))
}
