# Lints adaptlint's own code. For a project that uses adaptlint, start from
# .golangci.example.yml.
version: "2"

linters:
  default: standard
  enable:
    - depguard
  settings:
    # Each layer of docs/architecture.md imports only those that its rule allows.
    depguard:
      rules:
        sym:
          list-mode: lax
          files: ["**/internal/sym/*.go", "**/internal/sym/**/*.go", "!$test"]
          deny: &module
            - pkg: github.com/adaptlint/adaptlint
              desc: imports run one way between the layers
          allow:
            - github.com/adaptlint/adaptlint/internal/sym
        known:
          list-mode: lax
          files: ["**/internal/known/*.go", "**/internal/known/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        standard:
          list-mode: lax
          files: ["**/internal/standard/*.go", "**/internal/standard/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        tooljson:
          list-mode: lax
          files: ["**/internal/tooljson/*.go", "**/internal/tooljson/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/tooljson
        hosts:
          list-mode: lax
          files: ["**/internal/hosts/*.go", "**/internal/hosts/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/tooljson
        fidelity:
          list-mode: lax
          files: ["**/internal/fidelity/*.go", "**/internal/fidelity/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/tooljson
        front:
          list-mode: lax
          files: ["**/internal/front/*.go", "**/internal/front/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        flow:
          list-mode: lax
          files: ["**/internal/flow/*.go", "**/internal/flow/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/flow
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        track:
          list-mode: lax
          files: ["**/internal/track/*.go", "**/internal/track/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/track
            - github.com/adaptlint/adaptlint/internal/flow
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        suite:
          list-mode: lax
          files: ["**/internal/suite/*.go", "**/internal/suite/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/suite
            - github.com/adaptlint/adaptlint/internal/track
            - github.com/adaptlint/adaptlint/internal/flow
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        report:
          list-mode: lax
          files: ["**/internal/report/*.go", "**/internal/report/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/report
            - github.com/adaptlint/adaptlint/internal/suite
            - github.com/adaptlint/adaptlint/internal/flow/listset
        driver:
          list-mode: lax
          files: ["**/internal/driver/*.go", "**/internal/driver/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/driver
            - github.com/adaptlint/adaptlint/passes
            - github.com/adaptlint/adaptlint/internal/suite
            - github.com/adaptlint/adaptlint/internal/flow/listset
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/sym
        probe:
          list-mode: lax
          files: ["**/internal/probe/*.go", "**/internal/probe/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/internal/probe
            - github.com/adaptlint/adaptlint/internal/driver
            - github.com/adaptlint/adaptlint/internal/suite
            - github.com/adaptlint/adaptlint/internal/track
            - github.com/adaptlint/adaptlint/internal/flow
            - github.com/adaptlint/adaptlint/internal/fidelity
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/tooljson
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
        # It is compiled into the user's module.
        invoke:
          files: ["**/internal/probe/invoke/*.go", "!$test"]
          allow:
            - $gostd
        # These must not bring the analyzers into the go.mod of a user of bridgetest.
        bridgetest:
          files: ["**/adaptertest/bridgetest/*.go", "**/internal/probe/trial/*.go", "!$test"]
          allow:
            - $gostd
            - github.com/adaptlint/adaptlint/internal/probe/invoke
            - github.com/adaptlint/adaptlint/internal/probe/trial
            - github.com/adaptlint/adaptlint/internal/fidelity
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/tooljson
        # A rule reads what trackers saw, and nothing of the interpreter or its memory.
        passes:
          list-mode: lax
          files: ["**/passes/*.go", "**/passes/**/*.go", "!$test"]
          deny: *module
          allow:
            - github.com/adaptlint/adaptlint/passes
            - github.com/adaptlint/adaptlint/internal/suite
            - github.com/adaptlint/adaptlint/internal/track
            - github.com/adaptlint/adaptlint/internal/flow/gaps
            - github.com/adaptlint/adaptlint/internal/flow/listset
            - github.com/adaptlint/adaptlint/internal/flow/origin
            - github.com/adaptlint/adaptlint/internal/flow/site
            - github.com/adaptlint/adaptlint/internal/flow/trace
            - github.com/adaptlint/adaptlint/internal/front
            - github.com/adaptlint/adaptlint/internal/hosts
            - github.com/adaptlint/adaptlint/internal/standard
            - github.com/adaptlint/adaptlint/internal/known
            - github.com/adaptlint/adaptlint/internal/sym
  exclusions:
    presets:
      - std-error-handling

formatters:
  enable:
    - gofmt

issues:
  max-same-issues: 0
  max-issues-per-linter: 0
