#include "engine/engine.h"

#include "engine/host/streams.h"
#include "engine/kernel/bounds.h"
#include "engine/threads/play.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

template <typename Key, typename Value>
Value &remembered(std::map<Key, Value> &known, Key key, const auto &compute) {
  const auto found = known.find(key);
  return found != known.end() ? found->second : known.emplace(key, compute()).first->second;
}

} // namespace

Reason Engine::afford(std::type_index question, Place place, llvm::function_ref<void()> search) {
  constexpr int64_t workForPlace = 150'000;
  int64_t &spent = searchWork[{question, place}];
  if (spent > workForPlace)
    return Reason::SearchBudget;
  const llvm::SaveAndRestore ofThisQuestion(scenarios.shortfall, Reason::None);
  const int64_t before = scenarios.work() - charged;
  search();
  // What a question within this one has paid for is not paid twice.
  const int64_t own = scenarios.work() - charged - before;
  spent += own;
  charged += own;
  return scenarios.shortfall;
}

Answer Engine::solve(const Launch &launch, Term goal) {
  Answer answer = solver.solve(goal, launch.kernel->place);
  if (answer.isUnknown())
    scenarios.shortfall = Reason::HardCondition;
  return answer;
}

llvm::MutableArrayRef<FixedLaunch> Engine::samples(const Run &run) {
  std::vector<FixedLaunch> &known = remembered(fixedLaunches, &run.launch, [&] {
    std::vector<FixedLaunch> fixed;
    if (afford(typeid(FixedLaunch), run.launch.place,
               [&] { fixed = fixLaunch(scenarios, run.trace, run.launch); }) != Reason::None)
      undersampled.insert(&run.launch);
    return fixed;
  });
  if (undersampled.contains(&run.launch))
    scenarios.shortfall = Reason::SearchBudget;
  return known;
}

Unknown Engine::unreached(const Launch &launch) const {
  return {undersampled.contains(&launch) ? Reason::SearchBudget : Reason::UnreachedLaunch,
          launch.place};
}

const Decisions<Overrun> &Engine::bounds(const Run &run) {
  return remembered(boundsByLaunch, &run.launch, [&] { return checkBounds(*this, run); });
}

const Replayed &Engine::replayed(const Run &run) {
  return remembered(replays, &run.launch,
                    [&] { return play(*this, run, replaysByKernel[run.kernel().place]); });
}

const Decisions<Unordered> &Engine::order(const Trace &trace) {
  return remembered(orders, &trace, [&] { return checkOrder(*this, trace); });
}

} // namespace cudalint
