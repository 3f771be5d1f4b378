// Package middleware puts things from a request in its context.
package middleware

import (
	"context"
	"net/http"
)

type key int

const (
	tenant key = iota
	caller
)

func Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, q *http.Request) {
		ctx := context.WithValue(q.Context(), tenant, q.Header.Get("X-Tenant"))
		next.ServeHTTP(w, q.WithContext(context.WithValue(ctx, caller, q.Header.Get("Authorization"))))
	})
}

func Tenant(ctx context.Context) string { return value(ctx, tenant) }

func Caller(ctx context.Context) string {
	v, _ := ctx.Value(caller).(string)
	return v
}

func value(ctx context.Context, k key) string {
	v, _ := ctx.Value(k).(string)
	return v
}
