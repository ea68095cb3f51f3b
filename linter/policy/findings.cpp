#include "policy/findings.h"

namespace cudalint {
namespace {

Place startOfLine(Place place) {
  if (!place)
    return place;
  const auto start =
      static_cast<uint32_t>(llvm::StringRef(place.file->text).rfind('\n', place.begin) + 1);
  return {place.file, start, start};
}

} // namespace

Draft &Draft::note(Place place, std::string message) {
  if (finding && place)
    finding->notes.push_back({place.locate(), std::move(message)});
  return *this;
}

Draft &Draft::callers(const Event &event) {
  constexpr unsigned mostCallers = 3;
  unsigned count = 0;
  for (const CallSite *site = event.stack; site && count < mostCallers; site = site->caller)
    if (site->place && site->callee->place && !site->callee->isLambda &&
        site->place != event.place) {
      note(site->place, text("in this call of '{0}'", site->callee->name));
      ++count;
    }
  return *this;
}

Draft &Draft::launch(const Launch &made, const Witness &witness) {
  if (made.isSynthetic)
    return *this;
  return note(made.place,
              text("launched here{0} as {1}{2}", witness.isExample ? ", for example" : "",
                   configurationOf(witness), instanceOf(*made.kernel)))
      .callers(made);
}

Draft &Draft::origin(const Object &object, std::optional<Int> bytes) {
  if (bytes)
    return note(object.origin, text("{0} holds {1}", nameOf(object), capacityOf(object, *bytes)));
  return note(
      object.origin,
      text("{0} is {1} here", nameOf(object),
           object.allocator == Allocator::None && !object.member ? "declared" : "allocated"));
}

Draft &Draft::anchor(Place place) {
  if (finding && place)
    finding->anchor = place.locate();
  return *this;
}

Draft &Draft::formerAnchor(Place place) {
  if (finding && place)
    finding->formerAnchor = place.locate();
  return *this;
}

Draft &Draft::occurrence(Place place) {
  if (standing && place)
    standing->occurrences.push_back(place.locate());
  return *this;
}

Draft &Draft::advice(std::string message) {
  if (finding)
    finding->notes.push_back({finding->location, std::move(message)});
  return *this;
}

Draft &Draft::fix(std::optional<Fix> fix) {
  if (finding && fix)
    finding->fixes.push_back(std::move(*fix));
  return *this;
}

Finding *Findings::findingAt(Place place) const {
  const auto found = byPlace.find(place);
  return found == byPlace.end() ? nullptr : found->second;
}

bool Findings::hasError(Place place) const {
  const Finding *finding = findingAt(startOfLine(place));
  return finding && finding->severity == Severity::Error;
}

Draft Findings::add(Severity severity, Place place, std::string message, Place cause) {
  if (!place)
    return Draft();
  Finding *finding = findingAt(startOfLine(place));
  if (!finding)
    finding = findingAt(cause);
  const bool isRepeat = finding && finding->severity >= severity;
  if (!finding)
    finding = &findings.emplace_back();
  byPlace[startOfLine(place)] = finding;
  if (cause)
    byPlace[cause] = finding;
  if (isRepeat) {
    Draft repeat;
    repeat.standing = finding;
    return repeat;
  }
  *finding = {.rule = rule.str(),
              .severity = severity,
              .location = place.locate(),
              .message = std::move(message)};
  return Draft(finding);
}

void Findings::support(const Draft &draft, Evidence made) {
  if (draft.finding)
    evidence[draft.finding->location] = std::move(made);
}

std::vector<Finding> Findings::take(const Module &module) {
  const auto isOwn = [&](const Location &location) {
    return llvm::any_of(module.files,
                        [&](const SourceFile &file) { return file.path == location.path; });
  };
  std::vector<Finding> own;
  const auto isLaunchedHere = [&](const Finding &finding) {
    const Launch *launch = evidenceFor(finding).site.launch;
    return launch && launch->place && isOwn(launch->place.locate());
  };
  for (Finding &finding : findings)
    if (isOwn(finding.location) || isLaunchedHere(finding) ||
        llvm::any_of(finding.notes, [&](const Note &note) { return isOwn(note.location); }))
      own.push_back(std::move(finding));
  return own;
}

} // namespace cudalint
