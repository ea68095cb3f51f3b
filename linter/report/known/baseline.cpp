#include "report/known/baseline.h"

#include "report/coverage_text.h"
#include "report/known/known_kernels.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral heading = "cudalint baseline, version ";
constexpr llvm::StringLiteral formatVersion = "1";

} // namespace

std::string baselineText(std::vector<Identity> entries) {
  llvm::sort(entries);
  std::string text = (heading + formatVersion + "\n").str();
  for (const Identity &each : entries)
    text += llvm::join_items('\t', each.path, each.rule, each.code, each.context) + "\n";
  return text;
}

llvm::Expected<std::vector<Identity>> parseBaseline(llvm::StringRef text) {
  auto [version, rest] = text.split('\n');
  if (!version.consume_front(heading))
    return llvm::createStringError("1: this is not a baseline; --write-baseline makes one");
  if (version.rtrim() != formatVersion)
    return llvm::createStringError("1: this baseline has version " + version.rtrim() +
                                   ", and this cudalint reads version " + formatVersion);
  std::vector<Identity> entries;
  for (size_t number = 2; !rest.empty(); ++number) {
    llvm::StringRef line;
    std::tie(line, rest) = rest.split('\n');
    llvm::SmallVector<llvm::StringRef> fields;
    line.rtrim().split(fields, '\t', /*MaxSplit=*/4);
    if (fields.size() == 4 && fields[1] == uncheckedKernelId && !isKernelRecord(fields[3]))
      return llvm::createStringError(
          llvm::Twine(number) + ": expected a verdict and reasons, as in 'partly unknown-size=2'");
    if (fields.size() == 4)
      entries.push_back({fields[0].str(), fields[1].str(), fields[2].str(), fields[3].str()});
    else if (!line.trim().empty())
      return llvm::createStringError(
          llvm::Twine(number) + ": expected a path, a rule, code and a hash, with tabs between");
  }
  return entries;
}

} // namespace cudalint
