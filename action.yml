name: scopegate
description: A required check that keeps coding agents inside what they were asked to do.
branding: {icon: shield, color: purple}

inputs:
  token:
    description: The token for GitHub. The workflow's own will do, unless the policy names a team.
    default: ${{ github.token }}
  sarif:
    description: Set to true to write the findings as SARIF too. The output `sarif` names the file.
    default: "false"
  check-run:
    description: "Set to true to post the report as a check run too. That needs `checks: write`."
    default: "false"
  workflow:
    description: The file name of the gate's workflow, which a command in a comment runs again.
    default: scopegate.yml
  require-floor:
    description: Set to true to fail if the policy in the owner's `.github` repository cannot be read.
    default: "false"

outputs:
  verdict:
    description: One of pass, warn, blocked and error.
    value: ${{ steps.gate.outputs.verdict }}
  score:
    description: The blast score, from 0 to 100. Empty after an error.
    value: ${{ steps.gate.outputs.score }}
  report:
    description: The path of the report as JSON.
    value: ${{ steps.gate.outputs.report }}
  sarif:
    description: The path of the report as SARIF, if it was asked for.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - id: gate
      name: Judge the change
      shell: bash
      run: exec bash "$GITHUB_ACTION_PATH/action/launch/start.sh"
      env:
        GITHUB_TOKEN: ${{ inputs.token }}
        SCOPEGATE_SARIF: ${{ inputs.sarif }}
        SCOPEGATE_CHECK_RUN: ${{ inputs.check-run }}
        SCOPEGATE_REQUIRE_FLOOR: ${{ inputs.require-floor }}
        SCOPEGATE_WORKFLOW: ${{ inputs.workflow }}
