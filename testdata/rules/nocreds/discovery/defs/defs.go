// Package defs declares marked types.
package defs

//adaptlint:handle
type Manifest struct{ Name string }

//adaptlint:resolvers
type Hooks struct{ Warn func(string) }
