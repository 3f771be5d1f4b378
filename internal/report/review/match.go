package review

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/adaptlint/adaptlint/internal/flow/listset"
	"github.com/adaptlint/adaptlint/internal/suite/result"
)

// match pairs off, in order, the elements that have the same key, and returns
// those that are left.
func match[T any, K comparable](olds, news []T, key func(T) K, paired func(old, now T)) (oldsLeft, newsLeft []T) {
	waiting := make(map[K][]int)
	for i, old := range olds {
		k := key(old)
		waiting[k] = append(waiting[k], i)
	}
	taken := make([]bool, len(olds))
	for _, now := range news {
		k := key(now)
		if len(waiting[k]) == 0 {
			newsLeft = append(newsLeft, now)
			continue
		}
		i := waiting[k][0]
		waiting[k], taken[i] = waiting[k][1:], true
		if paired != nil {
			paired(olds[i], now)
		}
	}
	for i, old := range olds {
		if !taken[i] {
			oldsLeft = append(oldsLeft, old)
		}
	}
	return oldsLeft, newsLeft
}

// ownName turns example.com/x/mcp.Builder.ToMCPTool into ToMCPTool.
func ownName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

var literal = regexp.MustCompile(`\.func[\d.]+$`)

func same(name string) string { return name }

// followFunctions finds each function of the base in the working tree: under its
// name, or else in another package. It leaves out literals, since F.func1 may be
// another literal once F has been edited.
func (c *comparison) followFunctions() {
	olds, news := listset.Without(c.Base.Functions, literal.MatchString), listset.Sorted(c.Head.Functions)
	for _, held := range c.Held { // the change may exclude some
		news = listset.Sorted(news, held.Functions)
	}
	c.functions = make(map[string]string)
	for _, key := range []func(string) string{same, result.BareName} {
		olds, news = match(olds, news, key, func(old, now string) { c.functions[old] = now })
	}
}

// A candidate is an adapter that is in one tree alone.
type candidate struct {
	result.Adapter
	faults string // the keys of its findings
}

var packageName = regexp.MustCompile(`\w+\.`)

// shape is what the adapter takes and makes, in whichever packages those are.
func (a candidate) shape() string {
	return packageName.ReplaceAllString(fmt.Sprint(a.Kind, a.Handles, a.Artifact), "")
}

// pairAdapters finds what became of each adapter. One that is gone was renamed
// if a new one is enough like it. A bridge may live on in the same way while its
// function remains, since only the innermost function of a conversion is one.
func (c *comparison) pairAdapters() {
	c.successor = make(map[string]string)
	paired := func(old, now candidate) { c.successor[old.Name] = now.Name }
	olds, news := match(candidates(c.Base), candidates(c.Head), func(a candidate) string { return a.Name }, paired)
	// However like it a newcomer is, it cannot stand in for one that is still there.
	olds = slices.DeleteFunc(olds, func(a candidate) bool {
		now := c.functions[a.Name]
		_, checked := c.after[now]
		return a.Kind == result.KindAdapter && (now != "" && !checked || c.leftOut(a.Adapter))
	})
	olds, news = match(olds, news, func(a candidate) string { return result.BareName(a.Name) + a.faults }, paired)
	olds, news = match(olds, news, func(a candidate) string { return ownName(a.Name) + a.shape() }, paired)
	olds, news = match(olds, news, func(a candidate) string { return result.BareName(a.Name) }, paired)
	olds, news = match(olds, news, func(a candidate) string { return a.shape() + a.faults }, paired)
	match(olds, news, func(a candidate) string { return a.shape() + strings.TrimSuffix(a.Name, result.BareName(a.Name)) }, paired)
}

func candidates(run *result.Run) []candidate {
	faults := make(map[string][]string)
	for _, o := range occurrences(run.Findings, same) {
		faults[o.adapter] = append(faults[o.adapter], o.Analyzer+" "+o.key().subject)
	}
	var all []candidate
	for _, a := range run.Adapters {
		slices.Sort(faults[a.Name])
		all = append(all, candidate{a, fmt.Sprintf("%q", faults[a.Name])})
	}
	return all
}

// nameNow returns the name that a function of the base has in the working tree.
func (c *comparison) nameNow(old string) string {
	return cmp.Or(c.successor[old], c.functions[old], old)
}
