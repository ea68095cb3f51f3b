#pragma once

#include "lsp/check.h"
#include "lsp/client.h"
#include "lsp/server.h"

namespace cudalint::lsp {

/// The contract of the launcher whose name is at `position`, and the page of each rule with a
/// finding there. Null if there is neither.
json::Value hoverAt(Position position, const Verdict &verdict, const Abilities &can,
                    const ServerOptions &options);

} // namespace cudalint::lsp
