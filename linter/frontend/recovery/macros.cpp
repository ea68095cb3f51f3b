#include "frontend/recovery/macros.h"

#include "frontend/compiler/user_code.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringMap.h>

namespace cudalint {
namespace {

/// `missed` counts the errors that name each.
void addMissedNames(llvm::StringRef text, const llvm::StringMap<size_t> &missed,
                    llvm::StringMap<size_t> &found) {
  const auto isNameCharacter = [](char c) { return clang::isAsciiIdentifierContinue(c); };

  bool isInTypedef = false;
  while (!missed.empty() && !(text = text.drop_until(isNameCharacter)).empty()) {
    const llvm::StringRef name = text.take_while(isNameCharacter);
    text = text.drop_front(name.size());
    // Code that declares a type is a likelier cure than code that only uses it.
    const bool isDeclared = isInTypedef && text.starts_with(';');
    if (const size_t errors = missed.lookup(name))
      found[name] = std::max(found[name], isDeclared ? 2 * errors : errors);
    isInTypedef = name == "typedef" || (isInTypedef && !isDeclared);
  }
}

} // namespace

void HiddenCode::If(clang::SourceLocation /*directive*/, clang::SourceRange condition,
                    ConditionValueKind value) {
  const clang::SourceLocation start = condition.getBegin();
  if (value != CVK_False || !start.isFileID() || !isUserCode(sources, start))
    return;
  const auto [left, right] =
      clang::Lexer::getSourceText(clang::CharSourceRange::getTokenRange(condition), sources,
                                  preprocessor.getLangOpts())
          .split("==");
  const llvm::StringRef macro = left.trim();
  const llvm::StringRef number = right.trim();
  if (clang::isValidAsciiIdentifier(macro) && !macro.starts_with('_') && macro != "false" &&
      llvm::all_of(number, clang::isDigit) &&
      !preprocessor.getIdentifierInfo(macro)->hasMacroDefinition())
    failedTests.push_back(
        {number.empty() ? macro.str() : (macro + "=" + number).str(), start, /*isOfValue=*/true});
}

void HiddenCode::Ifdef(clang::SourceLocation /*directive*/, const clang::Token &name,
                       const clang::MacroDefinition &definition) {
  // A name with a leading underscore describes the compiler or the platform, not the build.
  const llvm::StringRef macro = name.getIdentifierInfo()->getName();
  if (!definition && !macro.starts_with('_') && name.getLocation().isFileID() &&
      isUserCode(sources, name.getLocation()))
    failedTests.push_back({macro.str(), name.getLocation()});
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
                       file != sources.getMainFileID(), test.isOfValue});
  }
}

std::vector<std::string> HiddenCode::hidingMacros(llvm::ArrayRef<ErrorLog::Error> errors) const {
  llvm::StringMap<size_t> missed;
  for (const ErrorLog::Error &error : errors)
    if (!error.unknownName.empty() && !llvm::StringRef(error.message).contains("__cudalint::"))
      ++missed[error.unknownName];
  llvm::MapVector<llvm::StringRef, size_t> hidden;
  llvm::StringMap<llvm::StringMap<size_t>> namesByMacro;
  for (const Skip &skip : skips) {
    // Zero is a value too, so a file that compiles with it is read both ways.
    if (skip.isOfValue && errors.empty())
      continue;
    // The kernels of each number are checked as a build of their own.
    hidden[skip.macro] += llvm::StringRef(skip.macro).contains('=')
                              ? 0
                              : skip.text.count("<<<") + skip.text.count("__global__");
    if (skip.isInHeader)
      addMissedNames(skip.text, missed, namesByMacro[skip.macro]);
  }
  // Where a missing library causes nearly all errors, another parse would cure too few.
  constexpr size_t mostErrorsForOneCured = 8;
  for (auto &[macro, count] : hidden) {
    size_t cured = 0;
    for (const auto &name : namesByMacro[macro])
      cured += name.second;
    count += cured * mostErrorsForOneCured >= errors.size() ? cured : 0;
  }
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
