#include "engine/threads/scatters.h"

#include "analysis/limits.h"
#include "analysis/trace/events.h"
#include "analysis/trace/guards.h"
#include "engine/threads/loaded_data.h"
#include "engine/threads/protocols.h"

#include <llvm/ADT/Sequence.h>

namespace cudalint {
namespace {

using Steps = llvm::ArrayRef<Step>;

bool mayOrderBlock(const Step &step) {
  return step.kind == Step::Kind::Barrier || step.kind == Step::Kind::GridBarrier ||
         step.kind == Step::Kind::Fence || step.mayOrder();
}

/// Whether a later step depends on a test of what was read, as a hint or a retry does.
bool isTested(const Step &read, Steps later) {
  llvm::SmallPtrSet<Term, 8> seen;
  bool found = false;
  for (const Step &step : later)
    if (step.when != read.when && seen.insert(step.when).second)
      forEachSubterm(step.when, OnData, [&](Term part) {
        found |= part->kind == Kind::Opaque && llvm::is_contained(part->operands, read.offset);
      });
  return found;
}

/// A ticket that the atomic drew may tell a thread that it is the last.
bool addsTestOfData(const Step &read, const Step &atomic) {
  return llvm::any_of(conjuncts(read.when), [&](Term test) {
    return test->has(OnData) && !llvm::is_contained(conjuncts(atomic.when), test) &&
           llvm::any_of(summandsOf(test->isComparison() ? unwrapped((*test)[0]) : test),
                        [](Term part) {
                          return unwrapped(part)->kind == Kind::Opaque && part->has(OnExchange) &&
                                 unwrapped(part)->operands.empty();
                        });
  });
}

bool countsOn(Terms &terms, const Step &read, const Step &atomic) {
  if (read.offset == atomic.offset)
    return atomic.isUpdate;
  // Each thread looks at an element of its own, in an array of which data picks any.
  return !read.offset->has(OnData) && read.offset->has(OnThread) && read.offset->has(OnBlock) &&
         knownPartOf(terms, atomic.offset) == atOrigin(terms, read.offset);
}

/// Whether an index is bound to repeat: it has few values, or is the bin of a scaled number.
bool picksBin(const Step &update, Int threads) {
  constexpr Int mostBins = 256;
  const Term offset = update.offset;
  const auto isReal = [](Term part) { return part->kind == Kind::Real || part->isRealVariable(); };
  const auto isComputedReal = [&](Term part) {
    return part->isRealVariable() && llvm::any_of(part->operands, isReal);
  };
  Variables loaded;
  collectVariables(offset, OnData, loaded);
  const Int bins = ((offset->range.high - offset->range.low) / update.bytes()) + 1;
  return llvm::all_of(loaded,
                      [&](Term bin) { return llvm::any_of(bin->operands, isComputedReal); }) ||
         (!offset->has(OnHost) && bins <= mostBins && bins < threads);
}

/// Whether a test may let in only threads whose indexes differ.
bool mayPickFew(Term test, const Step &update) {
  Variables loaded;
  collectVariables(test, OnData, loaded);
  return (test->has(OnThread) && !test->has(OnHost | OnData)) ||
         (test->kind == Kind::Equals && test->has(OnThread)) ||
         llvm::any_of(loaded, [&](Term value) { return !mentions(update.offset, value); });
}

} // namespace

std::vector<Race> updatesOfSharedBins(FixedLaunch &fixed) {
  Terms &terms = *fixed.terms;
  const Steps steps = fixed.launch->run->steps;
  std::vector<Race> races;
  if (llvm::any_of(llvm::seq(steps.size()),
                   [&](size_t index) { return steps[index].mayOrder() || spinIn(steps, index); }))
    return races;
  const auto indexOf = [&](const Step &step) {
    return terms.divide(step.offset, terms.number(step.bytes()));
  };
  for (const Step &update : steps) {
    // To set a bit twice does no harm.
    if (update.kind != Step::Kind::Write || !update.isUpdate || !isGlobalAccess(update) ||
        !isPickedByData(update.offset) || fixed(update.when)->isFalse() ||
        (update.value && unwrapped(update.value)->kind == Kind::BitOr) ||
        llvm::any_of(conjuncts(update.when), [&](Term test) { return mayPickFew(test, update); }))
      continue;
    const auto isAtomicTwin = [&](const Step &other) {
      return other.kind == Step::Kind::Atomic && other.isUpdate && other.when == update.when &&
             isGlobalAccess(other) && indexOf(other) == indexOf(update);
    };
    if (picksBin(update, fixed.blocks() * fixed.threadsPerBlock()) ||
        llvm::any_of(steps, isAtomicTwin))
      races.push_back({&update, &update});
  }
  return races;
}

std::vector<Race> readsAmidAtomics(Terms &terms, const KernelRun &run) {
  std::vector<Race> races;
  for (const Step &atomic : run.steps) {
    if (atomic.kind != Step::Kind::Atomic || !atomic.object || !atomic.object->isGlobalMemory() ||
        !atomic.offset->has(OnData))
      continue;
    const Steps rest(&atomic + 1, run.steps.data() + run.steps.size());
    for (const Step &read : rest.take_until(mayOrderBlock))
      if (read.kind == Step::Kind::Read && read.object == atomic.object &&
          countsOn(terms, read, atomic) && !expectsAtomics(run.steps, read) &&
          mayBothHappen(terms, read, atomic) && !addsTestOfData(read, atomic) &&
          !isTested(read, rest)) {
        races.push_back({&read, &atomic});
        break;
      }
  }
  return races;
}

std::vector<Race> readsAmidAppends(Terms &terms, const KernelRun &run) {
  std::vector<Race> races;
  const Step *exchange = nullptr;
  for (const Step &write : run.steps) {
    if (write.kind == Step::Kind::Warp || write.kind == Step::Kind::Atomic || mayOrderBlock(write))
      exchange = mayOrderBlock(write) ? nullptr : &write;
    if (!exchange || write.kind != Step::Kind::Write || !write.object ||
        write.object->space != Space::Shared || !write.offset->has(OnExchange) ||
        !write.when->has(OnData))
      continue;
    const Term list = knownPartOf(terms, write.offset);
    const Term place = terms.subtract(write.offset, list);
    const Term slot = summandsOf(place)[0];
    const auto isOfWarp = [](Term part) {
      return !part->has(OnThread) || (part->kind == Kind::Quotient && (*part)[1]->is(lanesPerWarp));
    };
    if (place != terms.scale(slot, write.bytes()) || unwrapped(slot)->kind != Kind::Opaque ||
        unwrapped(slot)->operands.size() > 1 || !llvm::all_of(summandsOf(list), isOfWarp))
      continue;
    const Steps rest(&write + 1, run.steps.data() + run.steps.size());
    const Step *read = llvm::find_if(rest, [&](const Step &step) {
      return mayOrderBlock(step) || step.kind == Step::Kind::Warp ||
             (step.kind == Step::Kind::Read && step.object == write.object &&
              !step.offset->has(OnData) && step.offset != list &&
              atOrigin(terms, terms.subtract(step.offset, list))->is(0) &&
              mayBothHappen(terms, step, write));
    });
    if (read != rest.end() && read->isAccess())
      races.push_back({&write, read, /*isWithinWarp=*/exchange->kind == Step::Kind::Warp});
  }
  return races;
}

} // namespace cudalint
