// Package config reads the sample's configuration.
package config

import "os"

// Config says how to reach the service behind a tool.
type Config struct{ Key string }

// Load reads the configuration.
func Load() Config { return Config{Key: os.Getenv("ACME_API_KEY")} }
