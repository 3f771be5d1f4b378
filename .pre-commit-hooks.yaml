- id: adaptlint
  name: adaptlint
  description: Check Go adapters for credentials, writes to their handles and lost schema constraints.
  entry: adaptlint
  # pre-commit does not build the hook again when Go is upgraded: run "pre-commit clean".
  language: golang
  # An edit to any package or dependency can fail an adapter elsewhere, so the whole module is checked.
  pass_filenames: false
  files: '\.go$|(^|/)(go\.(mod|work)|\.golangci\.(ya?ml|json)|\.adaptlint[^/]*)$'
