// Package settings loads values for adapters elsewhere.
package settings

import (
	"os"
)

var Region = os.Getenv("REGION")

type Config struct{ Host string }
type Option func(*Config)

func FromEnv() Option      { return func(c *Config) { c.Host = os.Getenv("HOST") } }
func Host(s string) Option { return func(c *Config) { c.Host = s } }
func Load() string         { return os.Getenv("LOADED") }
func New(opts ...Option) *Config {
	c := &Config{}
	for _, o := range opts {
		o(c)
	}
	return c
}
