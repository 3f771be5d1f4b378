// Package catalog keeps a registry.
package catalog

import (
	"sync"
	"time"
)

type Registry struct{ names []string }

var Default = &Registry{}

func (r *Registry) Add(name string) { r.names = append(r.names, name) }
func Retry(f func() error) {
	for f() != nil {
		time.Sleep(time.Second)
	}
}

type Group struct{ wg sync.WaitGroup }

func (g *Group) Go(f func()) { g.wg.Add(1); go func() { defer g.wg.Done(); f() }() }
func (g *Group) Wait()       { g.wg.Wait() }
