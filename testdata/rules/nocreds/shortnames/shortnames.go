// Package shortnames reads credentials with short or branded names.
package shortnames

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Secrets struct {
	ApiKey, OpenAIKey, AnthropicAPIKey, Api_key, GitHubPAT, JWT, Passwd, DBPass, Pwd                  string
	SigningKey, EncryptionKey, AccessKey, SessionToken, RefreshToken, BotToken, IDToken               string
	AuthHeader, Authorization, Bearer, SessionCookie, ServiceAccountJSON, SSHKey, HMACKey, Credential string
}

// Short reads credentials with short or branded names.
func Short(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Secrets) *quill.Tool {
	return &quill.Tool{Tags: []string{
		o.OpenAIKey,          // want `OpenAIKey`
		o.GitHubPAT,          // want `GitHubPAT`
		o.DBPass,             // want `DBPass`
		o.AuthHeader,         // want `AuthHeader`
		o.ServiceAccountJSON, // want `ServiceAccountJSON`
	}}
}
