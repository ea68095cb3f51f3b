#pragma once

#include "model/module.h"

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace cudalint {

/// The project's other translation units, found by a scan of their text and parsed on demand.
/// Only those that could belong to the same program are given, nearest first. This base class is
/// a project with no other file.
class Neighbours {
public:
  static constexpr size_t mostMentioning = 8;

  virtual ~Neighbours() = default;

  /// The units that seem to define a function called `name`.
  virtual std::vector<const Module *> defining(llvm::StringRef /*name*/) { return {}; }
  /// The units that seem to call, launch or take the address of a function called `name`.
  virtual std::vector<const Module *> mentioning(llvm::StringRef /*name*/) { return {}; }
  /// Those of them that seem to define a `main`.
  virtual std::vector<const Module *> programsMentioning(llvm::StringRef /*name*/) { return {}; }
};

} // namespace cudalint
