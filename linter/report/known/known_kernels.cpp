#include "report/known/known_kernels.h"

#include "report/coverage_text.h"
#include "report/formats/portable.h"
#include "report/printable.h"
#include "report/tally.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace cudalint {
namespace {

struct Record {
  KernelVerdict verdict = KernelVerdict::Unchecked;
  Tally linesByReason;

  bool operator==(const Record &) const = default;
};

Record recordOf(const KernelCoverage &kernel) {
  Record record{kernel.verdict};
  std::set<std::tuple<llvm::StringRef, llvm::StringRef, unsigned>> seen;
  for (const Gap &gap : kernel.gaps)
    if (seen.emplace(gap.reason, gap.location.path, gap.location.line).second)
      ++record.linesByReason[gap.reason];
  return record;
}

std::optional<Record> parseRecord(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  Record record;
  if (!words.empty() && words.front() == nameOf(KernelVerdict::Partly))
    record.verdict = KernelVerdict::Partly;
  else if (words.empty() || words.front() != nameOf(KernelVerdict::Unchecked))
    return std::nullopt;
  for (const llvm::StringRef word : llvm::drop_begin(words))
    if (const auto [reason, count] = word.split('=');
        !llvm::to_integer(count, record.linesByReason[reason.str()], 10))
      return std::nullopt;
  return record;
}

/// A kernel that is looked at for the first time shows gaps that it always had.
bool isNoWorse(const Record &now, const Record &before) {
  if (now.verdict != before.verdict)
    return now.verdict < before.verdict;
  return llvm::all_of(now.linesByReason, [&](const auto &entry) {
    const auto earlier = before.linesByReason.find(entry.first);
    return earlier != before.linesByReason.end() && entry.second <= earlier->second;
  });
}

} // namespace

Identity identityOf(const KernelCoverage &kernel, llvm::StringRef root) {
  std::string record = nameOf(kernel.verdict);
  for (const auto &[reason, lines] : recordOf(kernel).linesByReason)
    record += " " + reason + "=" + std::to_string(lines);
  return {printable(pathInRepository(kernel.location.path, root)), uncheckedKernelId.str(),
          printable(asUtf8(kernel.name)), record};
}

bool isKernelRecord(llvm::StringRef text) { return parseRecord(text).has_value(); }

size_t removeKnown(std::vector<KernelCoverage> &kernels, llvm::ArrayRef<Identity> known,
                   llvm::StringRef root) {
  std::map<std::string, std::vector<Record>> recordsByKey;
  for (const Identity &identity : known)
    if (const std::optional<Record> record = parseRecord(identity.context))
      recordsByKey[identity.key()].push_back(*record);
  const size_t before = kernels.size();
  // Overloads share a key. The unchanged go first, so that the one that became worse is left.
  for (const bool mustBeEqual : {true, false})
    std::erase_if(kernels, [&](const KernelCoverage &kernel) {
      const Record now = recordOf(kernel);
      std::vector<Record> &records = recordsByKey[identityOf(kernel, root).key()];
      const auto match = llvm::find_if(records, [&](const Record &earlier) {
        return mustBeEqual ? now == earlier : isNoWorse(now, earlier);
      });
      if (match == records.end())
        return false;
      records.erase(match);
      return true;
    });
  return before - kernels.size();
}

} // namespace cudalint
