#include "engine/threads/phased_races.h"

#include "analysis/limits.h"
#include "engine/witnesses.h"

#include <llvm/ADT/Sequence.h>

#include <numeric>
#include <set>

namespace cudalint {
namespace {

/// Stands for `__syncthreads()` among the barriers.
constexpr int64_t wholeBlock = -1;

/// What is known to have happened.
struct Clock {
  std::array<uint32_t, mostThreadsPerBlock / lanesPerWarp> epochs{}; ///< Of each warp.
  std::map<int64_t, size_t> phases;                                  ///< Completed, by barrier.

  void join(const Clock &other) {
    for (auto [own, theirs] : llvm::zip(epochs, other.epochs))
      own = std::max(own, theirs);
    for (const auto &[barrier, count] : other.phases)
      phases[barrier] = std::max(phases[barrier], count);
  }
};

struct Barrier {
  int64_t count = 0; ///< 0 until it is set.
  int64_t arrivals = 0;
  int64_t bytesDue = 0;
  Clock open;
  std::vector<Clock> completed;
};

struct Groups {
  uint32_t committed = 0;
  std::vector<uint32_t> finishes; ///< The epoch at which each was done.
};

struct Agent {
  size_t next = 0; ///< Of its actions.
  Clock clock;
  std::map<int64_t, size_t> lastArrivals, turns; ///< By barrier.
  bool isAtBlockBarrier = false;
  std::map<Step::Queue, Groups> groups;
};

struct Touch {
  const WarpAction *action = nullptr;
  uint16_t lane = 0;
  size_t time = 0; ///< An epoch; for a copy, its barrier's phase or else its group.

  size_t warp() const { return lane / lanesPerWarp; }
  const Step &step() const { return *action->step; }
};

struct Element {
  Touch write;
  llvm::SmallVector<Touch, 2> reads; ///< The last of each warp.
};

class Schedule {
public:
  Schedule(Replay &replay, const WarpLog &log)
      : replay(replay), log(log), agents(log.warps.size()) {
    barriers[wholeBlock].count = static_cast<int64_t>(agents.size());
    for (auto [index, agent] : llvm::enumerate(agents))
      agent.clock.epochs[index] = 1;
    for (const Step &step : replay.fixed.launch->run->steps)
      if (step.isAccess())
        units[step.object] = std::gcd(units[step.object], static_cast<int64_t>(step.bytes()));
  }

  Decisions<Race> run() {
    for (bool hasMoved = true; std::exchange(hasMoved, false) && isAffordable;)
      for (size_t warp = 0; warp < agents.size(); ++warp)
        hasMoved |= takeTurn(warp);
    const auto stuck = llvm::find_if(llvm::seq(agents.size()), [&](size_t warp) {
      return agents[warp].next < log.warps[warp].actions.size();
    });
    if (!isAffordable)
      races.push_back({Unknown{Reason::ReplayBudget, replay.fixed.launch->kernel->place}});
    else if (log.unclear)
      races.push_back({Unknown{Reason::OwnProtocol, log.unclear->place}});
    else if (*stuck < agents.size())
      races.push_back(
          {Unknown{log.hasSkippedIterations ? Reason::ReplayBudget : Reason::OwnProtocol,
                   log.warps[*stuck].actions[agents[*stuck].next].step->place}});
    return std::move(races);
  }

private:
  /// A warp yields after each signal, so that none arrives twice while another has not once.
  bool takeTurn(size_t warp) {
    Agent &agent = agents[warp];
    const std::vector<WarpAction> &actions = log.warps[warp].actions;
    const size_t first = agent.next;
    for (; agent.next < actions.size() && actions[agent.next].step->isAccess(); ++agent.next)
      access(warp, actions[agent.next]);
    const bool wasAtBarrier = agent.isAtBlockBarrier;
    if (agent.next < actions.size() && signal(warp, actions[agent.next]))
      ++agent.next;
    // A warp that has left counts as having arrived, from now on.
    if (agent.next == actions.size() && !log.warps[warp].isCutShort && left.insert(warp).second) {
      --barriers[wholeBlock].count;
      arrive(warp, wholeBlock, 0, 0);
      return true;
    }
    return agent.next > first || agent.isAtBlockBarrier != wasAtBarrier;
  }

  void settle(int64_t key) {
    Barrier &barrier = barriers[key];
    if (barrier.count <= 0 || barrier.arrivals < barrier.count || barrier.bytesDue != 0)
      return;
    barrier.arrivals -= barrier.count;
    barrier.open.phases[key] = barrier.completed.size() + 1;
    barrier.completed.push_back(barrier.open);
  }

  void arrive(size_t warp, int64_t key, int64_t count, int64_t bytes) {
    Agent &agent = agents[warp];
    Barrier &barrier = barriers[key];
    agent.lastArrivals[key] = barrier.completed.size();
    barrier.open.join(agent.clock);
    ++agent.clock.epochs[warp];
    barrier.arrivals += count;
    barrier.bytesDue += bytes;
    settle(key);
  }

  bool await(size_t warp, int64_t key, size_t phase) {
    const std::vector<Clock> &completed = barriers[key].completed;
    if (phase < completed.size())
      agents[warp].clock.join(completed[phase]);
    return phase < completed.size();
  }

  bool awaitSplit(size_t warp, const WarpAction &action) {
    Agent &agent = agents[warp];
    const int64_t key = action.barrier;
    if (action.step->takesTurns) {
      const auto credit = static_cast<size_t>(action.value.value_or(0));
      const bool isThrough =
          agent.turns[key] < credit || await(warp, key, agent.turns[key] - credit);
      agent.turns[key] += isThrough ? 1 : 0;
      return isThrough;
    }
    if (!action.step->value)
      return await(warp, key, agent.lastArrivals[key]);
    // The parity of a phase that is already over lets a thread through at once.
    const size_t known = agent.clock.phases[key];
    return (action.value && static_cast<size_t>(*action.value & 1) != known % 2) ||
           await(warp, key, known);
  }

  /// Returns false if the warp has to wait.
  bool signal(size_t warp, const WarpAction &action) {
    Agent &agent = agents[warp];
    switch (action.step->kind) {
    case Step::Kind::Barrier:
      if (!agent.isAtBlockBarrier)
        arrive(warp, wholeBlock, 1, 0);
      agent.isAtBlockBarrier = !await(warp, wholeBlock, agent.lastArrivals[wholeBlock]);
      return !agent.isAtBlockBarrier;
    case Step::Kind::Await:
      return awaitSplit(warp, action);
    case Step::Kind::SetCount:
      barriers[action.barrier].count =
          (action.step->takesTurns ? barriers[action.barrier].count : 0) + action.value.value_or(0);
      break;
    case Step::Kind::Arrive:
      arrive(warp, action.barrier, action.value.value_or(0), action.bytes);
      break;
    case Step::Kind::Commit:
      ++agent.groups[action.step->queue].committed;
      break;
    default:
      auto &[committed, finishes] = agent.groups[action.step->queue];
      while (finishes.size() + static_cast<size_t>(action.value.value_or(0)) < committed)
        finishes.push_back(agent.clock.epochs[warp]);
    }
    return true;
  }

  bool isBefore(const Touch &earlier, size_t warp) {
    Clock &now = agents[warp].clock;
    if (earlier.step().barrier)
      return now.phases[earlier.action->barrier] > earlier.time;
    const std::vector<uint32_t> &finishes =
        agents[earlier.warp()].groups[earlier.step().queue].finishes;
    if (earlier.step().isAsync && earlier.time >= finishes.size())
      return false;
    return now.epochs[earlier.warp()] >=
           (earlier.step().isAsync ? finishes[earlier.time] : earlier.time);
  }

  void compare(const Touch &earlier, const Touch &later, int64_t offset) {
    if (!earlier.action || earlier.action == later.action || isBefore(earlier, later.warp()))
      return;
    const Step &first = earlier.step();
    const Step &second = later.step();
    // Plain writes may store one value.
    if ((first.writes() && second.writes() && !first.isAsync && !second.isAsync) ||
        !reported.emplace(&first, &second).second)
      return;
    FixedLaunch &fixed = replay.fixed;
    Fails fails =
        failing(fixed, fixed.scenario.inputsOf({first.when, second.when}),
                {replay.thread(earlier.lane), replay.thread(later.lane)})
            .under(Circumstance::TakesData, first.offset->has(OnData) || second.offset->has(OnData))
            .under(Circumstance::UnrelatedInputs,
                   !fixed.scenario.inputsOf({first.offset, second.offset}).empty());
    fails.witness.offset = offset;
    races.push_back(
        {fails,
         {&first, &second, false, first.isAsync ? Race::Lacks::Completion : Race::Lacks::Phase},
         second.place});
  }

  void access(size_t warp, const WarpAction &action) {
    const Step &step = *action.step;
    Agent &agent = agents[warp];
    const size_t time = step.barrier   ? barriers[action.barrier].completed.size()
                        : step.isAsync ? agent.groups[step.queue].committed
                                       : agent.clock.epochs[warp];
    const int64_t unit = units[step.object];
    const auto bytes = static_cast<int64_t>(step.bytes());
    isAffordable &= replay.afford(static_cast<int64_t>(action.offsets.size()) * (bytes / unit) / 4);
    for (const auto &[lane, offset] : action.offsets)
      for (int64_t at = offset; isAffordable && at < offset + bytes; at += unit) {
        Element &element = elements[{step.object, at / unit}];
        const Touch touch{&action, lane, time};
        compare(element.write, touch, at);
        if (step.writes()) {
          for (const Touch &read : element.reads)
            compare(read, touch, at);
          element = {touch};
        } else {
          llvm::erase_if(element.reads, [&](const Touch &read) {
            return read.warp() == warp && !read.step().isAsync;
          });
          element.reads.push_back(touch);
        }
      }
    if (step.barrier) {
      Barrier &barrier = barriers[action.barrier];
      barrier.open.join(agent.clock);
      barrier.bytesDue -= action.bytes;
      settle(action.barrier);
    }
  }

  Replay &replay;
  const WarpLog &log;
  std::vector<Agent> agents;
  std::map<int64_t, Barrier> barriers;
  std::set<size_t> left;
  llvm::DenseMap<const Object *, int64_t> units; ///< The bytes of one element.
  llvm::DenseMap<std::pair<const Object *, int64_t>, Element> elements;
  std::set<std::pair<const Step *, const Step *>> reported;
  Decisions<Race> races;
  bool isAffordable = true;
};

} // namespace

Decisions<Race> racesAcrossPhases(Replay &replay, const WarpLog &log) {
  return Schedule(replay, log).run();
}

} // namespace cudalint
