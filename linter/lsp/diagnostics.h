#pragma once

#include "lsp/check.h"
#include "lsp/client.h"

namespace cudalint::lsp {

json::Value diagnosticOf(const Finding &finding, const Abilities &can, const UriOf &uriOf);

/// The findings, the hints, and a warning on the first line of a file that could not be checked.
json::Array diagnosticsOf(const Verdict &verdict, const Abilities &can, const UriOf &uriOf);

} // namespace cudalint::lsp
