// Package document stands for that of the AWS SDK.
package document

type Interface interface{ isDocument() }

type lazy struct{ value any }

func (lazy) isDocument() {}

func NewLazyDocument(v any) Interface { return lazy{v} }
