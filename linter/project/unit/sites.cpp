#include "project/unit/sites.h"

#include "model/walk.h"

#include <llvm/Support/xxhash.h>

#include <set>

namespace cudalint {

Sites sitesOf(const Module &module) {
  const auto hashOf = [](const Place &place) {
    return llvm::xxh3_64bits(place.file->path) + place.begin;
  };
  std::set<uint64_t> kernels;
  std::set<uint64_t> launches;

  for (const Function &function : module.functions) {
    if (function.isKernel && function.hasBody && function.place)
      kernels.insert(hashOf(function.place));
    forEachNode(function.body, [&](const Node &node) {
      if (node.op == Op::Launch && node.place)
        launches.insert(hashOf(node.place));
    });
  }
  return {{kernels.begin(), kernels.end()}, {launches.begin(), launches.end()}};
}

} // namespace cudalint
