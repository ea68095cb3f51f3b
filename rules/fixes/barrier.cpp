#include "rules/fixes/edits.h"
#include "rules/fixes/fixes.h"
#include "rules/fixes/uniformity.h"

namespace cudalint {
namespace {

constexpr const char *barrier = "__syncthreads();";

/// Two accesses, as the innermost function that makes both of them sees them.
struct Pair {
  const CallSite *activation = nullptr;
  Place earlier, later;
  bool isWriteThenRead = false;
};

std::optional<Pair> pairOf(const Race &race) {
  const Step &earlier = *race.earlier.step;
  const Step &later = *race.later.step;
  Place first = earlier.place;
  for (const CallSite *one = earlier.stack; one; first = one->place, one = one->caller) {
    Place second = later.place;
    for (const CallSite *other = later.stack; other; second = other->place, other = other->caller)
      if (one == other)
        return Pair{one, first, second, earlier.writes() && !later.writes()};
  }
  return std::nullopt;
}

bool isReachedByAll(const CallSite &activation) {
  for (const CallSite *call = &activation; !call->callee->isKernel; call = call->caller)
    if (!call->caller || !Uniformity(*call->caller->callee).holdsAt(call->place))
      return false;
  return true;
}

/// A place between two statements of a block.
struct Gap {
  Statement statement;
  bool isAfter = false;
  Place loop; ///< Set if it parts one turn of this loop from the next.

  uint32_t offset() const { return isAfter ? statement.place.end : statement.place.begin; }
};

/// In the innermost block that holds both accesses and that every thread goes through.
std::optional<Gap> gapFor(const Pair &pair) {
  const Function &function = *pair.activation->callee;
  const std::vector<Statement> first = statementsAround(function, pair.earlier);
  const std::vector<Statement> second = statementsAround(function, pair.later);
  const Uniformity uniformity(function);
  for (size_t depth = std::min(first.size(), second.size()); depth-- > 1;) {
    const Statement &parent = first[depth - 1];
    const bool isLoopBody =
        parent.kind == Statement::Kind::Loop && first[depth].kind != Statement::Kind::Block;
    if (parent.place != second[depth - 1].place ||
        (parent.kind != Statement::Kind::Block && !isLoopBody) || !uniformity.holdsAt(parent.place))
      continue;
    if (first[depth].place < second[depth].place)
      return Gap{second[depth]};
    // The accesses of one statement are in different turns only if the write came first.
    const bool isOneTurn = first[depth].place == second[depth].place &&
                           !(pair.isWriteThenRead && first.back().place == second.back().place) &&
                           !(pair.later.end <= first.back().place.begin);
    for (const Statement &outer : llvm::reverse(llvm::ArrayRef(first).take_front(depth)))
      if (outer.kind == Statement::Kind::Loop && !isOneTurn)
        return Gap{first[depth], /*isAfter=*/true, outer.place};
    return std::nullopt;
  }
  return std::nullopt;
}

/// Whether a barrier at `chosen` makes the one that `pair` wants needless.
bool separates(const Gap &chosen, const Gap &wanted, const Pair &pair) {
  const uint32_t at = chosen.offset();
  if (chosen.statement.place.file != pair.earlier.file)
    return false;
  if (!wanted.loop)
    return pair.earlier.end <= at && at <= pair.later.begin;
  return wanted.loop.contains(chosen.statement.place) &&
         (pair.earlier.end <= at || at <= pair.later.begin);
}

} // namespace

std::optional<Fix> barrierFix(const Race &race, llvm::ArrayRef<Race> races) {
  Fix fix{"Add a barrier", /*isSafe=*/true};
  std::vector<Gap> gaps;
  for (const Race &each : races) {
    if (each.isWithinWarp || each.later.step->object->origin != race.later.step->object->origin)
      continue;
    const std::optional<Pair> pair = pairOf(each);
    const std::optional<Gap> gap =
        pair && isReachedByAll(*pair->activation) ? gapFor(*pair) : std::nullopt;
    if (!gap && &each == &race)
      return std::nullopt;
    if (!gap ||
        llvm::any_of(gaps, [&](const Gap &chosen) { return separates(chosen, *gap, *pair); }))
      continue;
    gaps.push_back(*gap);
    // A function other than the kernel may have callers that only some threads reach.
    fix.isSafe &= pair->activation->callee->isKernel;
    llvm::append_range(fix.edits, gap->isAfter ? insertAfter(gap->statement, {barrier})
                                               : Edits{insertBefore(gap->statement, barrier)});
  }
  return fix;
}

} // namespace cudalint
