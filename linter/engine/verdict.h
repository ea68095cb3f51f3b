// The four answers to "does this hold?". There is no fifth, so no part can give up in silence.
#pragma once

#include "analysis/trace/trace.h"

#include <llvm/ADT/bit.h>

#include <variant>

namespace cudalint {

using Triple = std::array<Int, 3>;

struct Thread {
  Triple block{};
  Triple thread{};
  bool operator==(const Thread &) const = default;
};

/// How to make a fault happen. It is plain data, which means something without the trace.
struct Witness {
  struct Input {
    std::string name; ///< Empty for a value that the source does not name.
    Int value = 0;
    bool isOneOfMany = false; ///< Other values fail at the same place, in other threads or bytes.
  };

  std::vector<Input> inputs; ///< Empty when the source's own values do it.
  Triple grid{}, block{};    ///< Zeros for a fault of the host.
  std::vector<Thread> threads;
  std::optional<Int> offset; ///< In bytes, of the memory concerned.
  std::optional<Int> size;
  bool isExample = false; ///< Inputs are left out, since other values of them fail alike.
};

/// What else is true of a failure. The engine only states these: `policy/silences.cpp` says what
/// each one means for the user. Of several, the last in this list decides.
enum class Circumstance : uint8_t {
  TakesInput,
  TakesData,
  WithinWarp,
  Practice, ///< No fault is shown, but a habit that hides or invites one.

  ShapeAssert,
  DebugAssert,
  InRegisters,
  HarmlessStatus,
  CheckedLater,
  CleanUp,
  ReliesOnLaunch,
  UnusedValue,
  SeldomMeant,

  UnknownValue,
  UnknownBlock,
  MadeUpArguments,
  UnseenEffect,
  CallersChoose,
  UnrelatedInputs,
  DataTest,
  OwnProtocol,

  FailurePath,
  TailConsidered,
  CallersEnsure,
  LeftToExit,
  UnreachableMarker,
  OptionalPointer,
  RefusedInput,
  SameValue,
  SparesAtomic,
  StackRaised,
};

struct Holds {
  bool isProved = false; ///< Otherwise it was tried, at the sizes that matter.
};
constexpr Holds proved{true};
constexpr Holds tried{false};

struct Fails {
  Witness witness;
  uint64_t circumstances = 0;
  std::string needs; ///< A condition on the inputs that would rule it out, if one is known.
  /// For a repro: the whole scenario, and those of its variables that the failure takes.
  std::vector<std::pair<Term, Int>> values;
  std::vector<Term> inputs;

  Fails &needing(std::string condition) {
    needs = std::move(condition);
    return *this;
  }

  Fails &under(Circumstance circumstance, bool applies = true) {
    circumstances |= uint64_t{applies} << static_cast<unsigned>(circumstance);
    return *this;
  }
  bool has(Circumstance circumstance) const {
    return ((circumstances >> static_cast<unsigned>(circumstance)) & 1) != 0;
  }
  std::optional<Circumstance> gravest() const {
    return circumstances ? std::optional(Circumstance(llvm::bit_width(circumstances) - 1))
                         : std::nullopt;
  }
  /// Whether nothing speaks against it, so that a search for a better witness may stop.
  bool isClear() const { return gravest() <= Circumstance::Practice; }
};

/// It holds for some of the entry point's inputs, and nothing in sight ensures those.
struct Needs {
  Reason reason = Reason::None;
  std::string condition; ///< As in "grid.y <= 65535".
};

using Verdict = std::variant<Holds, Fails, Needs, Unknown>;

/// Adds a circumstance to a verdict that is a failure.
inline Verdict under(Verdict verdict, Circumstance circumstance, bool applies) {
  if (Fails *fails = std::get_if<Fails>(&verdict))
    fails->under(circumstance, applies);
  return verdict;
}

/// A verdict, with the parts of the trace that a message about its failure points to.
template <typename Fault>
struct Decision {
  Verdict verdict;
  Fault fault{};
  Place place; ///< Where one obligation has many decisions: which this one is about.
  const Launch *launch = nullptr; ///< The same, for an obligation of a whole trace.

  const Fails *failure() const { return std::get_if<Fails>(&verdict); }
  bool isClearFailure() const { return failure() && failure()->isClear(); }
};

template <typename Fault>
using Decisions = std::vector<Decision<Fault>>;

} // namespace cudalint
