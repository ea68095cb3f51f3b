#include "fixes/bounds.h"
#include "fixes/edits.h"
#include "fixes/fixes.h"

#include <llvm/ADT/StringExtras.h>

#include <map>

namespace cudalint {
namespace {

/// Whether a thread that has left would be missed.
bool involvesOthers(const Step &step) {
  using enum Step::Kind;
  return step.kind == Barrier || step.kind == GridBarrier || step.kind == Warp ||
         step.kind == Unresolved;
}

/// Writes the tests that keep a kernel's threads within their bounds.
class Guard {
public:
  Guard(const Launch &launch, const Bounds &bounds)
      : launch(launch), ofKernel(*launch.kernel), bounds(bounds) {}

  std::optional<Edits> edits() const {
    if (llvm::all_of(launch.run->steps, [&](const Step &step) { return boundsOf(step).empty(); }))
      return std::nullopt;
    return llvm::any_of(launch.run->steps, involvesOthers) ? guardEachAccess() : returnEarly();
  }

private:
  std::vector<Bound> boundsOf(const Step &step) const {
    std::vector<Bound> needed;
    for (const auto &[axis, bound] : bounds)
      if (needsGuard(step, axis) && !isTestedAt(step, bound))
        needed.push_back(bound);
    return needed;
  }

  static std::string condition(llvm::ArrayRef<Bound> needed, const char *comparison,
                               const char *joint) {
    return llvm::join(llvm::map_range(needed,
                                      [&](const Bound &bound) {
                                        return bound.index->name + comparison + bound.size->name;
                                      }),
                      joint);
  }

  /// Where the kernel's own text takes the step, or calls the function that does.
  static Place placeInKernel(const Step &step) {
    Place place = step.place;
    for (const CallSite *call = step.stack; call && !call->callee->isKernel; call = call->caller)
      place = call->place;
    return place;
  }

  std::optional<Edits> returnEarly() const {
    const auto all = llvm::to_vector(llvm::make_second_range(bounds));
    const Bound &last = *llvm::max_element(
        all, [](const Bound &a, const Bound &b) { return a.index->place < b.index->place; });
    const std::optional<Statement> declaration = ofKernel.simpleAt(last.index->place);
    const auto comesTooEarly = [&](const Step &step) {
      return !boundsOf(step).empty() && placeInKernel(step).begin < declaration->place.end;
    };
    if (!declaration || llvm::any_of(launch.run->steps, comesTooEarly))
      return std::nullopt;
    return insertAfter(*declaration, {"if (" + condition(all, " >= ", " || ") + ") return;"});
  }

  /// Every thread goes on to the barriers. Those beyond the size write nothing, and read zero.
  std::optional<Edits> guardEachAccess() const {
    std::map<Place, std::vector<Bound>> statements;
    std::map<Place, std::vector<Bound>> reads;
    for (const Step &step : launch.run->steps) {
      const std::vector<Bound> needed = boundsOf(step);
      if (needed.empty())
        continue;
      const std::optional<Statement> statement = ofKernel.simpleAt(step.place);
      if (!statement || llvm::any_of(needed, [&](const Bound &bound) {
            return !(bound.index->place < statement->place);
          }))
        return std::nullopt;
      if (step.writes() ? !isOnlyForWrite(*statement, step) : !isPlainRead(step))
        return std::nullopt;
      (step.writes() ? statements[statement->place] : reads[step.place]) = needed;
    }
    Edits edits;
    for (const auto &[place, needed] : statements)
      edits.push_back(
          insertAt(place.file, place.begin, "if (" + condition(needed, " < ", " && ") + ") "));
    for (const auto &[place, needed] : reads) {
      if (llvm::any_of(llvm::make_first_range(statements),
                       [&](Place guarded) { return guarded.contains(place); }))
        continue;
      edits.push_back(
          insertAt(place.file, place.begin, "(" + condition(needed, " < ", " && ") + " ? "));
      edits.push_back(insertAt(place.file, place.end, " : 0)"));
    }
    return edits;
  }

  /// Whether a thread may skip the whole statement for the sake of this write.
  bool isOnlyForWrite(const Statement &statement, const Step &step) const {
    const auto involvesOthersHere = [&](const Step &other) {
      return involvesOthers(other) && statement.place.contains(placeInKernel(other));
    };
    return !statement.isFollowed &&
           (statement.place.begin == step.place.begin ||
            statement.place.text().starts_with("atomic")) &&
           llvm::none_of(launch.run->steps, involvesOthersHere);
  }

  /// Whether `0` can stand in for what it reads.
  static bool isPlainRead(const Step &step) {
    return (step.type->isInteger() || step.type->isReal()) && !step.type->isEnum &&
           step.place.text().ends_with("]");
  }

  const Launch &launch;
  const Statements ofKernel;
  const Bounds &bounds;
};

} // namespace

std::optional<Fix> guardFix(Terms &terms, const Launch &launch) {
  const Bounds bounds = launch.run ? findBounds(terms, launch) : Bounds();
  if (bounds.empty() || launch.run->isPartial || launch.kernel->hasErrors)
    return std::nullopt;
  std::optional<Edits> edits = Guard(launch, bounds).edits();
  if (!edits)
    return std::nullopt;
  return Fix{"Guard the index", /*isSafe=*/false, std::move(*edits)};
}

} // namespace cudalint
