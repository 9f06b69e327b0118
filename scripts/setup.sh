# shellcheck shell=bash
# The set-up that the other scripts share; they source this file. It prints only on standard error
# and reads no input, so that both belong to the program that scripts/run.sh runs.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
missing=()

# need PACKAGE CHECK...: notes the Debian package as missing unless the check passes. The checks
# look for the thing itself, which may have come from anywhere.
need() {
  "${@:2}" >/dev/null 2>&1 || missing+=("$1")
}

has_header() {
  echo "#if !__has_include(<$1>)"$'\n#error\n#endif' | g++ -E -x c++ -
}

has_boost() {
  printf '#include <boost/version.hpp>\n#if BOOST_VERSION < 108100\n#error\n#endif\n' |
    g++ -E -x c++ - && [[ -f $(g++ -print-file-name="libboost_$1.a") ]]
}

has_jdk() {
  local home
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/*; do
    grep -q '^JAVA_VERSION="17[".]' "$home/release" && [[ -x $home/bin/javac ]] && return
  done
}

# Root runs it without a sandbox, and others need either user namespaces or its helper.
can_sandbox_chromium() {
  ((EUID == 0)) || unshare --user true || [[ -u /usr/lib/chromium/chrome-sandbox ]]
}

# require NAME LEAST COMMAND...: stops unless the first number that the command prints is high enough.
require() {
  local found
  found=$("${@:3}" 2>/dev/null | grep -Eom1 '[0-9]+(\.[0-9]+)*') || found=0
  printf '%s\n' "$2" "$found" | sort --version-sort --check=quiet && return
  echo "tazza needs $1 $2 or later as $3 on the PATH, and found ${found/#0/none}." \
    "If your system has no such package, conda-forge does." >&2
  exit 1
}

need_build_tools() {
  require GCC 16 g++ -dumpfullversion
  require CMake 4.4 cmake --version
  need binutils command -v ar
  need ninja-build command -v ninja
  need ccache command -v ccache
  need libboost-container1.81-dev has_boost container
  need libboost-json1.81-dev has_boost json
  need libboost-program-options1.81-dev has_boost program_options
  need libfmt-dev has_header fmt/core.h
  need libxbyak-dev has_header xbyak/xbyak.h
  need libzydis-dev has_header Zydis/Zydis.h
  need openjdk-17-jdk-headless has_jdk
}

need_test_tools() {
  need chromium command -v chromium
  need chromium-sandbox can_sandbox_chromium
  need doctest-dev has_header doctest/doctest.h
  need dpkg-dev command -v dpkg-shlibdeps
  need file command -v file
  need groff-base command -v groff
  need librhino-java test -f /usr/share/java/rhino.jar
  need python3 command -v python3
}

need_linters() {
  local tool
  for tool in git clang-format-22 clang-tidy-22 shellcheck flake8 mypy; do
    need "$tool" command -v "$tool"
  done
}

install_missing() {
  ((${#missing[@]} > 0)) || return 0
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
  if ! command -v apt-get >/dev/null || ! command -v "${as_root[0]}" >/dev/null; then
    echo "Install these Debian packages, or your system's equivalents: ${missing[*]}"
    return 1
  fi
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || echo "Going on with the package lists at hand."
  # After Debian 12, the default Boost is new enough.
  apt-cache show libboost1.81-dev >/dev/null 2>&1 || missing=("${missing[@]/1.81-dev/-dev}")
  if ! "${as_root[@]}" apt-get install -y -qq --no-install-recommends --no-remove "${missing[@]}"
  then
    echo "That failed, or would have removed packages. Try: sudo apt-get install ${missing[*]}"
    return 1
  fi
  missing=()
} >&2 </dev/null

configure() {
  # With these, every checkout shares one cache of objects.
  export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$root} CCACHE_NOHASHDIR=true
  if [[ -f $root/build/Makefile || -f $root/build/build.ninja ]]; then
    return
  fi
  cmake --fresh -G Ninja -S "$root" -B "$root/build" --log-level=WARNING
} >&2 </dev/null

# build TARGET...
build() {
  configure
  cmake --build "$root/build" --parallel "$(nproc)" --target "$@"
} >&2 </dev/null
