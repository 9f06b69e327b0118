#!/usr/bin/env bash
# Installs what is missing, builds, and runs every test. Arguments go to tests/run.py: a word picks
# the tests whose names contain it.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

need_build_tools
need_test_tools
install_missing
build all unit-tests
exec python3 "$root/tests/run.py" "$@"
