#include "project/scan/outline.h"

#include "model/file_kind.h"
#include "model/tokens.h"
#include "project/files/paths.h"
#include "report/suppression.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Regex.h>
#include <llvm/Support/xxhash.h>

#include <array>
#include <optional>

namespace cudalint {
namespace {

namespace paths = llvm::sys::path;

bool hasApiPrefix(llvm::StringRef name, llvm::StringRef prefix) {
  return name.consume_front(prefix) && !name.empty() && llvm::isUpper(name.front());
}

bool isCudaFunction(llvm::StringRef name) {
  static constexpr std::array prefixes{"cuda",   "cu",       "cublas",   "cudnn", "cufft",
                                       "curand", "cusparse", "cusolver", "nccl"};
  return llvm::any_of(prefixes, [&](const char *prefix) { return hasApiPrefix(name, prefix); });
}

bool mayNameFunction(llvm::StringRef name) {
  return llvm::StringSwitch<bool>(name)
      .Cases({"alignas", "decltype", "noexcept", "requires", "sizeof", "throw", "void"}, false)
      .Default(!name.starts_with("__") || !(name.ends_with("__") || name == "__declspec"));
}

/// The declaration being read outside any function's body.
struct Declaration {
  std::optional<NameId> function;
  unsigned parentheses = 0;
  bool isStatic = false;
  bool opensNamespace = false;
  bool opensClass = false;
  bool inInitializer = false;
  bool isMacroCall = false; ///< As `REGISTER(name, function);` is.
};

struct Nesting {
  unsigned bodies = 0; ///< Open braces of function bodies and initializers.
  unsigned classes = 0;
  Declaration declaration;
};

bool isCudaSwitch(llvm::StringRef macro) {
  // The last is TensorFlow's, which its custom operators test.
  static const llvm::Regex named("^_?([A-Z0-9]+_)?((WITH|USE|USING|HAVE|HAS|ENABLE|BUILD|BUILDING)_"
                                 "CUDA|CUDA_(ENABLED|SUPPORT)|GOOGLE_CUDA)$");
  return macro.contains("CUDA") && named.match(macro) && !macro.starts_with("NO") &&
         !macro.starts_with("DONT_");
}

class OutlineReader {
public:
  explicit OutlineReader(llvm::StringRef text) : text(text), tokens(text) { advance(); }

  Outline read() {
    while (token) {
      if (token.startsLine && token.text == "#") {
        readDirective();
        continue;
      }
      if (!isDisabled())
        readCode();
      advance();
    }
    for (NameSet *names : {&outline.defined, &outline.exported, &outline.declared, &outline.used,
                           &outline.macros, &outline.kernelMacros, &outline.qualifiers}) {
      llvm::sort(names->sorted);
      names->sorted.erase(llvm::unique(names->sorted), names->sorted.end());
    }
    outline.mayHaveSuppressions = text.contains(suppressionKeyword);
    return std::move(outline);
  }

private:
  struct Condition {
    Nesting before; ///< Each arm starts from here, since each may open the same brace.
    bool isDisabled = false;
    bool isIncludeGuard = false;
    llvm::StringRef macro; ///< The one that must be defined, if that is all.
  };

  void advance() {
    previous = token;
    token = tokens.nextSkippingComments();
  }

  bool isDisabled() const { return !conditions.empty() && conditions.back().isDisabled; }
  bool isConditional() const { return !conditions.empty() && !conditions.back().isIncludeGuard; }

  void readDirective() {
    advance();
    if (token.startsLine)
      return;
    const llvm::StringRef directive = token.text;
    advance();
    if (directive.starts_with("if")) {
      conditions.push_back({nesting, isDisabled() || (directive == "if" && token.text == "0"),
                            isFirstDirective && directive == "ifndef" && definesItNext(),
                            requiredMacro(directive)});
      if (const llvm::StringRef macro = conditions.back().macro;
          isCudaSwitch(macro) && !llvm::is_contained(outline.cudaSwitches, macro))
        outline.cudaSwitches.push_back(macro.str());
    } else if (directive.starts_with("el") && !conditions.empty()) {
      nesting = conditions.back().before;
      conditions.pop_back();
      conditions.push_back({nesting, isDisabled()});
    } else if (directive == "endif" && !conditions.empty()) {
      conditions.pop_back();
    } else if (directive == "include" && !isDisabled()) {
      readInclude();
    } else if (directive == "define" && !isDisabled() && !token.startsLine) {
      readMacro();
    }
    isFirstDirective &= directive == "pragma";
    while (!token.startsLine)
      advance();
  }

  bool definesItNext() const {
    Tokens ahead = tokens;
    return ahead.nextSkippingComments().text == "#" && ahead.next().text == "define" &&
           ahead.next().text == token.text;
  }

  llvm::StringRef requiredMacro(llvm::StringRef directive) const {
    if (directive == "ifdef")
      return token.text;
    if (directive != "if")
      return "";
    // The tests that `-DX` passes: `X`, `X == 1`, `X != 0`, `X > 0`, and `defined(X) && X`.
    llvm::StringRef macro;
    std::string rest;
    Tokens ahead = tokens;
    for (Token word = token; !word.startsLine; word = ahead.nextSkippingComments()) {
      if (llvm::is_contained({"(", ")", "&", "defined"}, word.text) || word.text == macro)
        continue;
      if (macro.empty() && word.isName())
        macro = word.text;
      else
        rest += word.text;
    }
    return llvm::is_contained({"", "==1", "!=0", ">0", ">=1"}, rest) ? macro : "";
  }

  llvm::StringRef outermostMacro() const {
    for (const Condition &condition : conditions)
      if (!condition.isIncludeGuard)
        return condition.macro;
    return "";
  }

  void readInclude() {
    if (token.startsLine || !(token.text.starts_with("\"") || token.text == "<"))
      return;
    const llvm::StringRef rest = text.drop_front(token.text.begin() + 1 - text.begin());
    const llvm::StringRef spelled = rest.take_front(rest.find_first_of("\">\n"));
    outline.includes.push_back({paths::convert_to_slash(spelled, paths::Style::windows),
                                token.text == "<", isConditional(), outermostMacro().str()});
    outline.isHip |= spelled.starts_with("hip/") && !isConditional();
    if (spelled.starts_with("thrust/") || spelled.starts_with("cub/"))
      markCuda();
  }

  void readMacro() {
    const NameId name = nameId(token.text);
    outline.macros.sorted.push_back(name);
    advance();
    // It may be meant for an `#include`, here or in another file.
    if (const llvm::StringRef text = token.text.trim('"');
        !token.startsLine && token.text.starts_with('"') && isHeader(kindOf(text)))
      outline.includes.push_back(
          {.spelled = paths::convert_to_slash(text, paths::Style::windows), .isConditional = true});
    for (bool isFirst = true; !token.startsLine; isFirst = false, advance()) {
      if (!isFirst || token.text != "(")
        noticeCuda();
      if (token.text == "__global__")
        outline.kernelMacros.sorted.push_back(name);
      noticeUse();
    }
  }

  void noticeUse() {
    if (token.isName())
      outline.used.sorted.push_back(nameId(token.text));
  }

  void noticeCuda() {
    const bool isKernelOrLaunch = token.text == "<<<" || token.text == "__global__";
    outline.kernelsAndLaunches += isKernelOrLaunch;
    // The macro that makes a function a kernel may be in a library that is not here.
    const bool isInKernel =
        token.text == "." && (previous.text == "threadIdx" || previous.text == "blockIdx");
    if (isKernelOrLaunch || isInKernel || (token.text == "(" && isCudaFunction(previous.text)))
      markCuda();
  }

  void markCuda() {
    outline.usesCuda = true;
    outline.alwaysUsesCuda |= !isConditional();
  }

  void readCode() {
    noticeCuda();
    if (token.text == "__device__")
      markCuda();
    if (token.text == "(" && hasApiPrefix(previous.text, "hip") && !isConditional()) {
      outline.isHip = true;
      markCuda();
    }
    if (nesting.bodies == 0 && token.isName()) {
      readDeclarationName();
    } else if (nesting.bodies == 0) {
      readDeclarationPunctuation();
    } else if (token.text == "{") {
      ++nesting.bodies;
    } else if (token.text == "}") {
      --nesting.bodies;
    } else {
      noticeUse();
    }
  }

  void readDeclarationName() {
    Declaration &declaration = nesting.declaration;
    if (declaration.inInitializer || (declaration.isMacroCall && declaration.parentheses > 0))
      noticeUse();
    if (declaration.parentheses > 0)
      return;
    if (token.text.starts_with('_') || llvm::none_of(token.text, llvm::isLower))
      outline.qualifiers.sorted.push_back(nameId(token.text));
    declaration.isStatic |= token.text == "static";
    const bool isNamespace = token.text == "namespace" || token.text == "extern";
    if (isNamespace || token.text == "struct" || token.text == "class" || token.text == "union") {
      declaration.function.reset(); // It was a macro before this declaration.
      declaration.opensNamespace = isNamespace;
      declaration.opensClass = !isNamespace;
    }
  }

  void readDeclarationPunctuation() {
    Declaration &declaration = nesting.declaration;
    const bool isOutermost = declaration.parentheses == 0;
    if (token.text == "(") {
      if (isOutermost && !declaration.inInitializer && previous.isName() &&
          mayNameFunction(previous.text)) {
        declaration.function = nameId(previous.text);
        declaration.isMacroCall = llvm::none_of(previous.text, llvm::isLower);
      }
      ++declaration.parentheses;
    } else if (token.text == ")" && !isOutermost) {
      --declaration.parentheses;
    } else if (isOutermost && (token.text == "=" || (token.text == ":" && previous.text == ")"))) {
      declaration.inInitializer = true;
    } else if (token.text == ">" && !declaration.function) {
      declaration.inInitializer = false; // It was a template parameter's default.
    } else if (token.text == "{") {
      openBrace();
    } else if (token.text == "}") {
      nesting.classes -= nesting.classes > 0;
      declaration = {};
    } else if (token.text == ";") {
      if (declaration.function)
        outline.declared.sorted.push_back(*declaration.function);
      declaration = {};
    }
  }

  void openBrace() {
    const Declaration declaration = nesting.declaration;
    if (declaration.parentheses > 0) {
      ++nesting.bodies;
      return;
    }
    nesting.declaration = {};
    if (declaration.function) {
      outline.defined.sorted.push_back(*declaration.function);
      if (!declaration.isStatic && nesting.classes == 0)
        outline.exported.sorted.push_back(*declaration.function);
    }
    if (declaration.function || declaration.inInitializer ||
        !(declaration.opensClass || declaration.opensNamespace))
      ++nesting.bodies;
    else if (declaration.opensClass)
      ++nesting.classes;
  }

  llvm::StringRef text;
  Tokens tokens;
  Token token;
  Token previous;
  Nesting nesting;
  std::vector<Condition> conditions;
  bool isFirstDirective = true;
  Outline outline;
};

} // namespace

NameId nameId(llvm::StringRef name) { return static_cast<NameId>(llvm::xxh3_64bits(name)); }

Outline outlineOf(llvm::StringRef text) { return OutlineReader(text).read(); }

} // namespace cudalint
