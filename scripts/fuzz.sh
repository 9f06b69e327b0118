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
if [[ ! -f tests/fuzz/$target.cpp ]]; then
  echo "Name a target: $(basename -s .cpp tests/fuzz/*.cpp | xargs)" >&2
  exit 2
fi

need_build_tools
need clang-22 command -v clang++-22
need libclang-rt-22-dev compgen -G '/usr/lib/llvm-22/lib/clang/22/lib/*/libclang_rt.fuzzer*'
need llvm-22 command -v llvm-symbolizer-22
install_missing

# The VM calls every JNI function through one type of pointer.
cmake -G Ninja -S . -B build/fuzz/vm --log-level=WARNING -DCMAKE_CXX_COMPILER=clang++-22 \
  -DCMAKE_BUILD_TYPE=None -DCMAKE_CXX_FLAGS="-O1 -gline-tables-only -w -D_GLIBCXX_ASSERTIONS \
  --gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)") \
  -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize=function -fno-sanitize-recover=all"
cmake --build build/fuzz/vm --parallel "$(nproc)" --target "fuzz-$target"
((seconds > 0)) || exit 0

# The first inputs: the samples' smaller classes, or words from the tests and the tables.
mkdir -p "$folder/corpus"
if [[ $target == class_file || $target == compiler ]]; then
  longest=4000
  export CLASSPATH=$folder/classes
  if [[ ! -d $CLASSPATH ]]; then
    javac -nowarn -encoding UTF-8 -d "$CLASSPATH" samples/*.java samples/benchmarks/*.java \
      samples/benchmarks/{calls,general,wide-tuned,wide-unseen}/*.java
    find "$CLASSPATH" -type f -size -"$longest"c -exec cp -t "$folder/corpus" {} +
  fi
else
  longest=300
  grep -oh '"[^"]*"' tests/unit/{command_line,compile_commands,class_file}_test.cpp \
    vm/launcher/options.cpp | tr -d '"' | sort -u | split --lines=1 - "$folder/corpus/"
fi

[[ $target != compiler ]] || export ASAN_OPTIONS=detect_leaks=0 # A VM never frees itself.
exec "build/fuzz/vm/bin/fuzz-$target" -max_total_time="$seconds" \
  -max_len="$longest" -timeout=10 -close_fd_mask=2 -print_final_stats=1 \
  -artifact_prefix="$folder/" "$folder/corpus" "${@:3}"
