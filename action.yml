name: adaptlint
description: Review a pull request, or check any other commit, for faults in Go adapters of AI tools and agents.
branding:
  icon: shield
  color: blue

inputs:
  working-directory:
    description: The directory to run in.
    default: .
  args:
    description: More flags, and the packages, separated by white space. No shell reads them, so quotes and $ mean nothing.
    default: ""
  base:
    description: The revision to review against. By default it is the base of the pull request or merge group; without one, the whole tree is checked.
    default: ""
  accept-settings:
    description: Whether an owner has approved the pull request's change to the settings, as true or false.
    default: "false"
  probe:
    description: Whether to run adaptlint probe as well, as true or false. It builds and runs the checked-out code, as go test does.
    default: "false"
  probe-args:
    description: More flags for the probe, such as -tools tools.json. It is given args too.
    default: ""

# Inputs reach the scripts only through the environment, so none can become code.
runs:
  using: composite
  steps:
    - name: Build adaptlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        # The tool must be built with a Go as new as the one that builds the code.
        root=$(go env GOROOT)
        GOFLAGS=-buildvcs=false GOWORK=off GOOS='' GOARCH='' GOTOOLCHAIN=auto \
          "$root/bin/go" build -C "$GITHUB_ACTION_PATH" -o "$RUNNER_TEMP/adaptlint-action/" ./cmd/adaptlint

    - name: Run adaptlint
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        ARGS: ${{ inputs.args }}
        BASE: ${{ inputs.base }}
        MERGE_GROUP_BASE: ${{ github.event.merge_group.base_sha }}
        PULL_REQUEST_HEAD: ${{ github.event.pull_request.head.sha }}
        ACCEPT_SETTINGS: ${{ inputs.accept-settings }}
        PROBE: ${{ inputs.probe }}
        PROBE_ARGS: ${{ inputs.probe-args }}
      run: |
        read -r -d '' -a args <<<"$ARGS" || true # it fails at the end of its input
        # For this event actions/checkout gives the base, which would pass any review.
        if [[ ${GITHUB_EVENT_NAME:-} == pull_request_target ]] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD 2>/dev/null; then
          problem='Under pull_request_target the checkout is the base, not the pull request. Run the action on pull_request.'
          echo "::error title=adaptlint::$problem"
          printf '**adaptlint could not check this commit.** %s\n' "$problem" >>"$GITHUB_STEP_SUMMARY"
          exit 2
        fi
        # By its full name, since git would prefer a tag called origin/main.
        base=${BASE:-${MERGE_GROUP_BASE:-${GITHUB_BASE_REF:+refs/remotes/origin/$GITHUB_BASE_REF}}}
        if [[ -n $base ]]; then
          annotate=(review "-accept-settings=${ACCEPT_SETTINGS:-false}" -- "$base")
          summarize=("${annotate[@]}")
        else
          annotate=()
          summarize=(report)
        fi

        tool=$RUNNER_TEMP/adaptlint-action/adaptlint
        status=0
        "$tool" ${annotate[@]+"${annotate[@]}"} ${args[@]+"${args[@]}"} -format github || status=$?
        # This run ends as the first did, which has said why.
        "$tool" "${summarize[@]}" ${args[@]+"${args[@]}"} -format markdown >>"$GITHUB_STEP_SUMMARY" 2>/dev/null || true
        if [[ ${PROBE:-} == true ]]; then
          read -r -d '' -a args <<<"$ARGS ${PROBE_ARGS:-}" || true
          echo >>"$GITHUB_STEP_SUMMARY" # to which the probe adds its table
          "$tool" probe ${args[@]+"${args[@]}"} -format github || status=$(($? > status ? $? : status))
        fi
        if ((status > 1)); then
          printf '\n**adaptlint could not check this commit.** The log of the job says why.\n' >>"$GITHUB_STEP_SUMMARY"
        fi
        exit "$status"
