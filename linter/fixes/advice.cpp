#include "fixes/advice.h"

#include "fixes/bounds.h"
#include "fixes/check_wrapper.h"
#include "fixes/extension.h"
#include "fixes/source_text.h"
#include "policy/wording.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

std::string withoutBlanks(llvm::StringRef code) {
  std::string dense = code.str();
  std::erase_if(dense, llvm::isSpace);
  return dense;
}

} // namespace

std::string guardAdvice(Terms &terms, const Launch &launch, const Step &step) {
  constexpr llvm::StringLiteral harm =
      "it touches other memory silently or fails later with error 700";
  std::vector<std::string> tests;
  for (const auto &[axis, bound] : findBounds(terms, launch))
    if (needsGuard(step, axis) && !isTestedAt(step, bound))
      tests.push_back(bound.index->name + " < " + bound.size->name);
  const llvm::StringRef restOfLine = step.place ? lineAfter(step.place) : "";
  if (!tests.empty() && llvm::all_of(tests, [&](const std::string &test) {
        return withoutBlanks(restOfLine).find(withoutBlanks(test)) != std::string::npos;
      }))
    return text("test '{0}' before the access, not after it; unguarded, {1}",
                llvm::join(tests, " && "), harm);
  if (!tests.empty())
    return text("guard the access with 'if ({0})'; unguarded, {1}", llvm::join(tests, " && "),
                harm);
  if (const std::vector<const Node *> guards = guardsAround(step); !guards.empty())
    return text("'{0}' is not enough: keep the index within {1}; beyond it, {2}",
                guards.front()->place, nameOf(*step.object), harm);
  return text("compare the index with the size of {0} first; unguarded, {1}", nameOf(*step.object),
              harm);
}

std::string checkAdvice(const Analysis &analysis, const Event &site, llvm::StringRef call) {
  const std::optional<CheckWrapper> wrapper = findCheckWrapper(analysis, site, nullptr);
  return wrapper ? text("add '{0}({1})'", wrapper->name, call) : text("check '{0}'", call);
}

std::string statusAdvice(const Analysis &analysis, const Event &site, const Status &status) {
  const std::optional<CheckWrapper> wrapper =
      site.place ? findCheckWrapper(analysis, site, status.function->returnType) : std::nullopt;
  return wrapper ? text("pass the status to '{0}'", wrapper->name) : "";
}

std::string launchCheckAdvice(const Analysis &analysis, const Launch &launch) {
  const std::optional<LaunchCheck> check = findLaunchCheck(analysis, launch);
  return check ? text("add '{0}'", check->call) : "check 'cudaGetLastError()'";
}

llvm::StringRef wideTypeAt(const Module &module, const Event &event) {
  const auto names = [](Place within, llvm::StringRef word) {
    return within && within.text().contains(word) && hasWord(within, word);
  };
  const auto knowsFixedWidth = [&](const SourceFile &file) {
    const Place whole{&file, 0, static_cast<uint32_t>(file.text.size())};
    return names(whole, "int64_t") || names(whole, "uint64_t") || includes(file, "stdint.h") ||
           includes(file, "cstdint");
  };
  const Place function = event.stack->callee->extent;
  if (function && function.text().contains("long long") && !names(function, "int64_t"))
    return "long long";
  return usesTorch(module) || llvm::any_of(module.files, knowsFixedWidth) ? "int64_t" : "long long";
}

} // namespace cudalint
