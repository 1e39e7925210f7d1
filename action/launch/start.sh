#!/usr/bin/env bash
# Finds a Python that the pinned wheels fit, and runs the Action with it.
set -eu
cd "$(dirname "$0")" # out of the workspace, whose files could steer a version manager

refuse() {
    echo "::error title=scopegate::$1"
    exit 2
}

# A failure from before the gate has started is an error too. Python's own exit status of 1 would read as "blocked".
report_no_verdict() {
    if [ $? != 0 ] && [ -n "${GITHUB_OUTPUT:-}" ] && ! grep -qs '^verdict=' "$GITHUB_OUTPUT"; then
        echo verdict=error >>"$GITHUB_OUTPUT"
        exit 2
    fi
}
trap report_no_verdict EXIT

# If a grammar kills the first run, the second tries each file on its grammar first, and leaves out those that fail.
run_with() {
    trap 'kill $!; exit 2' INT TERM # the runner signals only this process when it cancels the step
    for supervision in alarm trials; do
        # Isolated, and without site-packages: no variable, folder or package of the job's can shadow an import.
        SCOPEGATE_SUPERVISION=$supervision "$1" -I -S "$PWD/main.py" &
        wait $! && exit 0 || status=$?
        [ "$status" -gt 128 ] || exit "$status"
    done
    refuse "scopegate was killed twice, the second time by signal $((status - 128)). It judged nothing."
}

[ "${RUNNER_OS:-}" != Windows ] || refuse "The Action does not run on Windows. Give its job a Linux or macOS runner."

fits='import sys; sys.exit(sys.version_info < (3, 11) or sys.implementation.name != "cpython" or "t" in sys.abiflags)'
for python in python3 python3.{14,13,12,11} "${RUNNER_TOOL_CACHE:-/opt/hostedtoolcache}"/Python/3.1[1-9].*/*/bin/python3; do
    if "$python" -I -S -c "$fits" 2>/dev/null; then
        run_with "$python"
    fi
done
refuse "This runner has no CPython 3.11 or later. Add a step with actions/setup-python before this one."
