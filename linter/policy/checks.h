// All that a rule sees. It states obligations, and words the failures that it gets back: the engine
// has judged the evidence, and the ledger has chosen the level.
#pragma once

#include "engine/answer.h"
#include "policy/findings.h"
#include "policy/ledger.h"

namespace cudalint {

/// A failure that is to be reported.
class Reportable {
public:
  Reportable(Fails fails, Site site, Severity severity, Findings &findings)
      : fails(std::move(fails)), site(site), severity(severity), findings(&findings) {}

  /// Findings with the same `cause`, such as a kernel or an allocation, have one cure. The first is
  /// kept, unless an error follows a warning.
  Draft report(Place place, std::string message, Place cause = {}) const {
    const Draft draft = findings->add(severity, place, std::move(message), cause);
    findings->support(draft, {fails, site, place});
    return draft;
  }

  Place place() const { return site.place; }
  const Witness &witness() const { return fails.witness; }
  /// Only for an obligation in a trace.
  const Function &entry() const { return *site.trace->entry; }
  bool isOfLaunch() const { return site.launch != nullptr; }
  /// Only for an obligation of a launch.
  const Launch &launch() const { return *site.launch; }
  const Function &kernel() const { return *site.launch->kernel; }
  /// A condition on the inputs that would rule it out; empty if none is known.
  const std::string &needs() const { return fails.needs; }
  bool takesData() const { return fails.has(Circumstance::TakesData); }
  /// As in " with n = 1000"; empty if the source's own values do it.
  std::string withInputs() const { return cudalint::withInputs(fails); }
  /// Whether the witness has a value to show, and not only unnamed ones.
  bool namesInputs() const {
    return llvm::any_of(witness().inputs,
                        [](const Witness::Input &input) { return !input.name.empty(); });
  }
  /// The same as `withInputs`, and " for some data" where it takes that too.
  std::string with() const {
    return takesData() ? (namesInputs() ? withInputs() : "") + " for some data" : withInputs();
  }
  std::string thread(size_t index = 0) const { return describeThread(witness(), index); }

private:
  Fails fails;
  Site site;
  Severity severity;
  Findings *findings;
};

template <typename Fault>
struct Failure : Reportable, Fault {};

class Checks {
public:
  Checks(Engine &engine, Ledger &ledger, Findings &findings)
      : analysis(engine.analysis), terms(engine.terms), engine(engine), ledger(ledger),
        findings(findings) {}

  const Analysis &analysis;
  Terms &terms;

  template <typename Obligation>
  std::vector<Failure<typename Obligation::Fault>> require(const Obligation &obligation) {
    std::vector<Failure<typename Obligation::Fault>> failures;
    const Site whole = obligation.site();
    // A line has one finding, so more of its events can add nothing to an error.
    if constexpr (requires { obligation.event; })
      if (findings.hasError(whole.place))
        return failures;
    for (const auto &decision : engine.answer(obligation)) {
      const Site site{decision.place ? decision.place : whole.place, whole.trace,
                      decision.launch ? decision.launch : whole.launch};
      if (const std::optional<Severity> severity = ledger.enter(site, decision.verdict))
        failures.push_back({{*decision.failure(), site, *severity, findings}, decision.fault});
    }
    return failures;
  }

  template <typename Obligation>
  std::vector<Failure<typename Obligation::Fault>> requireOfEachRun() {
    std::vector<Failure<typename Obligation::Fault>> failures;
    for (const Run &run : analysis.runs())
      llvm::append_range(failures, require(Obligation{{run}}));
    return failures;
  }

  /// For a practice that is all in the text, so that there is nothing to decide.
  Draft discourage(Place place, std::string message) {
    const auto failures = require(Avoided{{place}});
    return failures.empty() ? Draft() : failures.front().report(place, std::move(message));
  }

private:
  Engine &engine;
  Ledger &ledger;
  Findings &findings;
};

} // namespace cudalint
