#!/usr/bin/env bash
# Usage: fuzz.sh TARGET [SECONDS [LIBFUZZER_OPTION...]]
# Builds one target of tests/fuzz with libFuzzer, ASan and UBSan, and runs it. Its corpus and
# findings stay in build/fuzz/TARGET. With 0 seconds it only builds.
set -euo pipefail
source "$(dirname "$0")/setup.sh"
cd "$root"

target=${1:-}
seconds=${2:-60}
folder=build/fuzz/$target
orders=(vm/core/compile_commands.cpp vm/launcher/{compile_orders,text}.cpp)
libraries=()
longest=300
case $target in
  class_file) sources=(classfile/*.cpp classfile/verifier/*.cpp) longest=4000 ;;
  descriptor) sources=(classfile/{descriptor,syntax}.cpp) ;;
  compile_command) sources=("${orders[@]}") ;;
  options)
    sources=("${orders[@]}" vm/report/printable.cpp
      vm/launcher/{closed_world_options,command_line,options,quoting,vm_flags}.cpp)
    libraries=(-lboost_program_options)
    ;;
  *)
    echo "Name a target: class_file, descriptor, options or compile_command." >&2
    exit 2
    ;;
esac

need_build_tools
need clang command -v clang++
need libclang-rt-dev compgen -G "$(clang++ -print-runtime-dir 2>&1)/libclang_rt.fuzzer*"
install_missing

# The first inputs: the library's smaller classes, or words from the tests and the tables.
seed() {
  mkdir -p "$folder/corpus"
  if [[ $target == class_file ]]; then
    jimage extract --dir "$folder/corpus" \
      --include 'regex:/java.base/java/(lang/runtime|lang/constant|util)/[^/]*' \
      "$(dirname "$(realpath "$(command -v jimage)")")/../lib/modules"
    find "$folder/corpus" -type f -size +"$longest"c -delete
  else
    grep -oh '"[^"]*"' tests/unit/{command_line,compile_commands,class_file}_test.cpp \
      vm/launcher/options.cpp | tr -d '"' | sort -u | split --lines=1 - "$folder/corpus/"
  fi
}
[[ -d $folder/corpus ]] || seed

checks=(-fsanitize="fuzzer,address,undefined" -fno-sanitize-recover=all)
sources+=("tests/fuzz/$target.cpp")
objects=("${sources[@]/#/build/fuzz/objects/}")
dirname -z "${objects[@]}" | xargs -0 mkdir -p
printf '%s\n' "${sources[@]}" | xargs -P "$(nproc)" -I {} \
  ccache clang++ -std=c++20 -O1 -gline-tables-only -fno-strict-aliasing -D_GLIBCXX_ASSERTIONS \
  "${checks[@]}" -I. -c {} -o build/fuzz/objects/{}.o
# Some of these files also have functions for a running VM, which the targets never call.
clang++ "${checks[@]}" "${objects[@]/%/.o}" -lfmt "${libraries[@]}" -no-pie \
  -Wl,--unresolved-symbols=ignore-in-object-files -o "$folder/fuzzer"

((seconds > 0)) || exit 0
exec "$folder/fuzzer" -max_total_time="$seconds" -max_len="$longest" -timeout=5 -close_fd_mask=2 \
  -print_final_stats=1 -artifact_prefix="$folder/" "$folder/corpus" "${@:3}"
