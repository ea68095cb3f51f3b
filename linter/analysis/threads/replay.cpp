#include "analysis/threads/replay.h"

#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {
namespace {

/// In steps taken by one thread. A computed value counts for an eighth of one.
constexpr int64_t workOfOneReplay = 600'000;
constexpr int64_t workOfLargeFile = 4'000'000;

/// Whether any thread of the block has a value other than 0.
bool anyLane(LaneValues values, size_t count) {
  return std::any_of(values.data, values.data + (values.stride ? count : 1),
                     [](int64_t value) { return value != 0; });
}

} // namespace

Replay::Replay(Terms &terms, FixedLaunch &fixed, const Triple &block, int64_t mostTurns)
    : terms(terms), fixed(fixed), block(block), lanes(fixed.block, block),
      steps(fixed.launch->run->steps), mostTurns(mostTurns) {}

int64_t Replay::work() const { return laneSteps + (lanes.work() / 8); }

std::pair<Term, Term> Replay::conditionsOf(const Step &step) {
  const auto [slot, isNew] = conditions.try_emplace(step.when);
  if (isNew)
    slot->second = {withDataTests(terms, fixed(step.when), false),
                    withDataTests(terms, fixed(step.when), true)};
  return slot->second;
}

bool Replay::runsTurn(const Step &loop, int64_t turn) {
  lanes.setCounter(fixed(loop.value), turn);
  return anyLane(lanes(conditionsOf(loop).second), lanes.count());
}

void Replay::playLoop(size_t begin) {
  const Step &loop = steps[begin];
  const auto skip = [&] {
    for (Observer *observer : observers)
      observer->skip(steps.slice(begin + 1, loop.loopEnd - begin - 1));
  };
  // Where data decides how long the loop runs, two turns show all that can be claimed.
  const bool endsByData = llvm::any_of(conjuncts(loop.when), [&](Term part) {
    return part->has(OnData) && mentions(part, loop.value);
  });
  int64_t turn = 0;
  {
    const int64_t used = work();
    const llvm::SaveAndRestore share(allowance, used + ((allowance - used) / 4));
    for (;
         runsTurn(loop, turn) && (turn < 2 || (turn < mostTurns && !endsByData && !isExhausted()));
         ++turn)
      play(begin + 1, loop.loopEnd);
  }
  const bool isCutShort = runsTurn(loop, turn);
  if (isCutShort || (endsByData && turn > 0))
    skip();
  if (!isCutShort || endsByData || isExhausted())
    return;
  constexpr int64_t endless = int64_t{1} << 24;
  int64_t step = 1;
  for (; step < endless && runsTurn(loop, turn + step); step *= 2)
    turn += step;
  if (step == endless)
    return;
  for (; step > 0; step /= 2)
    turn += runsTurn(loop, turn + step) ? step : 0;
  runsTurn(loop, turn);
  play(begin + 1, loop.loopEnd);
}

void Replay::play(size_t begin, size_t end) {
  for (size_t index = begin; index < end && laneSteps < 4 * mostWork; ++index) {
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

void Replay::run(llvm::ArrayRef<Observer *> watching, int64_t &spent) {
  observers = watching;
  allowance = mostWork = workOfOneReplay / (1 + (spent / workOfLargeFile * 4));
  wantedBefore = {0};
  for (const Step &step : steps)
    wantedBefore.push_back(
        wantedBefore.back() +
        (llvm::any_of(observers, [&](const Observer *observer) { return observer->wants(step); })
             ? 1
             : 0));
  play(0, steps.size());
  spent += work();
}

} // namespace cudalint
