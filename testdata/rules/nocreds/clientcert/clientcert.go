// Package clientcert presents a client certificate.
package clientcert

import (
	"crypto/tls"
	"os/exec"

	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

// TokenCommand asks a program that does other things as well.
func TokenCommand(h *agentproto.ToolHandle, r agentproto.HostResolvers) *quill.Tool {
	out, _ := exec.Command("gh", "auth", "token").Output() // want `secret store`
	return &quill.Tool{Input: out}
}

// Certificate presents a client certificate that it was given.
func Certificate(h *agentproto.ToolHandle, r agentproto.HostResolvers, cert tls.Certificate) *quill.Tool {
	return &quill.Tool{Input: &tls.Config{Certificates: []tls.Certificate{cert}}} // want `authenticates`
}
