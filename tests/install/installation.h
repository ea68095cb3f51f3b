// First lines for a script in a sandbox. What they make lies beside its project folder.
#pragma once

#include "support/sandbox.h"

#include <llvm/Support/Process.h>

namespace cudalint {

/// Installs the built program in `../prefix`, and puts it first on the path.
inline const std::string withInstalledProgram = R"sh(
  "$REPOSITORY/scripts/install" "$(dirname "$(command -v cudalint)")" ../prefix >&2 || exit 99
  PATH=$(realpath ../prefix/bin):$PATH
)sh";

/// Packs the built program as a wheel in `../dist`.
inline const std::string withWheel = R"sh(
  "$REPOSITORY/scripts/package" "$(dirname "$(command -v cudalint)")" ../dist --wheel-only >&2 ||
    exit 99
)sh";

/// Gives ccache the user's cache folder back, which spares a clone its compilation.
inline const std::string withCompilersCache =
    "users='" + llvm::sys::Process::GetEnv("XDG_CACHE_HOME").value_or("") + R"sh('
  CCACHE_DIR=$(XDG_CACHE_HOME=${users:-$HOME/.cache} ccache --get-config cache_dir)
  export CCACHE_DIR
)sh";

/// Keeps pip and pre-commit from the network and from their user's folders.
inline const std::string withOfflinePython = R"sh(
  export PIP_NO_INDEX=1 PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_NO_CACHE_DIR=1 \
    VIRTUALENV_NO_PERIODIC_UPDATE=1 VIRTUALENV_OVERRIDE_APP_DATA=$PWD/../virtualenv \
    PRE_COMMIT_HOME=$PWD/../hooks
)sh";

/// Makes git independent of its user's settings.
inline const std::string withPlainGit = R"sh(
  unset "${!GIT_@}"
  export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_{AUTHOR,COMMITTER}_NAME=test \
    GIT_{AUTHOR,COMMITTER}_EMAIL=test@localhost
)sh";

/// Commits the source tree as it stands, committed or not, to a repository in `../origin`.
inline const std::string withOrigin = withPlainGit + R"sh(
  mkdir ../origin && (cd ../origin && git init -q && git --work-tree="$REPOSITORY" add -A &&
    git commit -qm 'The source tree') || exit 99
)sh";

} // namespace cudalint
