// nvcc merges declarations that differ only in `__host__` and `__device__` into one function with
// both. Clang rejects them or sees overloads, so a second parse makes it merge them as well.
#pragma once

#include "frontend/lower/lower.h"
#include "frontend/recovery/error_log.h"
#include "frontend/recovery/token_key.h"

#include <map>
#include <optional>

namespace clang {
class Token;
} // namespace clang

namespace cudalint {

/// The declarations to make `__host__ __device__`, by the token that names each.
struct SpaceMerges {
  /// A redeclaration that nvcc warns about: the first to widen its function's spaces.
  struct Clash {
    std::string name;
    TokenKey previous;
    std::string spaces;
    std::string previousSpaces;
  };

  /// Adds the user's functions among `mismatches`. True if there is a new one.
  bool add(llvm::ArrayRef<ErrorLog::SpaceMismatch> mismatches, const ParsedUnit &unit);

  std::map<TokenKey, std::optional<Clash>> declarations;
};

/// Carries out `SpaceMerges` while the parser runs.
class SpaceMerger {
public:
  explicit SpaceMerger(const SpaceMerges &merges) : merges(merges) {}

  void see(const clang::Token &token, clang::Sema &sema);
  std::vector<ParsedUnit::SpaceClash> clashes() const;

private:
  enum class State : uint8_t { Idle, InDeclarator, AfterDeclarator };

  const SpaceMerges &merges;
  std::map<TokenKey, clang::SourceLocation> seen;
  State state = State::Idle;
  int depth = 0;
};

} // namespace cudalint
