// Which of CUDA's calls make something that must be given back, and which give it back.
#pragma once

#include "analysis/trace/object.h"

#include <optional>

namespace cudalint {

struct Allocation;

struct Resource {
  Space space = Space::Unknown;
  Allocator allocator = Allocator::None;
  llvm::StringRef destroyer;

  bool operator==(const Resource &) const = default;
};

/// What the function puts where its first argument points.
std::optional<Resource> resourceMadeBy(llvm::StringRef function);
/// Nothing for `new` and containers.
std::optional<Resource> resourceOf(const Allocation &made);
/// Whether the function destroys the handle that is its first argument.
bool destroysHandle(llvm::StringRef function);

} // namespace cudalint
