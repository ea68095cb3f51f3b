#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/StringRef.h>

namespace cudalint {

class Checks;

/// A rule and its page. `cudalint explain` and the docs are made from this text, which is Markdown.
struct Rule {
  llvm::StringRef id;
  bool optIn = false;      ///< It is off unless the settings, `--select` or `--strict` ask for it.
  llvm::StringRef summary; ///< One sentence.
  llvm::StringRef why;     ///< What goes wrong, and when it is an error or a warning.
  llvm::StringRef bad;     ///< A short source file that the rule reports.
  llvm::StringRef good;    ///< The same, cured.
  llvm::StringRef fix;     ///< What to do about a finding.
  llvm::StringRef quiet;   ///< A list of correct idioms that are not reported.
  void (*check)(Checks &) = nullptr;
};

/// Sorted by id.
llvm::ArrayRef<const Rule *> allRules();
const Rule *findRule(llvm::StringRef id);

} // namespace cudalint
