name: cudalint
description: Finds bugs in CUDA source, and marks them on the lines of a pull request.

inputs:
  arguments:
    description: Paths and options for cudalint, separated by blanks.
    default: ""
  fail-on-unchecked:
    description: Whether to fail unless every kernel is fully checked (true or false).
    default: "false"
  sarif-file:
    description: Where to write the findings for code scanning as well.
    default: ""
  program:
    description: An installed cudalint. Without it, this revision is built once and then cached.
    default: ""

runs:
  using: composite
  steps:
    - name: Name this build
      id: build
      if: inputs.program == ''
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        sources=$(find CMakeLists.txt cmake linter repros rules scripts -type f -print0 | sort -z |
          xargs -0 sha256sum /etc/os-release | sha256sum | cut -c -32)
        echo "key=cudalint-$(uname -m)-$sources" >>"$GITHUB_OUTPUT"

    - id: cache
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ runner.temp }}/cudalint

    - name: Build cudalint
      if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: |
        "$GITHUB_ACTION_PATH/dev" install "$RUNNER_TEMP/cudalint"

    # Saved now, because findings fail the job, and a failed job saves nothing at its end.
    - if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.build.outputs.key }}
        path: ${{ runner.temp }}/cudalint

    - name: Run cudalint
      shell: bash
      env:
        ARGUMENTS: ${{ inputs.arguments }}
        FAIL_ON_UNCHECKED: ${{ inputs.fail-on-unchecked }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        PROGRAM: ${{ inputs.program }}
      run: |
        program=${PROGRAM:-$RUNNER_TEMP/cudalint/bin/cudalint}
        read -r -a arguments <<<"${ARGUMENTS//$'\n'/ }"
        case $FAIL_ON_UNCHECKED in
        true) arguments=(--fail-on-unchecked "${arguments[@]}") ;;
        false | "") ;;
        *) echo "::error title=cudalint::fail-on-unchecked must be true or false" && exit 2 ;;
        esac
        status=0
        "$program" --format github "${arguments[@]}" || status=$?
        if [[ -n $SARIF_FILE ]]; then
          "$program" --format sarif --output "$SARIF_FILE" "${arguments[@]}" >/dev/null ||
            status=$(($? > status ? $? : status))
        fi
        exit "$status"
