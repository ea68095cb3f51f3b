#include "fixes/edits.h"
#include "fixes/fixes.h"
#include "fixes/uniformity.h"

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
  const Step &earlier = *race.earlier;
  const Step &later = *race.later;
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
struct Seam {
  Statement statement;
  bool isAfter = false;
  Place loop; ///< Set if it parts one iteration of this loop from the next.

  uint32_t offset() const { return isAfter ? statement.place.end : statement.place.begin; }
};

/// In the innermost block that holds both accesses and that every thread goes through.
std::optional<Seam> seamFor(const Pair &pair) {
  const Function &function = *pair.activation->callee;
  const Statements statements(function);
  const std::vector<Statement> first = statements.around(pair.earlier);
  const std::vector<Statement> second = statements.around(pair.later);
  const Uniformity uniformity(function);
  for (size_t depth = std::min(first.size(), second.size()); depth-- > 1;) {
    const Statement &parent = first[depth - 1];
    const bool isLoopBody =
        parent.kind == Statement::Kind::Loop && first[depth].kind != Statement::Kind::Block;
    if (parent.place != second[depth - 1].place ||
        (parent.kind != Statement::Kind::Block && !isLoopBody) || !uniformity.holdsAt(parent.place))
      continue;
    if (first[depth].place < second[depth].place)
      return Seam{second[depth]};
    // The accesses of one statement are in different iterations only if the write came first.
    const bool isOneIteration =
        first[depth].place == second[depth].place &&
        !(pair.isWriteThenRead && first.back().place == second.back().place) &&
        !(pair.later.end <= first.back().place.begin);
    for (const Statement &outer : llvm::reverse(llvm::ArrayRef(first).take_front(depth)))
      if (outer.kind == Statement::Kind::Loop && !isOneIteration)
        return Seam{first[depth], /*isAfter=*/true, outer.place};
    return std::nullopt;
  }
  return std::nullopt;
}

/// Whether a barrier at `chosen` makes the one that `pair` wants needless.
bool separates(const Seam &chosen, const Seam &wanted, const Pair &pair) {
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
  std::vector<Seam> seams;
  for (const Race &each : races) {
    const std::optional<Pair> pair = pairOf(each);
    const std::optional<Seam> seam =
        pair && isReachedByAll(*pair->activation) ? seamFor(*pair) : std::nullopt;
    if (!seam && each.earlier == race.earlier && each.later == race.later)
      return std::nullopt;
    if (!seam ||
        llvm::any_of(seams, [&](const Seam &chosen) { return separates(chosen, *seam, *pair); }))
      continue;
    seams.push_back(*seam);
    // A function other than the kernel may have callers that only some threads reach.
    fix.isSafe &= pair->activation->callee->isKernel;
    llvm::append_range(fix.edits, seam->isAfter ? insertAfter(seam->statement, {barrier})
                                                : Edits{insertBefore(seam->statement, barrier)});
  }
  return fix;
}

} // namespace cudalint
