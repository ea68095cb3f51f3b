#pragma once

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace cudalint {

/// A name's hash. Two names that collide cost a needless parse, or make a match doubtful.
using NameId = uint32_t;
NameId nameId(llvm::StringRef name);

struct NameSet {
  std::vector<NameId> sorted;

  bool contains(NameId name) const { return std::ranges::binary_search(sorted, name); }
  bool overlaps(const NameSet &other) const {
    return std::ranges::any_of(other.sorted, [this](NameId name) { return contains(name); });
  }
};

struct Include {
  std::string spelled; ///< With forward slashes.
  bool isAngled = false;
  bool isConditional = false;
  std::string guard; ///< `X` if the outermost condition is `#ifdef X`.
};

/// What a file's tokens suggest, at a small fraction of the cost of parsing it.
struct Outline {
  std::vector<Include> includes;
  NameSet defined;  ///< Functions with a body here.
  NameSet exported; ///< Those of them that are neither static nor inside a class.
  NameSet declared; ///< Functions with a prototype here.
  NameSet used;     ///< Names in bodies, initializers, macros and macros' arguments.
  NameSet macros;
  NameSet kernelMacros;                  ///< Those of them that hold `__global__`.
  NameSet qualifiers;                    ///< Names in declarations that may be macros.
  std::vector<std::string> cudaSwitches; ///< What it tests that is named like `WITH_CUDA`.
  unsigned kernelsAndLaunches = 0;
  bool mayHaveSuppressions = false;
  bool usesCuda = false;
  bool alwaysUsesCuda = false; ///< Not only under an `#if`, as a portable header may.
  bool isHip = false;          ///< It includes or calls HIP under no condition.
};

Outline outlineOf(llvm::StringRef text);

} // namespace cudalint
