#!/usr/bin/env bash
# Installs what is missing, and builds build/bin/tazza and the samples.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

need_build_tools
install_missing
build all
