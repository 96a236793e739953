name: Plenum review
description: Several AI agents review a pull request, and test each other's findings.

inputs:
  agents:
    description: The reviewers, separated by commas, such as `anthropic:MODEL,openai:MODEL`.
    required: true
  pr:
    description: The number of the pull request.
    default: ${{ github.event.pull_request.number }}
  post:
    description: Whether to keep the result on the pull request, as comments.
    default: 'true'
  reproduce:
    description: Whether to run the reviewers' reproductions in a sandbox.
    default: 'false'
  setup:
    description: A command that prepares a copy for the reproductions, such as `npm ci`.
  fail-on:
    description: Fail if a standing finding reaches `critical`, `major`, `minor` or `nit`.
  sarif:
    description: A file for the findings, as SARIF.
  token:
    description: The token that fetches the pull request and posts on it.
    default: ${{ github.token }}

# Inputs reach a script only through `env`: an expression inside `run` would become shell code.
runs:
  using: composite
  steps:
    # `--yes` trusts the commands in the checkout's agents.toml, so a fork must not have written it.
    - name: Check the checkout
      shell: bash
      run: |
        if [ -z "$(git for-each-ref --count=1 --contains HEAD refs/remotes/origin)" ]; then
          echo '::error::The checkout is on no branch of this repository. Check out the base, with fetch-depth: 0. Plenum fetches the pull request itself.'
          exit 2
        fi

    - name: Build Plenum
      shell: bash
      run: cd "$GITHUB_ACTION_PATH" && node scripts/setup.mjs

    - name: Install the sandbox
      if: inputs.reproduce == 'true' && runner.os == 'Linux' && runner.environment == 'github-hosted'
      shell: bash
      run: |
        sudo apt-get update -qq
        sudo apt-get install -y -qq bubblewrap
        if [ -e /proc/sys/kernel/apparmor_restrict_unprivileged_userns ]; then
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
        fi

    - name: Review
      shell: bash
      env:
        INPUT_AGENTS: ${{ inputs.agents }}
        INPUT_PR: ${{ inputs.pr }}
        INPUT_POST: ${{ inputs.post }}
        INPUT_REPRODUCE: ${{ inputs.reproduce }}
        INPUT_SETUP: ${{ inputs.setup }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF: ${{ inputs.sarif }}
        GH_TOKEN: ${{ inputs.token }}
      run: |
        for switch in "$INPUT_POST" "$INPUT_REPRODUCE"; do
          if [ "$switch" != true ] && [ "$switch" != false ]; then
            echo '::error::The inputs post and reproduce take true or false.'
            exit 2
          fi
        done
        flags=("--pr=$INPUT_PR" "--agents=$INPUT_AGENTS")
        if [ "$INPUT_POST" = true ]; then flags+=(--post); fi
        if [ "$INPUT_REPRODUCE" = true ]; then flags+=(--reproduce); fi
        if [ -n "$INPUT_SETUP" ]; then flags+=("--setup=$INPUT_SETUP"); fi
        if [ -n "$INPUT_FAIL_ON" ]; then flags+=("--fail-on=$INPUT_FAIL_ON"); fi
        if [ -n "$INPUT_SARIF" ]; then flags+=("--sarif=$INPUT_SARIF"); fi

        # git reads the token from the variable, which agents do not get. It is never on disk.
        export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="credential.$GITHUB_SERVER_URL.helper"
        export GIT_CONFIG_VALUE_0='!f() { echo username=x-access-token; echo "password=$GH_TOKEN"; }; f'

        # The runner must not take a model's text for a workflow command.
        pause=$(node -p 'crypto.randomUUID()')
        echo "::stop-commands::$pause"
        trap 'echo "::$pause::"' EXIT
        node "$GITHUB_ACTION_PATH/dist/bin.js" review "${flags[@]}" --yes 2>&1
