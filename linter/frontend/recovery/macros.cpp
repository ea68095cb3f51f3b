#include "frontend/recovery/macros.h"

#include "frontend/recovery/token_key.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

using Words = llvm::ArrayRef<llvm::StringRef>;

/// The next tokens as they are written, macros unexpanded.
std::vector<llvm::StringRef> wordsFrom(clang::SourceLocation location,
                                       const clang::Preprocessor &preprocessor) {
  constexpr size_t lookahead = 48;
  const clang::SourceManager &sources = preprocessor.getSourceManager();
  const auto [file, offset] = sources.getDecomposedSpellingLoc(location);
  const llvm::StringRef text = sources.getBufferData(file);
  clang::Lexer lexer(sources.getLocForStartOfFile(file), preprocessor.getLangOpts(), text.begin(),
                     text.begin() + offset, text.end());
  std::vector<llvm::StringRef> words;
  for (clang::Token token; words.size() < lookahead && !lexer.LexFromRawLexer(token);)
    words.emplace_back(sources.getCharacterData(token.getLocation()), token.getLength());
  return words;
}

bool looksLikeMacro(llvm::StringRef word) {
  return clang::isValidAsciiIdentifier(word) && (word.starts_with("__") || word == word.upper());
}

Words dropParentheses(Words words) {
  int depth = 0;
  return words
      .drop_while([&](llvm::StringRef word) {
        depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
        return depth > 0;
      })
      .drop_while([](llvm::StringRef word) { return word == ")"; });
}

/// Whether the words are a declaration that lacks nothing, not even its type.
bool isWholeDeclaration(Words words) {
  words = words.drop_while([](llvm::StringRef word) {
    return llvm::is_contained({"static", "inline", "constexpr", "const", "__host__", "__device__",
                               "__forceinline__", "__inline__"},
                              word);
  });
  return !words.empty() &&
         llvm::is_contained({"__global__", "void", "bool", "char", "int", "unsigned", "long",
                             "float", "double", "auto", "size_t", "cudaError_t", "template",
                             "namespace", "struct", "class", "extern", "typedef", "using"},
                            words.front());
}

bool isFunctionDeclarator(Words words) {
  return words.size() > 1 && clang::isValidAsciiIdentifier(words[0]) && words[1] == "(";
}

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

bool addBlankMacros(const clang::Preprocessor &preprocessor, llvm::ArrayRef<ErrorLog::Error> errors,
                    std::set<std::string> &flags) {
  const size_t countBefore = flags.size();
  for (const ErrorLog::Error &error : errors) {
    // `void BOUNDS(256) f()` reads as a variable of an incomplete type.
    const bool followsType = error.id == clang::diag::err_typecheck_decl_incomplete_type;
    if ((!followsType && error.id != clang::diag::err_unknown_typename &&
         error.id != clang::diag::err_missing_type_specifier) ||
        !isUserCode(preprocessor.getSourceManager(), error.location))
      continue;
    const std::vector<llvm::StringRef> words = wordsFrom(error.location, preprocessor);
    if (words.size() < 2 || !looksLikeMacro(words[0]))
      continue;
    const Words rest = dropParentheses(Words(words).drop_front());
    if (followsType ? isFunctionDeclarator(rest) : isWholeDeclaration(rest))
      flags.insert(("-D" + words[0] + (words[1] == "(" ? "(...)=" : "=")).str());
  }
  return flags.size() > countBefore;
}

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
