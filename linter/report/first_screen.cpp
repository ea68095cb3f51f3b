#include "report/first_screen.h"

#include "model/words.h"
#include "report/harm.h"
#include "report/printable.h"

#include <map>

namespace cudalint {
namespace {

/// After so many of a rule's warnings, another rule's first one says more.
constexpr size_t warningsBeforeOthers = 3;
/// More of one rule's hazards than this are a way of writing, and one stands for all.
constexpr size_t mostHazardsOfRule = 2;

Harm harmOnScreen(const Finding &finding, bool isUnshipped) {
  // A test's leak ends with the test.
  if (isUnshipped && finding.rule == "device-memory-leak")
    return Harm::Hazard;
  // These warnings are true, but were mostly judged to be of sizes or values that nobody uses.
  const bool isOftenMeant =
      finding.severity == Severity::Warning &&
      llvm::is_contained({"incomplete-grid", "narrow-type", "uninitialized-shared"}, finding.rule);
  // Tiles and vectors count on a model's width. A race is there at any size.
  const bool isAtOddWidth =
      finding.takesOddWidth && finding.severity == Severity::Warning &&
      llvm::is_contained({"divergent-barrier", "misaligned-access", "out-of-bounds", "warp-mask"},
                         finding.rule);
  return isOftenMeant || isAtOddWidth ? Harm::Hazard : harmOf(finding);
}

/// A dropped status costs least where the call only asks something.
bool isOfQuery(const Finding &finding) {
  const llvm::StringRef call =
      llvm::StringRef(finding.message).split('\'').second.split('\'').first;
  return finding.rule == "unchecked-call" && llvm::any_of(wordsOf(call), [](llvm::StringRef word) {
           return llvm::is_contained({"get", "elapsed", "query"}, word);
         });
}

/// It takes an unusual size or a layout that Python may rule out, or only costs memory. A leak, a
/// missing guard or a full block needs just a long run, a second GPU or a row of some thousands.
bool isRemote(const Finding &finding) {
  return finding.severity == Severity::Warning &&
         (finding.takesHugeGrid || llvm::is_contained({"incomplete-grid", "index-overflow",
                                                       "large-local-array", "tensor-layout"},
                                                      finding.rule));
}

struct Entry {
  const Finding *finding;
  Harm harm;
  bool isUnshipped;
  bool isMild;           ///< It costs less than others of its harm.
  size_t repeats = 0;    ///< How many of its topic rank higher.
  bool isUnused = false; ///< Nothing calls its code, though other faults are in code that runs.
  bool isShown = false;

  bool isWarning() const { return finding->severity == Severity::Warning; }
  bool isPressing() const {
    return harm == Harm::Fault && !isUnused && !(isUnshipped && isWarning());
  }
  auto rank() const {
    return std::tuple(harm == Harm::Habit, isUnused, isWarning() || harm == Harm::Hazard,
                      isUnshipped, harm, isMild, finding);
  }
  auto topic() const { return std::pair(llvm::StringRef(finding->rule), isWarning()); }
};

void chooseShown(std::vector<Entry> &ranked) {
  std::map<decltype(ranked[0].topic()), size_t> counts;
  const bool allFit = ranked.size() <= findingsOnFirstScreen;
  std::vector<Entry *> candidates;
  for (Entry &entry : ranked)
    entry.repeats = counts[entry.topic()]++;
  for (Entry &entry : ranked)
    if (entry.repeats == 0 || entry.harm == Harm::Fault ||
        (entry.harm == Harm::Hazard && allFit && counts[entry.topic()] <= mostHazardsOfRule))
      candidates.push_back(&entry);
  std::ranges::sort(candidates, {}, [](const Entry *entry) {
    return std::tuple(entry->harm == Harm::Habit, !entry->isPressing(),
                      entry->isWarning() && entry->repeats >= warningsBeforeOthers, entry->rank());
  });
  for (const auto [shown, entry] : llvm::enumerate(candidates))
    entry->isShown = allFit || (entry->isPressing() && shown < findingsOnFirstScreen);
}

} // namespace

std::vector<Topic> firstScreen(llvm::ArrayRef<Finding> findings, llvm::StringRef currentFolder) {
  std::vector<Entry> entries;
  for (const Finding &finding : findings) {
    const bool isAside = isUnshipped(displayPath(finding.location.path, currentFolder));
    entries.push_back({&finding, harmOnScreen(finding, isAside), isAside,
                       isOfQuery(finding) || isRemote(finding)});
  }
  // In a library with no callers at all, that says nothing.
  if (llvm::any_of(entries, [](const Entry &entry) {
        return entry.isPressing() && entry.finding->unusedEntry.empty();
      }))
    for (Entry &entry : entries)
      entry.isUnused = !entry.finding->unusedEntry.empty();
  std::ranges::sort(entries, {}, &Entry::rank);
  chooseShown(entries);
  std::ranges::sort(entries, {},
                    [](const Entry &entry) { return std::pair(!entry.isShown, entry.rank()); });
  std::vector<Topic> topics;
  std::map<decltype(entries[0].topic()), size_t> indexes;
  for (const Entry &entry : entries) {
    const auto [index, isNew] = indexes.try_emplace(entry.topic(), topics.size());
    Topic &topic = isNew ? topics.emplace_back() : topics[index->second];
    (entry.isShown ? topic.shown : topic.folded).push_back(entry.finding);
  }
  return topics;
}

} // namespace cudalint
