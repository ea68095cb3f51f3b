#include "engine/threads/replay.h"

#include "analysis/trace/guards.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// In steps taken by one thread. A computed value counts for an eighth of one.
constexpr int64_t workOfOneReplay = 400'000;

/// Whether any thread of the block has a value other than 0.
bool anyLane(LaneValues values, size_t count) {
  return std::any_of(values.data, values.data + (values.stride ? count : 1),
                     [](int64_t value) { return value != 0; });
}

} // namespace

Replay::Replay(Terms &terms, FixedLaunch &fixed, const Triple &block, int64_t mostIterations)
    : terms(terms), fixed(fixed), block(block), lanes(fixed.block, block),
      steps(fixed.launch->run->steps), mostIterations(mostIterations) {}

int64_t Replay::work() const { return laneSteps + (lanes.work() / 8); }

bool Replay::afford(int64_t more) {
  laneSteps += more;
  const bool isAffordable = laneSteps <= 4 * workOfOneReplay;
  isWhole &= isAffordable;
  return isAffordable;
}

std::pair<Term, Term> Replay::conditionsOf(const Step &step) {
  const auto [slot, isNew] = conditions.try_emplace(step.when);
  if (isNew)
    slot->second = {withDataTests(terms, fixed(step.when), false),
                    withDataTests(terms, fixed(step.when), true)};
  return slot->second;
}

LaneValues Replay::takersPast(const Step &gate, const Step &step) {
  Term &condition = conditionsPast[{gate.when, step.when}];
  if (!condition) {
    const auto passed = testsIn(gate.when, picksWholeBlocks);
    condition = withDataTests(terms, fixed(terms.given(step.when, terms.all(passed))), false);
  }
  return lanes(condition);
}

LaneValues Replay::usersOf(const Step &step) {
  const bool isKnown = step.usedWhen && !step.usedWhen->isFalse();
  return lanes(isKnown ? withDataTests(terms, fixed(step.usedWhen), true) : terms.truth(true));
}

bool Replay::runsIteration(const Step &loop, int64_t iteration) {
  lanes.setCounter(fixed(loop.value), iteration);
  return anyLane(lanes(conditionsOf(loop).second), lanes.count());
}

void Replay::playLoop(size_t begin) {
  const Step &loop = steps[begin];
  const auto skip = [&] {
    for (Observer *observer : observers)
      observer->skip(steps.slice(begin + 1, loop.loopEnd - begin - 1));
  };
  // Where data decides how long the loop runs, two iterations show all that can be claimed.
  const bool endsByData = llvm::any_of(conjuncts(loop.when), [&](Term part) {
    return part->has(OnData) && mentions(part, loop.value);
  });
  int64_t iteration = 0;
  {
    const int64_t used = work();
    const llvm::SaveAndRestore share(allowance, used + ((allowance - used) / 4));
    for (; runsIteration(loop, iteration) &&
           (iteration < 2 || (iteration < mostIterations && !endsByData && !isExhausted()));
         ++iteration)
      play(begin + 1, loop.loopEnd);
  }
  if (iteration >= 2 && afford(0) && !llvm::is_contained(repeatedLoops, &loop))
    repeatedLoops.push_back(&loop);
  const bool isCutShort = runsIteration(loop, iteration);
  if (isCutShort || (endsByData && iteration > 0))
    skip();
  if (!isCutShort || endsByData)
    return;
  // The last iteration is where a tail goes wrong, so it may overdraw the loop's share.
  if (work() > 2 * workOfOneReplay) {
    isWhole = false;
    return;
  }
  constexpr int64_t endless = int64_t{1} << 24;
  int64_t step = 1;
  for (; step < endless && runsIteration(loop, iteration + step); step *= 2)
    iteration += step;
  if (step == endless)
    return;
  for (; step > 0; step /= 2)
    iteration += runsIteration(loop, iteration + step) ? step : 0;
  runsIteration(loop, iteration);
  play(begin + 1, loop.loopEnd);
}

void Replay::play(size_t begin, size_t end) {
  for (size_t index = begin; index < end; ++index) {
    if (!afford(0))
      return;
    const Step &step = steps[index];
    if (step.kind == Step::Kind::LoopBegin) {
      if (wantedBefore[step.loopEnd] > wantedBefore[index])
        playLoop(index);
      index = step.loopEnd - 1;
      continue;
    }
    if (wantedBefore[index + 1] == wantedBefore[index])
      continue;
    const auto [must, may] = conditionsOf(step);
    const Moment moment{&step, lanes(must), lanes(may)};
    laneSteps += static_cast<int64_t>(lanes.count());
    if (!anyLane(moment.may, lanes.count()))
      continue;
    for (Observer *observer : observers)
      if (observer->wants(step))
        observer->observe(*this, moment);
  }
}

bool Replay::run(llvm::ArrayRef<Observer *> watching, int64_t &spent, size_t begin, size_t end) {
  observers = watching;
  allowance = workOfOneReplay;
  wantedBefore = {0};
  for (const Step &step : steps)
    wantedBefore.push_back(
        wantedBefore.back() +
        (llvm::any_of(observers, [&](const Observer *observer) { return observer->wants(step); })
             ? 1
             : 0));
  play(begin, end);
  spent += work();
  return isWhole;
}

} // namespace cudalint
