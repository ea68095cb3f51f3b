# shellcheck shell=bash
# Installs what building and testing need: Debian's packages where apt has Clang 22, and otherwise
# conda-forge's, into the user's data folder.

conda_platform=linux-$(uname -m | sed s/x86_64/64/)
readonly conda_platform
readonly debian_build_packages=(
  clang-22 libclang-22-dev lld-22 llvm-22-dev cmake ninja-build patchelf
  libcli11-dev libyaml-cpp-dev libz3-dev libzstd-dev zlib1g-dev
)
readonly debian_packages=(
  "${debian_build_packages[@]}" clang-format-22 clang-tidy-22 libclang-rt-22-dev
  ccache make shellcheck time libgmock-dev libgtest-dev
)
# That of RHEL 8. What is built with conda-forge's packages runs there.
readonly oldest_glibc=2.28
# These C++ headers are shipped too, so they are of the version that Debian 12 tests with.
readonly conda_build_packages=(
  clangdev=22 clangxx=22 lld=22 llvmdev=22 ccache cmake ninja patchelf cli11 yaml-cpp libz3 zlib zstd
  "sysroot_$conda_platform=$oldest_glibc" {libgcc,libstdcxx}"-devel_$conda_platform=12"
)
readonly conda_packages=(
  "${conda_build_packages[@]}" clang-tools=22 compiler-rt=22 make shellcheck time gmock gtest
)
# The other side of each integration, and the linters of the languages that they are written in.
readonly debian_test_tools=(clangd-22 curl fish git jq lua-check mypy pre-commit python3-venv zsh)
readonly conda_test_tools=(curl fish git jq mypy pip pre-commit zsh)
readonly conda_only_test_tools=(actionlint 'nvim>=0.11' ruff)

readonly data_folder=${XDG_DATA_HOME:-$HOME/.local/share}/cudalint
readonly conda_prefix=$data_folder/toolchain portable_prefix=$data_folder/portable-toolchain

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

missing_debian_packages() {
  local package
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      echo "$package"
  done
}

# Fails if this system's apt cannot supply them.
install_from_debian() {
  local missing
  command -v apt-get >/dev/null || return 1
  mapfile -t missing < <(missing_debian_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}"
  as_root apt-get update -qq && apt-cache show clang-22 >/dev/null 2>&1 &&
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
      "${missing[@]}"
}

# Clang takes its C++ headers from the newest gcc, whose own may not be installed.
missing_cxx_headers() {
  command -v clang++-22 >/dev/null || return 0
  clang++-22 -E -x c++ - <<<'#include <cstddef>' &>/dev/null ||
    echo "libstdc++-$(basename "$(dirname "$(clang++-22 -print-libgcc-file-name)")")-dev"
}

conda_installer() { command -v micromamba || command -v mamba || command -v conda; }

# usage: install_from_conda PREFIX PACKAGE...
install_from_conda() {
  local prefix=$1 installer
  shift
  [[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]] || return 0
  if ! installer=$(conda_installer); then
    echo "dev: apt could not supply $*, and there is no micromamba, mamba or conda" >&2
    exit 2
  fi
  echo "Installing $* in $prefix"
  "$installer" create -y -q -p "$prefix" --override-channels -c conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}

# Those of an active conda environment would bring in its headers and libraries.
forget_users_flags() {
  unset CFLAGS CXXFLAGS LDFLAGS CPATH CPLUS_INCLUDE_PATH LIBRARY_PATH CMAKE_PREFIX_PATH
}

# usage: use_conda_toolchain PREFIX PACKAGE...
use_conda_toolchain() {
  local prefix=$1 tool
  install_from_conda "$@"
  # The scripts use Debian's names.
  for tool in clang clang++ clang-format clang-tidy clangd llvm-config; do
    [[ -e $prefix/bin/$tool-22 ]] || ln -s "$tool" "$prefix/bin/$tool-22"
  done
  forget_users_flags
  # Without -L, the linker takes the C++ library beside the headers, which is too old for LLVM.
  export PATH=$prefix/bin:$PATH CMAKE_PREFIX_PATH=$prefix LDFLAGS=-L$prefix/lib
}

install_packages() {
  local headers
  if [[ -f $conda_prefix/.packages ]] || ! install_from_debian "${debian_packages[@]}" ||
    ! { headers=$(missing_cxx_headers) && install_from_debian ${headers:+"$headers"}; }; then
    use_conda_toolchain "$conda_prefix" "${conda_packages[@]}"
  fi
}

use_portable_toolchain() {
  if [[ ! -f $portable_prefix/.packages ]] && ! conda_installer >/dev/null; then
    echo "dev: a build for glibc $oldest_glibc needs micromamba, mamba or conda on the PATH"
    exit 2
  fi
  use_conda_toolchain "$portable_prefix" "${conda_build_packages[@]}"
} >&2

# Never needs root: Debian's packages are used only if they are all there.
use_any_toolchain() {
  local missing
  # What ./dev builds with serves too, and the compiler's cache then spares a second compilation.
  if [[ -f $conda_prefix/.packages ]]; then
    use_conda_toolchain "$conda_prefix" "${conda_packages[@]}"
    return
  fi
  mapfile -t missing < <(missing_debian_packages "${debian_build_packages[@]}" && missing_cxx_headers)
  if ((${#missing[@]} == 0)); then
    forget_users_flags
    # A cmake or ninja that pip installed cannot start inside pip's isolated build.
    export PATH=/usr/bin:$PATH
    return
  fi
  if [[ ! -f $portable_prefix/.packages ]] && ! conda_installer >/dev/null; then
    cat <<END
cudalint cannot be built, because Clang 22 or a library is missing. Do one of these, then try again:
  - put micromamba, mamba or conda on the PATH; the build then fetches all that it needs into
    $portable_prefix
  - where apt has Clang 22, run: sudo apt-get install ${missing[*]}
A wheel of cudalint needs neither.
END
    exit 2
  fi
  use_portable_toolchain
} >&2

has_recent_node() {
  command -v npm >/dev/null && node -e 'process.exit(+(parseInt(process.versions.node) < 20))'
}

# The tests compile the fixes and the repros. A toolkit that is already there serves.
install_nvcc() {
  ! command -v nvcc >/dev/null || return 0
  if ! conda_installer >/dev/null; then
    echo "dev: with no micromamba, mamba or conda, tests that need nvcc are skipped"
    return
  fi
  install_from_conda "$data_folder/cuda" cuda-nvcc=13.0 libcublas-dev
  export PATH=$PATH:$data_folder/cuda/bin
  NVCC_CCBIN=$data_folder/cuda/bin/$(uname -m)-conda-linux-gnu-g++
  export NVCC_CCBIN
}

# Debian has no actionlint or ruff, and its Neovim and Node.js may be too old.
install_test_tools() {
  local wanted=("${conda_only_test_tools[@]}")
  install_nvcc
  if [[ -f $conda_prefix/.packages ]] || ! install_from_debian "${debian_test_tools[@]}"; then
    wanted+=("${conda_test_tools[@]}")
  fi
  has_recent_node || wanted+=('nodejs>=20')
  if [[ ${wanted[*]} == "${conda_only_test_tools[*]}" ]] && ! conda_installer >/dev/null; then
    echo "dev: with no micromamba, mamba or conda, tests that need ${wanted[*]} may be skipped"
    return
  fi
  install_from_conda "$data_folder/test-tools" "${wanted[@]}"
  export PATH=$data_folder/test-tools/bin:$PATH
} >&2
