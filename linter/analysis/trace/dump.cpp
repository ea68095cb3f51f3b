#include "analysis/trace/dump.h"

#include <llvm/Support/FormatVariadic.h>

#include <map>

namespace cudalint {
namespace {

std::string line(const Event &event, const std::string &what) {
  const std::string condition = event.when->isTrue() ? "" : "  when " + toString(event.when);
  return llvm::formatv("{0,5}: {1}{2}\n", event.place.locate().line, what, condition);
}

std::string nameOf(const Object *object) { return object ? object->name : "unknown"; }

std::string toString(const Extents &extents) {
  return llvm::formatv("({0}, {1}, {2})", toString(extents[0]), toString(extents[1]),
                       toString(extents[2]));
}

std::string describe(const Step &step) {
  static constexpr std::array names{"read",   "write",   "atomic",     "barrier",   "grid barrier",
                                    "warp",   "fence",   "unresolved", "leave",     "loop",
                                    "assert", "commit",  "wait",       "set count", "arrive",
                                    "await",  "acquire", "release"};
  const std::string name = names[static_cast<size_t>(step.kind)];
  if (step.isAccess())
    return llvm::formatv("{0} {1} at {2}", name, nameOf(step.object), toString(step.offset));
  return step.value ? name + " " + toString(step.value) : name;
}

std::string describe(const Launch &launch) {
  std::string text = line(launch, llvm::formatv("launch {0}<<<{1}, {2}>>>",
                                                launch.kernel ? launch.kernel->name : "unknown",
                                                toString(launch.grid), toString(launch.block)));
  if (launch.isDistinct)
    for (const Step &step : launch.run->steps)
      text += "    " + line(step, describe(step));
  return text;
}

} // namespace

void dumpTrace(const Trace &trace, llvm::raw_ostream &out) {
  std::map<unsigned, std::string> lines;
  for (const Launch &launch : trace.launches)
    lines[launch.order] = describe(launch);
  for (const Allocation &made : trace.allocations)
    lines[made.order] = line(made, "allocate " + made.object->name + " of " +
                                       toString(made.object->size) + " bytes");
  for (const Release &release : trace.releases)
    lines[release.order] = line(release, release.by + " " + nameOf(release.object));
  for (const Use &use : trace.uses)
    lines[use.order] =
        line(use, llvm::formatv("{0} {1} at {2} for {3}", use.isWrite ? "write" : "read",
                                use.object->name, toString(use.offset), toString(use.length)));
  for (const Sync &sync : trace.syncs)
    lines[sync.order] = line(sync, sync.kind == Sync::Kind::Unseen ? "unseen call" : "sync");
  for (const Status &status : trace.statuses)
    lines[status.order] =
        line(status, status.function->name + (status.isRead ? ", checked" : ", unchecked"));
  for (const Fact &fact : trace.facts)
    lines[fact.order] = "       fact " + toString(fact.holds) + "\n";
  for (const Unknown &unknown : trace.unknowns)
    lines[UINT_MAX] += llvm::formatv("{0,5}: not followed\n", unknown.place.locate().line).str();
  out << "entry " << trace.entry->qualifiedName << (trace.isPartial ? " (partial)\n" : "\n");
  for (const auto &[order, text] : lines)
    out << text;
}

} // namespace cudalint
