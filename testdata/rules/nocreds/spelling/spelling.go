// Package spelling tells the names of credentials from their neighbours.
package spelling

import (
	"example.com/rules/agentproto"
	"example.com/rules/quill"
)

type Secrets struct {
	ApiKey, OpenAIKey, AnthropicAPIKey, Api_key, GitHubPAT, JWT, Passwd, DBPass, Pwd                  string
	SigningKey, EncryptionKey, AccessKey, SessionToken, RefreshToken, BotToken, IDToken               string
	AuthHeader, Authorization, Bearer, SessionCookie, ServiceAccountJSON, SSHKey, HMACKey, Credential string
}

type Plain struct {
	MaxOutputTokens, TokenLimit, TokenType, TokenizerName, PaginationToken, CursorToken, ResumeToken             string
	CancelToken, SyncToken, PasswordPolicy, SecretRef, SecretID, SecretPath, CredentialName, CredentialType      string
	Key, MetadataKey, PartitionKey, Keywords, Passthrough, Secretary, AuthScheme, AuthURL, OAuthScopes           string
	CookieName, APIKeyID, APIVersion, TokenPrefix, SecretPlaceholder, PasswordPrompt, RequiredSecrets, MaskToken string
}

// Every reads each credential.
func Every(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Secrets) *quill.Tool {
	return &quill.Tool{Tags: []string{
		o.ApiKey,          // want `ApiKey`
		o.AnthropicAPIKey, // want `AnthropicAPIKey`
		o.Api_key,         // want `Api_key`
		o.JWT,             // want `JWT`
		o.Passwd,          // want `Passwd`
		o.SigningKey,      // want `SigningKey`
		o.EncryptionKey,   // want `EncryptionKey`
		o.AccessKey,       // want `AccessKey`
		o.SessionToken,    // want `SessionToken`
		o.RefreshToken,    // want `RefreshToken`
		o.BotToken,        // want `BotToken`
		o.IDToken,         // want `IDToken`
		o.Authorization,   // want `Authorization`
		o.Bearer,          // want `Bearer`
		o.SessionCookie,   // want `SessionCookie`
		o.SSHKey,          // want `SSHKey`
		o.HMACKey,         // want `HMACKey`
		o.Credential,      // want `Credential`
	}}
}

// None reads each of the others.
func None(h *agentproto.ToolHandle, r agentproto.HostResolvers, o Plain) *quill.Tool {
	return &quill.Tool{Tags: []string{
		o.MaxOutputTokens,
		o.TokenLimit,
		o.TokenType,
		o.TokenizerName,
		o.PaginationToken,
		o.CursorToken,
		o.ResumeToken,
		o.CancelToken,
		o.SyncToken,
		o.PasswordPolicy,
		o.SecretRef,
		o.SecretID,
		o.SecretPath,
		o.CredentialName,
		o.CredentialType,
		o.Key,
		o.MetadataKey,
		o.PartitionKey,
		o.Keywords,
		o.Passthrough,
		o.Secretary,
		o.AuthScheme,
		o.AuthURL,
		o.OAuthScopes,
		o.CookieName,
		o.APIKeyID,
		o.APIVersion,
		o.TokenPrefix,
		o.SecretPlaceholder,
		o.PasswordPrompt,
		o.RequiredSecrets,
		o.MaskToken,
	}}
}
