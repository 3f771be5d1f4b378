# Lints adaptlint's own code. For a project that uses adaptlint, start from
# .golangci.example.yml.
version: "2"

linters:
  default: standard
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
