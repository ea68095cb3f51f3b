// What every rule's file needs: the analysis to read, and somewhere to put what it finds.
#pragma once

#include "analysis/analysis.h"
#include "rules/rule.h"
#include "rules/support/witnesses.h"
#include "rules/support/wording.h"

#include <deque>
#include <map>

namespace cudalint {

/// One rule's findings in one module: at most one a line and one a cause, an error if there is any.
class Findings {
public:
  /// A finding that can still be added to. One that repeats another ignores what it is given.
  class Draft {
  public:
    explicit Draft(Finding *finding) : finding(finding) {}

    /// Adds nothing for an empty place.
    Draft &note(Place place, std::string message);
    /// Points to the calls that lead to an event.
    Draft &callers(const Event &event);
    /// Points to a launch with its shape, and to the calls that lead to it.
    Draft &launch(const FixedLaunch &fixed);
    /// Points to where an object comes from.
    Draft &origin(const Object &object, std::optional<Int> bytes = std::nullopt);
    /// What to do about it, as the last note.
    Draft &advice(std::string message);
    Draft &fix(std::optional<Fix> fix);

  private:
    Finding *finding;
  };

  Findings(const Rule &rule, const Module &module) : rule(rule), module(module) {}

  /// Findings with the same `cause`, such as a kernel or an allocation, have one cure. The first is
  /// kept, unless an error follows a warning.
  Draft add(Severity severity, Place place, std::string message, Place cause = {});
  Draft warn(Place place, std::string message, Place cause = {}) {
    return add(Severity::Warning, place, std::move(message), cause);
  }
  /// Whether this line has an error already, which spares a rule its questions.
  bool hasError(Place place) const;
  /// Those with a place in the module's own files. The others are another file's to report.
  std::vector<Finding> take();

private:
  Finding *findingAt(Place place) const;

  const Rule &rule;
  const Module &module;
  std::deque<Finding> findings;
  std::map<Place, Finding *> byPlace; ///< Keyed by causes, and by the starts of lines.
};

} // namespace cudalint
