#include "frontend/recovery/macros.h"

#include "frontend/recovery/token_key.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

unsigned countMissedNames(llvm::StringRef text, const llvm::StringSet<> &missed) {
  const auto isNameCharacter = [](char c) { return clang::isAsciiIdentifierContinue(c); };
  unsigned count = 0;
  while (!missed.empty() && !(text = text.drop_until(isNameCharacter)).empty()) {
    const llvm::StringRef name = text.take_while(isNameCharacter);
    count += missed.count(name);
    text = text.drop_front(name.size());
  }
  return count;
}

} // namespace

void HiddenCode::Ifdef(clang::SourceLocation /*directive*/, const clang::Token &name,
                       const clang::MacroDefinition &definition) {
  // A name with a leading underscore describes the compiler or the platform, not the build.
  const llvm::StringRef macro = name.getIdentifierInfo()->getName();
  if (!definition && !macro.starts_with('_') && name.getLocation().isFileID() &&
      isUserCode(sources, name.getLocation()))
    failedTests.push_back({macro, name.getLocation()});
}

void HiddenCode::Defined(const clang::Token &name, const clang::MacroDefinition &definition,
                         clang::SourceRange range) {
  const auto [file, offset] = sources.getDecomposedSpellingLoc(range.getBegin());
  if (!sources.getBufferData(file).take_front(offset).rtrim(" \t(").ends_with('!'))
    Ifdef(range.getBegin(), name, definition);
}

void HiddenCode::SourceRangeSkipped(clang::SourceRange range, clang::SourceLocation /*endif*/) {
  for (const Test &test : std::exchange(failedTests, {})) {
    const auto [file, begin] = sources.getDecomposedLoc(range.getBegin());
    if (sources.getFileID(test.location) == file && sources.getFileOffset(test.location) >= begin)
      skips.push_back({test.macro,
                       sources.getBufferData(file).slice(sources.getFileOffset(test.location),
                                                         sources.getFileOffset(range.getEnd())),
                       file != sources.getMainFileID()});
  }
}

std::vector<std::string> HiddenCode::hidingMacros(llvm::ArrayRef<ErrorLog::Error> errors) const {
  llvm::StringSet<> missed;
  for (const ErrorLog::Error &error : errors)
    if (!error.unknownName.empty())
      missed.insert(error.unknownName);
  llvm::MapVector<llvm::StringRef, size_t> hidden;
  for (const Skip &skip : skips)
    hidden[skip.macro] += skip.text.count("<<<") + skip.text.count("__global__") +
                          (skip.isInHeader ? countMissedNames(skip.text, missed) : 0);
  auto ranked = hidden.takeVector();
  llvm::sort(ranked, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
  // Rivals that define the same macros give them different values, and a guess is no evidence.
  if (ranked.size() > 1 && ranked[0].second == ranked[1].second &&
      llvm::any_of(skips, [&](const Skip &skip) {
        return skip.macro == ranked[0].first && skip.text.contains("#define");
      }))
    return {};
  std::vector<std::string> macros;
  for (const auto &[macro, count] : ranked)
    if (count > 0)
      macros.push_back(macro.str());
  return macros;
}

} // namespace cudalint
