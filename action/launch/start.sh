#!/usr/bin/env bash
# Finds a Python that the pinned wheels fit, and hands over to it.
set -eu
cd "$(dirname "$0")" # out of the workspace, whose files could steer a version manager

refuse() {
    echo "::error title=scopegate::$1"
    exit 2
}

[ "${RUNNER_OS:-}" != Windows ] || refuse "The Action does not run on Windows. Give its job a Linux or macOS runner."

fits='import sys; sys.exit(sys.version_info < (3, 11) or sys.implementation.name != "cpython" or "t" in sys.abiflags)'
for python in python3 python3.{14,13,12,11} "${RUNNER_TOOL_CACHE:-/opt/hostedtoolcache}"/Python/3.1[1-9].*/*/bin/python3; do
    if "$python" -I -S -c "$fits" 2>/dev/null; then
        # Isolated, and without site-packages: no variable, folder or package of the job's can shadow an import.
        exec "$python" -I -S "$PWD/main.py"
    fi
done
refuse "This runner has no CPython 3.11 or later. Add a step with actions/setup-python before this one."
