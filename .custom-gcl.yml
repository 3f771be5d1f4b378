# Copy this file to your repository and run "golangci-lint custom" to build
# ./custom-gcl, a golangci-lint that holds adaptlint. See docs/running.md.
version: v2.15.0
plugins:
  - module: github.com/adaptlint/adaptlint
    import: github.com/adaptlint/adaptlint/cmd/gclplugin
    # A tag or a commit; or "path: ../adaptlint" for a checkout. Never "latest" or
    # a branch: golangci-lint keys its cache on this text, and would keep the old
    # version's results after an upgrade.
    version: b4ffd06
