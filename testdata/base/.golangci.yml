version: "2"
linters:
  default: none
  enable: [adaptlint]
  settings:
    custom:
      adaptlint:
        type: module
  exclusions:
    generated: disable
issues:
  uniq-by-line: false
  max-same-issues: 0
  max-issues-per-linter: 0
