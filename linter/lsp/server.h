#pragma once

#include "project/run/lint.h"

#include <llvm/Support/Error.h>

#include <functional>
#include <string>

namespace cudalint::lsp {

struct ServerOptions {
  std::string version;
  LintRequest request; ///< Its paths are replaced by each open file in turn.
  /// The text to show on hover, in Markdown or plain.
  std::function<std::string(llvm::StringRef rule, bool asMarkdown)> pageOf;
};

/// Speaks the Language Server Protocol on stdin and stdout until the editor has done. The result
/// says whether it asked for a shutdown first.
llvm::Expected<bool> serve(const ServerOptions &options);

} // namespace cudalint::lsp
