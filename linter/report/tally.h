#pragma once

#include "model/coverage.h"

namespace cudalint {

/// How often each name occurs.
using Tally = std::map<std::string, unsigned>;

std::vector<std::pair<std::string, unsigned>> commonestFirst(const Tally &tally);
unsigned total(const Tally &tally);

Tally byReason(llvm::ArrayRef<Gap> gaps);

} // namespace cudalint
