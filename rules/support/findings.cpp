#include "rules/support/findings.h"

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

Findings::Draft &Findings::Draft::note(Place place, std::string message) {
  if (finding && place)
    finding->notes.push_back({place.locate(), std::move(message)});
  return *this;
}

Findings::Draft &Findings::Draft::callers(const Event &event) {
  constexpr unsigned mostCallers = 3;
  unsigned count = 0;
  for (const CallSite *site = event.stack; site && count < mostCallers; site = site->caller)
    if (site->place && site->callee->place && site->place != event.place) {
      note(site->place, text("in this call of '{0}'", site->callee->name));
      ++count;
    }
  return *this;
}

Findings::Draft &Findings::Draft::launch(const FixedLaunch &fixed) {
  if (fixed.launch->isImagined)
    return *this;
  return note(fixed.launch->place, text("launched here as {0}", fixed.configuration()))
      .callers(*fixed.launch);
}

Findings::Draft &Findings::Draft::origin(const Object &object, std::optional<Int> bytes) {
  if (bytes)
    return note(object.origin, text("{0} holds {1}", nameOf(object), capacityOf(object, *bytes)));
  return note(object.origin, text("{0} is {1} here", nameOf(object),
                                  object.allocator == Allocator::None ? "declared" : "allocated"));
}

Findings::Draft &Findings::Draft::advice(std::string message) {
  if (finding)
    finding->notes.push_back({finding->location, std::move(message)});
  return *this;
}

Findings::Draft &Findings::Draft::fix(std::optional<Fix> fix) {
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

Findings::Draft Findings::add(Severity severity, Place place, std::string message, Place cause) {
  if (!place)
    return Draft(nullptr);
  Finding *finding = findingAt(startOfLine(place));
  if (!finding)
    finding = findingAt(cause);
  const bool isRepeat = finding && finding->severity >= severity;
  if (!finding)
    finding = &findings.emplace_back();
  byPlace[startOfLine(place)] = finding;
  if (cause)
    byPlace[cause] = finding;
  if (isRepeat)
    return Draft(nullptr);
  *finding = {.rule = rule.id.str(),
              .severity = severity,
              .location = place.locate(),
              .message = std::move(message)};
  return Draft(finding);
}

std::vector<Finding> Findings::take() {
  const auto isOwn = [&](const Location &location) {
    return llvm::any_of(module.files,
                        [&](const SourceFile &file) { return file.path == location.path; });
  };
  std::vector<Finding> own;
  for (Finding &finding : findings)
    if (isOwn(finding.location) ||
        llvm::any_of(finding.notes, [&](const Note &note) { return isOwn(note.location); }))
      own.push_back(std::move(finding));
  return own;
}

} // namespace cudalint
