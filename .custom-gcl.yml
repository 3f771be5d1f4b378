# Copy this file to your repository and run "golangci-lint custom" to build
# ./custom-gcl, a golangci-lint that holds adaptlint. See docs/running.md.
version: v2.15.0
plugins:
  - module: github.com/adaptlint/adaptlint
    import: github.com/adaptlint/adaptlint/cmd/gclplugin
    # Your clone of adaptlint, from the directory of this file. To upgrade, pull
    # there and build again.
    path: ../adaptlint
