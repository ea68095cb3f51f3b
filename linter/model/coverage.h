// What was checked and what was not. Each unit reports on its launches, and a run merges them.
#pragma once

#include "model/place.h"

#include <llvm/ADT/ArrayRef.h>

#include <array>
#include <map>
#include <string>
#include <vector>

namespace cudalint {

/// A question that got no answer, or code that was not followed.
struct Gap {
  Location location;
  std::string reason;  ///< A stable name, as in `unknown-size`.
  std::string message; ///< As in "the size of 'a' is unknown".
  std::string advice;  ///< What the user can do about it.

  auto operator<=>(const Gap &) const = default;
};

/// The reasons that a run acts on.
inline constexpr llvm::StringLiteral parseErrorName = "parse-error";
inline constexpr llvm::StringLiteral lostKernelName = "lost-kernel";
inline constexpr llvm::StringLiteral unreadCodeName = "unread-code";

enum class MemoryKind : uint8_t { Global, Shared, Local };
constexpr std::array<const char *, 3> memoryKindNames{"global", "shared", "local"};

/// An expression in a kernel that reads or writes memory.
struct AccessSite {
  uint64_t id = 0; ///< The same in every unit.
  MemoryKind kind = MemoryKind::Global;
  std::string reason; ///< Why its bounds were not checked; empty if they were.
};

/// What one unit learnt of one kernel at one launch site.
struct LaunchCoverage {
  /// How much was known of the launch. For one site, the units that knew most speak.
  enum class Context : uint8_t {
    NoBody,   ///< The kernel is only declared, or is not known at all.
    NoLaunch, ///< Nothing in the unit launches it.
    Library,  ///< The launcher's callers are not known.
    Program,  ///< It is reached from `main`.
  };

  std::string name;
  Location kernel;
  Location launch; ///< Empty for `NoLaunch`.
  Context context = Context::NoLaunch;
  bool hasAnswers = false; ///< The kernel was evaluated, and not every question went unanswered.
  std::vector<Gap> gaps;
  std::vector<AccessSite> accesses;
};

/// Something that a launcher needs of its inputs, and that nothing in sight ensures.
struct Limit {
  std::string launcher;
  Location location;     ///< Of the launcher's name.
  std::string condition; ///< In the launcher's own names, as in `batch <= 65535`.
  Location site;         ///< The launch or the expression that needs it.

  auto operator<=>(const Limit &) const = default;
};

struct UnitCoverage {
  std::vector<LaunchCoverage> launches;
  std::vector<Gap> hostGaps;                ///< Those that concern no kernel.
  std::map<std::string, unsigned> silences; ///< How often each kept a failed check quiet.
  std::vector<Limit> limits;
};

enum class KernelVerdict : uint8_t { Checked, Partly, Unchecked };

/// "checked", "partly" or "unchecked".
const char *nameOf(KernelVerdict verdict);

/// A kernel as it is written: a template's instantiations are one.
struct KernelCoverage {
  std::string name;
  Location location; ///< Of its name, or of a launch if nothing declares it.
  KernelVerdict verdict = KernelVerdict::Unchecked;
  std::vector<Gap> gaps; ///< Sorted. Empty exactly if it is checked.
};

struct AccessCounts {
  unsigned checked = 0;
  std::map<std::string, unsigned> unchecked; ///< By reason.
};

struct Coverage {
  std::vector<KernelCoverage> kernels; ///< Sorted by place.
  unsigned launches = 0;
  unsigned launchesWithKernel = 0;
  std::array<AccessCounts, 3> accesses; ///< By `MemoryKind`.
  std::vector<Gap> hostGaps;            ///< Sorted.
  std::map<std::string, unsigned> silences;
  std::vector<Limit> limits; ///< Sorted, and each once for its launcher.

  size_t count(KernelVerdict verdict) const;
  size_t countWithGaps() const { return kernels.size() - count(KernelVerdict::Checked); }
};

Coverage mergeCoverage(llvm::ArrayRef<UnitCoverage> units);

} // namespace cudalint
