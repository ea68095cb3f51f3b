// How an obligation is put to its `decide`, and its failures then to the entry point's callers.
#pragma once

#include "engine/callers_answer.h"
#include "engine/engine.h"

namespace cudalint {

template <typename Obligation>
Obligation about(const Run &run) {
  if constexpr (std::is_base_of_v<Run, Obligation>)
    return {{run}};
  else
    return {{run.trace, run.launch}};
}

template <typename Obligation>
const Decisions<typename Obligation::Fault> &
Engine::answerOnce(const Run &run,
                   llvm::function_ref<Decisions<typename Obligation::Fault>()> find) {
  std::any &known = answers[{typeid(Obligation), &run.launch}];
  if (!known.has_value())
    known = find();
  return std::any_cast<Decisions<typename Obligation::Fault> &>(known);
}

template <typename Obligation>
void Engine::fitToCallers(const Obligation &obligation,
                          Decision<typename Obligation::Fault> &asked) {
  const Run run{*obligation.site().trace, *obligation.site().launch};
  const std::vector<Engine *> engines = enginesThroughCalls(run);
  if (engines.empty() ||
      llvm::any_of(engines, [&](Engine *each) { return each->canTake(run, *asked.failure()); }))
    return;
  for (Engine *each : engines)
    for (const auto &again : each->answerOnce<Obligation>(
             run, [&] { return Decisions<typename Obligation::Fault>{decide(*each, obligation)}; }))
      if (again.isClearFailure() && isSameQuestion<Obligation>(again, asked)) {
        asked = again;
        return;
      }
}

template <typename Obligation>
void Engine::askCallers(const Obligation &obligation, Decision<typename Obligation::Fault> &asked) {
  auto &fails = std::get<Fails>(asked.verdict);
  const Place place = asked.place;
  const Site site = obligation.site();
  bool isProved = true;
  const auto rulesItOut = [&](const auto &decision) {
    return rulesOut<Obligation>(decision, asked, *site.launch, isProved);
  };
  // A line has one finding, so once one stands there, no caller can take it away.
  std::tuple question(std::type_index(typeid(Obligation)), place ? place : site.place,
                      Refusal::Limit());
  if constexpr (std::is_same_v<Obligation, Accepted>)
    std::get<Refusal::Limit>(question) = asked.fault.limit;
  if (depth == 0 && standing.contains(question))
    return;
  if (isNeverPassed(*site.trace, fails))
    fails.under(Circumstance::CallersChoose);
  else if (holdsForCallers({*site.trace, *site.launch}, [&](Engine &caller, const Run &run) {
             if (std::is_base_of_v<Run, Obligation> && !run.launch.run)
               return false;
             return llvm::all_of(caller.answerOnce<Obligation>(
                                     run, [&] { return caller.answer(about<Obligation>(run)); }),
                                 rulesItOut);
           }))
    fails.under(isProved && analysis.program.seesAllCallersOf(site.trace->entry)
                    ? Circumstance::CallersEnsure
                    : Circumstance::CallersChoose);
  else {
    standing.insert(question);
    if (depth == 0)
      fitToCallers(obligation, asked);
  }
}

template <typename Obligation>
Decisions<typename Obligation::Fault> Engine::answer(const Obligation &obligation) {
  Decisions<typename Obligation::Fault> decisions;
  const Place place = obligation.site().place;
  const Reason shortfall = afford(typeid(Obligation), place, [&] {
    decisions = Decisions<typename Obligation::Fault>{decide(*this, obligation)};
  });
  // A `decide` that met a hard condition may have said better why.
  const auto accountsForIt = [&](const auto &decision) {
    return decision.isClearFailure() || (shortfall == Reason::HardCondition &&
                                         std::holds_alternative<Unknown>(decision.verdict));
  };
  // A caller is only asked whether the failure shows through it too.
  if (shortfall != Reason::None && (depth == 0 || decisions.empty()) &&
      llvm::none_of(decisions, accountsForIt))
    decisions.push_back({Unknown{shortfall, place}});
  // An obligation about each of a kind of step, where there is no such step.
  if (decisions.empty())
    decisions.push_back({proved});
  if constexpr (requires { Obligation::asksCallers; })
    for (auto &decision : decisions)
      if (decision.isClearFailure() && decision.failure()->has(Circumstance::TakesInput))
        askCallers(obligation, decision);
  return decisions;
}

} // namespace cudalint
