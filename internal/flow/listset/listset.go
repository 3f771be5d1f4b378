// Package listset treats short slices as sets. Unlike a map, a slice keeps the order in
// which its elements were met, so that output is the same from run to run.
package listset

import (
	"cmp"
	"slices"
)

// Add appends x to list unless it is there already.
func Add[T comparable](list []T, x T) []T {
	if slices.Contains(list, x) {
		return list
	}
	return append(list, x)
}

// Union returns a with the elements of b that it lacks, and whether there were any. It
// changes neither.
func Union[T comparable](a, b []T) (all []T, grew bool) {
	all = slices.Clip(a)
	for _, x := range b {
		all = Add(all, x)
	}
	return all, len(all) > len(a)
}

// Intersect returns the elements of a that are in b: a itself if that is all of them.
func Intersect[T comparable](a, b []T) []T {
	return Without(a, func(x T) bool { return !slices.Contains(b, x) })
}

// Without returns the elements of list that are not unwanted: list itself if that is all
// of them. Unlike [slices.DeleteFunc], it does not change list.
func Without[S ~[]T, T any](list S, unwanted func(T) bool) S {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// Sorted returns the elements of all the lists in order, each once. It changes none of them.
func Sorted[T cmp.Ordered](lists ...[]T) []T {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
