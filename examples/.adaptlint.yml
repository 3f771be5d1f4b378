require-proof: [nocreds, nomutate, slugmeta, degradation, constraints, precedence, purity]
min-adapters: 7
# The analyzers cannot follow jsonschema.Schema.Resolve, which ToMCPTool calls.
baseline: .adaptlint-baseline.json
