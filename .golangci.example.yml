# A .golangci.yml for a project that uses adaptlint. The adaptlint command and
# go vet read the settings here too, unless there is an .adaptlint.yml.
version: "2"

linters:
  enable:
    - adaptlint
  settings:
    custom:
      adaptlint:
        type: module
        description: Checks adapters of tools and agents.
        settings:
          # The reviewer's gate: no directive can waive a credential finding,
          # and an adapter that cannot be followed to the end fails too.
          locked: [nocreds]
          require-proof: [nocreds]
          # Every key of docs/settings.md can stand here. Only the command acts
          # on builds, baseline and min-adapters.
  exclusions:
    # A "Code generated" header must not be a way round the rules.
    generated: disable

# By default golangci-lint hides findings that share a line or a text, and all
# after the fiftieth.
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
