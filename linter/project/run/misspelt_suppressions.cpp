#include "project/run/misspelt_suppressions.h"

#include "model/words.h"
#include "project/settings/settings.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

/// clang-tidy's checks start with their module, and cpplint's have a slash.
bool isForOtherTool(llvm::StringRef name) {
  static constexpr llvm::StringLiteral modules =
      "abseil altera android boost bugprone cert clang concurrency cppcoreguidelines custom darwin "
      "facebook fuchsia google hicpp linuxkernel llvm llvmlibc misc modernize mpi objc openmp "
      "performance portability readability zircon build runtime whitespace";
  return (name.contains('/') && !name.starts_with("cudalint")) || name.starts_with('*') ||
         name.starts_with('-') || isListed(modules, name.take_while(llvm::isAlnum));
}

bool namesRule(const std::string &pattern) {
  return llvm::any_of(allRules(), [&](const Rule *rule) { return matchesRule(pattern, rule->id); });
}

} // namespace

std::vector<Note> misspeltSuppressions(const std::string &path, Sources &sources) {
  std::vector<Note> warnings;
  for (const Suppression &comment : sources.suppressions(path))
    for (const std::string &name : comment.rules)
      if (!name.empty() && !isForOtherTool(name) && !namesRule(name))
        warnings.push_back({{path, comment.markLine},
                            "the comment names an " + llvm::toString(ruleNamed(name).takeError())});
  return warnings;
}

} // namespace cudalint
