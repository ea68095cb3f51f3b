#include "fixes/launch_limits.h"

#include "analysis/terms/rounding.h"
#include "analysis/trace/shared_bytes.h"
#include "fixes/advice.h"
#include "fixes/input_check.h"
#include "fixes/launch_text.h"

namespace cudalint {
namespace {

using Relation = Precondition::Relation;

/// Whether a limit that depends on the kernel is the same whenever this launch is made. A helper
/// may launch many kernels, and another path may opt in to more shared memory.
bool isAlwaysTheLimit(const Analysis &analysis, const Failure<Refusal> &refusal) {
  const Launch &launch = refusal.launch();
  const auto isAlike = [&](const Trace &trace, const Launch &other) {
    const auto allowsMore = [&](const OptIn &optIn) {
      return refusal.limit == Refusal::Limit::Shared ||
             (refusal.limit == Refusal::Limit::SharedAsSet && optIn.fixedBytes() != refusal.most);
    };
    return launch.kernel && other.kernel && other.kernel->place == launch.kernel->place &&
           other.kernel->maxThreads == launch.kernel->maxThreads &&
           other.cluster == launch.cluster && llvm::none_of(trace.sharedOptIns, allowsMore);
  };
  return llvm::all_of(analysis.traces(), [&](const Trace &trace) {
    return llvm::all_of(trace.launches, [&](const Launch &other) {
      return other.place != launch.place || isAlike(trace, other);
    });
  });
}

std::optional<Precondition> preconditionOf(const Analysis &analysis, const LaunchText &source,
                                           const Failure<Refusal> &refusal) {
  const Launch &launch = refusal.launch();
  const char *axis = std::array{"x", "y", "z"}[refusal.axis];
  const auto demand = [&](llvm::ArrayRef<std::optional<Expression>> parts, Relation relation,
                          Int limit, const std::string &complaint) -> std::optional<Precondition> {
    std::vector<Expression> factors;
    for (const std::optional<Expression> &part : parts)
      if (part)
        factors.push_back(*part);
    if (factors.empty() || factors.size() < parts.size())
      return std::nullopt;
    return Precondition{relation == Relation::MultipleOf
                            ? factors.front().within(Expression::Binding::Product)
                            : productOf(factors, wideTypeAt(analysis.module(), launch)),
                        relation, limit,
                        (launch.kernel ? launch.kernel->name + ": " : "") + complaint};
  };
  const auto threads = [&] {
    std::vector<std::optional<Expression>> extents;
    for (const auto [each, extent] : llvm::enumerate(launch.block))
      if (!extent->is(1))
        extents.push_back(source.block(each));
    return demand(extents, Relation::AtMost, refusal.most, "too many threads in a block");
  };
  const auto shared = [&](Int most) {
    return demand({source.sharedBytes()}, Relation::AtMost, most, "too much shared memory");
  };
  const auto ofKernel = [&](std::optional<Precondition> condition) {
    return isAlwaysTheLimit(analysis, refusal) ? std::move(condition) : std::nullopt;
  };
  switch (refusal.limit) {
  case Refusal::Limit::EmptyGrid:
    return demand({source.grid(refusal.axis)}, Relation::AtLeast, 1,
                  "too little data for one block");
  case Refusal::Limit::Grid:
    return demand({source.grid(refusal.axis)}, Relation::AtMost, refusal.most,
                  text("too many blocks in the grid's {0}", axis));
  case Refusal::Limit::BlockDepth:
    return demand({source.block(2)}, Relation::AtMost, refusal.most,
                  "too many threads in the block's z");
  case Refusal::Limit::Threads:
    return threads();
  case Refusal::Limit::LaunchBounds:
    return ofKernel(threads());
  case Refusal::Limit::Shared:
  case Refusal::Limit::SharedOptedIn:
    return ofKernel(shared(refusal.most - staticSharedBytes(launch)));
  case Refusal::Limit::SharedAsSet:
    return ofKernel(shared(refusal.most));
  case Refusal::Limit::Cluster:
    return ofKernel(demand({source.grid(refusal.axis)}, Relation::MultipleOf, refusal.most,
                           text("the grid's {0} is no multiple of the cluster's", axis)));
  case Refusal::Limit::SharedAsComputed: // The cure is in the other call.
  case Refusal::Limit::Resident:         // The limit is the GPU's own.
  case Refusal::Limit::EmptyBlock:
  case Refusal::Limit::NotCooperative:
    break;
  }
  return std::nullopt;
}

/// What one launch in the source needs, in all of its instantiations.
struct Cure {
  const Launch *launch = nullptr;
  LaunchText source;
  std::vector<Precondition> checks;
  std::vector<Precondition> hasWork; ///< A count of 0 from the data is no error.
};

void addTightest(const Precondition &added, std::vector<Precondition> &conditions) {
  const auto known = llvm::find_if(conditions, [&](const Precondition &other) {
    return other.value == added.value && other.relation == added.relation;
  });
  if (known == conditions.end())
    conditions.push_back(added);
  else if (added.limit < known->limit)
    *known = added;
}

/// Whether a grid is empty only when there is nothing to do, and not because it is rounded down.
bool meansNoWork(Terms &terms, const Failure<Refusal> &refusal) {
  if (refusal.limit != Refusal::Limit::EmptyGrid)
    return false;
  const std::optional<Rounding> rounding = roundingOf(terms, refusal.launch().grid[refusal.axis]);
  return !rounding || rounding->isUp;
}

std::optional<Edits> editsFor(const Cure &cure, const InputChecks &checks) {
  const Statement &statement = cure.source.statement;
  std::optional<Edits> edits = !cure.checks.empty()
                                   ? checks.insert(*cure.launch, statement, cure.checks)
                               : statement.isFollowed ? enclose(statement)
                                                      : Edits();
  if (!edits || cure.hasWork.empty())
    return edits;
  if (!cure.source.hasChevrons())
    return std::nullopt;
  std::string test;
  for (const Precondition &each : cure.hasWork)
    test += (test.empty() ? "" : " && ") + each.value + " > 0";
  edits->push_back(insertAt(statement.place.file, cure.launch->place.begin, "if (" + test + ") "));
  return edits;
}

std::optional<Fix> limitsFix(const Analysis &analysis, const InputChecks &checks,
                             llvm::ArrayRef<Failure<Refusal>> refusals) {
  std::map<Place, Cure> cures;
  for (const Failure<Refusal> &refusal : refusals) {
    const Launch &launch = refusal.launch();
    const std::optional<LaunchText> source = LaunchText::of(analysis.program, launch);
    const std::optional<Precondition> condition = source && !refusal.needs().empty()
                                                      ? preconditionOf(analysis, *source, refusal)
                                                      : std::nullopt;
    if (!condition)
      return std::nullopt;
    Cure &cure = cures.try_emplace(launch.place, Cure{&launch, *source}).first->second;
    addTightest(*condition, meansNoWork(analysis.terms, refusal) ? cure.hasWork : cure.checks);
  }
  Fix fix{"Skip the launch when there is no work"};
  for (const auto &[place, cure] : cures) {
    const std::optional<Edits> edits = editsFor(cure, checks);
    if (!edits)
      return std::nullopt;
    addNew(*edits, fix.edits);
    if (!cure.checks.empty())
      fix.title = "Check the limits before the launch";
  }
  return fix;
}

} // namespace

void offerLimitChecks(const Analysis &analysis, FailureGroups<Failure<Refusal>> &refusals) {
  if (refusals.groups.empty())
    return;
  const InputChecks checks(analysis);
  for (auto &[draft, failures] : refusals.groups)
    draft.fix(limitsFix(analysis, checks, failures));
}

} // namespace cudalint
