#!/usr/bin/env bash
# Builds tazza and runs it with the given arguments. With none, it runs a sample that shows
# inlining, a deoptimisation, and the times with and without the compiler.
set -euo pipefail
scripts=$(dirname "$0")
"$scripts/build.sh"

if (($# == 0)); then
  cd "$scripts/.."
  sample=(--compare @samples/explain.args build/samples/LateClassLoad.class)
  echo "\$ build/bin/tazza ${sample[*]}" >&2
  exec build/bin/tazza "${sample[@]}"
fi
exec "$scripts/../build/bin/tazza" "$@"
