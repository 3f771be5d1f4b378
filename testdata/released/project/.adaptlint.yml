---
<<: {min-adapters: 99, slug-keys: acme-id}
enable: [naming, Registry]
disable:
locked: []
Require-Proof: &gate nocreds
min-adapters: "2"
handles: [example.com/released/mcp.Definition]
resolvers:
  - example.com/released/mcp.Host
allow-env: [ACME_REGION, "OTEL_*"]
secret-sources: example.com/released/mcp.lookup
secret-names: [handshake]
bridges: yes
registry:
  functions: [example.com/released/mcp.Add]
  reserved: [core, *gate]
  capabilities: {Detection: Detect}
exclude: [legacy/...]
