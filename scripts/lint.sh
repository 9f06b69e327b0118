#!/usr/bin/env bash
# Runs every linter, even after one has failed.
set -euo pipefail
source "$(dirname "$0")/setup.sh"

need_build_tools
need_linters
install_missing
configure
cd "$root"

failed=()
# lint 'COMMAND' PATTERN...: runs the command on the project's files that match.
lint() {
  local command
  read -ra command <<<"$1"
  echo "== ${command[0]}"
  git ls-files -z --cached --others --exclude-standard "${@:2}" | xargs -0 "${command[@]}" ||
    failed+=("${command[0]}")
}

lint 'clang-format-22 --dry-run --Werror' '*.cpp' '*.h' '*.c'
lint 'shellcheck --external-sources --source-path=SCRIPTDIR' '*.sh' .ci/run \
  scripts/packaging/{postinst,prerm}
lint 'flake8 --max-line-length=100' '*.py' scripts/race
MYPYPATH=tests lint 'mypy --strict --scripts-are-modules' '*.py' scripts/race ':!*_test.py'
lint scripts/tidy.py '*.cpp'

if ((${#failed[@]} > 0)); then
  echo "Failed: ${failed[*]}"
  exit 1
fi
