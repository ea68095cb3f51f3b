# shellcheck shell=bash
# Configures and compiles, with the toolchain that scripts/packages.sh has put on the PATH.

# usage: configure_build SOURCE BUILD [CMAKE-OPTION...]
configure_build() {
  local source=$1 build=$2 launcher=
  shift 2
  if [[ -f $build/build.ninja || -f $build/Makefile ]]; then
    # Evidence that is copied from a GPU's machine can be older than the build, and yet differ.
    cmake "$build" --log-level=WARNING >/dev/null
    return
  fi
  ! command -v ccache >/dev/null || launcher=ccache
  LDFLAGS="-fuse-ld=lld ${LDFLAGS:-}" cmake -S "$source" -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 \
    "-DCMAKE_CXX_COMPILER_LAUNCHER=$launcher" "$@"
} >&2

# usage: compile SOURCE BUILD TARGET...
compile() {
  # Clones in other folders then share what has been compiled.
  CCACHE_BASEDIR=$1 CCACHE_NOHASHDIR=1 cmake --build "$2" --parallel "$(nproc)" --target "${@:3}"
} >&2
