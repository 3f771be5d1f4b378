// Package standard is the vocabulary of AIP-52: handles, resolvers, tools, schema
// keywords and the names of credentials. Checked code imports no SDK that would
// name these, so types are recognised by their shape.
package standard
