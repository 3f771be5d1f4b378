// Package config holds a service's settings, secrets among them.
package config

import (
	"encoding/json"
	"flag"
	"os"
)

type Upstream struct{ URL string }

type Config struct {
	Search, Database *Upstream
	Region           string
	Billing          string `json:"billing_api_key"`
	Flagged          string
}

func Read(path string) *Config {
	c := &Config{Search: &Upstream{"https://example.com"}, Database: &Upstream{"db://" + os.Getenv("DB_PASSWORD")}}
	data, _ := os.ReadFile(path)
	_ = json.Unmarshal(data, c)
	flag.StringVar(&c.Flagged, "api-key", "", "the key")
	flag.StringVar(&c.Region, "region", "", "where the token is valid")
	return c
}

// Public returns a copy that is fit to show.
func (c Config) Public() Config {
	c.Database, c.Billing, c.Flagged = nil, "", "[redacted]"
	return c
}
