#pragma once

#include "model/finding.h"
#include "policy/evidence.h"
#include "policy/wording.h"

#include <deque>
#include <map>

namespace cudalint {

/// A finding that can still be added to. One that repeats another ignores what it is given.
class Draft {
public:
  explicit Draft(Finding *finding = nullptr) : finding(finding), standing(finding) {}

  /// Adds nothing for an empty place.
  Draft &note(Place place, std::string message);
  /// Points to the calls that lead to an event.
  Draft &callers(const Event &event);
  /// Points to a launch with the witness's shape, and to the calls that lead to it.
  Draft &launch(const Launch &made, const Witness &witness);
  /// Points to where an object comes from.
  Draft &origin(const Object &object, std::optional<Int> bytes = std::nullopt);
  /// What to do about it, as the last note.
  Draft &advice(std::string message);
  Draft &anchor(Place place);
  Draft &formerAnchor(Place place);
  /// One of many places with this cause. It counts even for a repeat.
  Draft &occurrence(Place place);
  Draft &fix(std::optional<Fix> fix);
  /// An earlier finding stands for it, so whatever is added is dropped.
  bool isRepeat() const { return finding == nullptr; }

private:
  friend class Findings;

  Finding *finding;
  Finding *standing; ///< The same, or the one that this repeats.
};

/// One rule's findings in one module: at most one a line and one a cause, an error if there is any.
class Findings {
public:
  explicit Findings(llvm::StringRef rule) : rule(rule) {}

  Draft add(Severity severity, Place place, std::string message, Place cause);
  bool hasError(Place place) const;
  void support(const Draft &draft, Evidence made);
  const Evidence &evidenceFor(const Finding &finding) const {
    return evidence.at(finding.location);
  }
  /// Those with a place or a launch in the module's own files. The others are another file's to
  /// report.
  std::vector<Finding> take(const Module &module);

private:
  Finding *findingAt(Place place) const;

  llvm::StringRef rule;
  std::deque<Finding> findings;
  std::map<Place, Finding *> byPlace; ///< Keyed by causes, and by the starts of lines.
  std::map<Location, Evidence> evidence;
};

} // namespace cudalint
