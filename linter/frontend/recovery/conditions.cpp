#include "frontend/recovery/conditions.h"

#include <clang/Basic/CharInfo.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

namespace cudalint {
namespace {

using Words = llvm::ArrayRef<llvm::StringRef>;

constexpr llvm::StringLiteral architectureMacro = "__CUDA_ARCH__";

std::vector<llvm::StringRef> wordsOfLine(llvm::StringRef text, const clang::LangOptions &language) {
  clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
  std::vector<llvm::StringRef> words;
  for (clang::Token token;;) {
    lexer.LexFromRawLexer(token);
    if (token.is(clang::tok::eof) || (token.isAtStartOfLine() && !words.empty()))
      return words;
    words.push_back(
        llvm::StringRef(lexer.getBufferLocation() - token.getLength(), token.getLength())
            .ltrim("\\\r\n"));
  }
}

/// At each `separator` outside parentheses.
llvm::SmallVector<Words, 4> split(Words words, llvm::StringRef separator) {
  llvm::SmallVector<Words, 4> parts;
  int depth = 0;
  size_t start = 0;
  for (const auto [index, word] : llvm::enumerate(words)) {
    depth += static_cast<int>(word == "(") - static_cast<int>(word == ")");
    if (depth == 0 && word == separator)
      parts.push_back(words.take_front(index).drop_front(std::exchange(start, index + 1)));
  }
  parts.push_back(words.drop_front(start));
  return parts;
}

std::optional<bool> compare(int64_t left, llvm::StringRef relation, int64_t right) {
  if (!llvm::is_contained({"==", "!=", "<", "<=", ">", ">="}, relation))
    return std::nullopt;
  return left == right ? relation.ends_with("=") && relation != "!="
                       : relation == "!=" || relation.starts_with(left < right ? "<" : ">");
}

/// Others describe the compiler or the platform.
bool isProjectsOwn(llvm::StringRef macro) {
  const std::string name = macro.upper();
  return !macro.starts_with('_') &&
         llvm::none_of(std::array{"HIP", "ROCM", "AMD", "SYCL", "MUSA", "WIN32", "DOXYGEN"},
                       [&](const char *platform) {
                         return llvm::is_contained(llvm::split(name, '_'), platform);
                       });
}

class Solver {
public:
  Solver(const clang::Preprocessor &preprocessor, Build &build)
      : preprocessor(preprocessor), build(build) {}

  bool solve(Words words, bool wanted) {
    for (const bool isEither : {true, false})
      if (const auto parts = split(words, isEither ? "||" : "&&"); parts.size() > 1)
        return isEither == wanted
                   ? solveOne(parts, wanted)
                   : llvm::all_of(parts, [&](Words part) { return solve(part, wanted); });
    if (words.empty())
      return true;
    if (words.front() == "!")
      return solve(words.drop_front(), !wanted);
    if (words.front() == "(" && words.back() == ")" && split(words.drop_front(), ")").size() == 1)
      return solve(words.drop_front().drop_back(), wanted);
    std::vector<llvm::StringRef> bare;
    llvm::copy_if(words, std::back_inserter(bare),
                  [](llvm::StringRef word) { return word != "(" && word != ")"; });
    if (bare.size() == 2 && bare[0] == "defined")
      return solveDefined(bare[1], wanted);
    if (bare.size() == 1)
      return solveComparison(bare[0], "!=", "0", wanted);
    return bare.size() != 3 || solveComparison(bare[0], bare[1], bare[2], wanted);
  }

  bool solveDefined(llvm::StringRef macro, bool wanted) {
    if (isDefined(macro) == wanted)
      return true;
    return wanted && define(macro, 1);
  }

private:
  /// The part that needs the fewest changes.
  bool solveOne(llvm::ArrayRef<Words> parts, bool wanted) {
    std::optional<Build> best;
    for (const Words part : parts) {
      Build attempt = build;
      if (Solver(preprocessor, attempt).solve(part, wanted) &&
          (!best || std::pair(attempt.macros.size(), attempt.architecture) <
                        std::pair(best->macros.size(), best->architecture)))
        best = std::move(attempt);
    }
    if (best)
      build = *best;
    return best.has_value();
  }

  bool solveComparison(llvm::StringRef left, llvm::StringRef relation, llvm::StringRef right,
                       bool wanted) {
    const std::optional<int64_t> limit = valueOf(right);
    const std::optional<int64_t> now = valueOf(left);
    if (!limit || !now || compare(*now, relation, *limit) != !wanted)
      return true;
    if (left == architectureMacro) {
      // Each costs a precompiled header, so those that most conditions name come first.
      for (const unsigned architecture : {90U, 100U, 120U, 86U, 89U, 103U})
        if (architecture > build.architecture &&
            compare(int64_t{10} * architecture, relation, *limit) == wanted) {
          build.architecture = architecture;
          return true;
        }
      return false;
    }
    const int64_t value = compare(*limit, relation, *limit) == wanted ? *limit : *limit + 1;
    return !isDefined(left) && compare(value, relation, *limit) == wanted && define(left, value);
  }

  bool define(llvm::StringRef macro, int64_t value) {
    unsigned architecture = 0;
    if (llvm::StringRef rest = macro; rest.consume_front("__CUDA_ARCH_FEAT_SM")) {
      if (rest.consumeInteger(10, architecture) ||
          !llvm::is_contained({90U, 100U, 103U, 120U}, architecture))
        return false;
      build.architecture = architecture;
    } else if (!clang::isValidAsciiIdentifier(macro) || !isProjectsOwn(macro) || macro == "false") {
      return false;
    }
    build.macros.push_back((macro + "=" + llvm::Twine(value)).str());
    return true;
  }

  const clang::MacroInfo *definitionOf(llvm::StringRef macro) const {
    return preprocessor.getMacroInfo(preprocessor.getIdentifierInfo(macro));
  }

  std::optional<llvm::StringRef> assumed(llvm::StringRef macro) const {
    for (const llvm::StringRef definition : build.macros)
      if (definition.split('=').first == macro)
        return definition.split('=').second;
    return std::nullopt;
  }

  bool isDefined(llvm::StringRef macro) const { return assumed(macro) || definitionOf(macro); }

  std::optional<int64_t> valueOf(llvm::StringRef word) const {
    if (word == architectureMacro)
      return int64_t{10} * build.architecture;
    std::string text = assumed(word).value_or(word).str();
    if (const clang::MacroInfo *macro = definitionOf(word))
      text = macro->getNumTokens() == 1 ? preprocessor.getSpelling(macro->tokens().front()) : "";
    else if (clang::isValidAsciiIdentifier(text))
      return word == "true" ? 1 : 0;
    int64_t value = 0;
    return llvm::StringRef(text).consumeInteger(0, value) ? std::nullopt : std::optional(value);
  }

  const clang::Preprocessor &preprocessor;
  Build &build;
};

} // namespace

bool decide(llvm::StringRef directive, bool wanted, const clang::Preprocessor &preprocessor,
            Build &build) {
  const std::vector<llvm::StringRef> words = wordsOfLine(directive, preprocessor.getLangOpts());
  constexpr size_t longest = 200;
  if (words.size() < 2 || words.size() > longest || words[0] == "else")
    return wanted;
  Solver solver(preprocessor, build);
  if (words[0].ends_with("def"))
    return solver.solveDefined(words[1], wanted != words[0].ends_with("ndef"));
  return solver.solve(Words(words).drop_front(), wanted);
}

bool isFeatureMacro(llvm::StringRef macro) { return macro.starts_with("__CUDA_ARCH_FEAT_"); }

} // namespace cudalint
