#include "fixes/input_check.h"

#include "analysis/trace/events.h"
#include "fixes/check_wrapper.h"
#include "fixes/extension.h"
#include "fixes/source_text.h"
#include "model/variables.h"
#include "policy/wording.h"

#include <llvm/Support/Regex.h>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral plainException = "std::runtime_error";

bool leaves(const Node &branch) {
  return anyNode(branch, [](const Node &node) {
    return node.op == Op::Throw || node.op == Op::Return ||
           (node.op == Op::Call && node.function->isNoReturn);
  });
}

/// What must be true to get past an `If`, under the negations that are the check's own.
const Node *demandOf(const Node &branch, llvm::function_ref<bool(const Node &)> isOwn) {
  const Node *tested = &underConversions(branch[0]);
  bool isNegated = false;
  for (; tested->op == Op::Not && isOwn(*tested); isNegated = !isNegated)
    tested = &underConversions((*tested)[0]);
  return leaves(branch[isNegated ? 1 : 2]) && !leaves(branch[isNegated ? 2 : 1]) ? tested : nullptr;
}

/// Whether a function never comes back unless its first argument is true.
bool demandsFirstArgument(const Function &function) {
  if (!function.hasBody || function.parameters.empty() ||
      function.parameters[0]->type->kind != Type::Kind::Bool ||
      anyNode(function.body, [](const Node &node) { return node.op == Op::Return; }))
    return false;
  return llvm::any_of(function.body.operands, [&](const Node &node) {
    const Node *demand =
        node.op == Op::If ? demandOf(node, [](const Node &) { return true; }) : nullptr;
    return demand && loadedVariable(*demand) == function.parameters[0];
  });
}

/// The condition that a macro's expansion or a call enforces.
const Node *conditionOf(const Node &node) {
  if (node.op == Op::If)
    return demandOf(node, [&](const Node &part) { return part.place == node.place; });
  return node.op == Op::Call && demandsFirstArgument(*node.function) ? &node[0] : nullptr;
}

} // namespace

std::string Precondition::holds() const {
  return text(std::array{"{0} <= {1}", "{0} >= {1}", "{0} % {1} == 0"}[size_t(relation)], value,
              limit);
}

std::string Precondition::fails() const {
  return text(std::array{"{0} > {1}", "{0} < {1}", "{0} % {1} != 0"}[size_t(relation)], value,
              limit);
}

InputChecks::InputChecks(const Analysis &analysis)
    : analysis(analysis), hasClassicTorch(includesClassicTorch(analysis.module())) {
  for (const Function &function : analysis.module().functions)
    if (function.origin == Function::Origin::User && !function.isKernel && !function.runsOnDevice)
      forEachNode(function.body, [&](const Node &node) { learnFrom(function, node); });
}

void InputChecks::learnFrom(const Function &user, const Node &node) {
  static const llvm::Regex standardError(
      "^std::(invalid_argument|(runtime|logic|length|domain|range|overflow)_error|out_of_range)$");
  static const llvm::Regex opening("^([A-Za-z_][A-Za-z_0-9]*)[[:space:](]*\\([[:space:]]*$");
  static const llvm::Regex closing(R"(^[[:space:])]*(,[[:space:]]*"[^"]*"[[:space:]]*)?\)$)");
  asserts |= node.op == Op::Assert;
  if (node.op == Op::Throw && thrownType.empty()) {
    const llvm::StringRef type = llvm::StringRef(node.text).split('\n').first;
    thrownType = standardError.match(type) ? type : plainException;
  }
  const Node *condition = node.place ? conditionOf(node) : nullptr;
  if (!condition || !node.place.contains(condition->place))
    return;
  const Place use = node.place;
  llvm::SmallVector<llvm::StringRef, 2> before;
  llvm::SmallVector<llvm::StringRef, 2> behind;
  if (!opening.match(Place{use.file, use.begin, condition->place.begin}.text(), &before) ||
      !closing.match(Place{use.file, condition->place.end, use.end}.text(), &behind))
    return;
  if (llvm::none_of(examples, [&](const Example &known) {
        return known.name == before[1] && known.use.file == use.file;
      }))
    examples.push_back({&user, use, condition->place, before[1].str(), !behind[1].empty()});
}

std::optional<InputChecks::Idiom> InputChecks::torchIdiom(const Event &site) const {
  const Place before{site.place.file, 0, site.place.begin};
  for (const std::string name : {"TORCH_CHECK", "STD_TORCH_CHECK"})
    if (hasWord(before, name))
      return Idiom{name + R"(({0}, "{2}");)"};
  if (!hasClassicTorch)
    return std::nullopt;
  const bool isDeclared =
      llvm::any_of(std::array{"torch/extension.h", "torch/torch.h", "torch/all.h", "torch/types.h",
                              "torch/library.h", "ATen/ATen.h", "ATen/cuda/CUDAContext.h"},
                   [&](const char *header) { return includes(*site.place.file, header); });
  return Idiom{R"(TORCH_CHECK({0}, "{2}");)", {isDeclared ? "" : "c10/util/Exception.h"}};
}

std::optional<InputChecks::Idiom> InputChecks::ownIdiom(const Event &site, bool isInPython) const {
  for (const bool isInSameFile : {true, false})
    for (const Example &example : examples)
      if ((example.use.file == site.place.file) == isInSameFile)
        if (const std::optional<CheckWrapper> check =
                wrapperAsUsed(analysis, site, *example.user, example.use, example.condition);
            check && (!isInPython || check->mayThrow || check->returns))
          return Idiom{check->name + (example.hasMessage ? R"(({0}, "{2}");)" : "({0});")};
  return std::nullopt;
}

std::optional<InputChecks::Idiom> InputChecks::idiomAt(const Event &site) const {
  const bool isInPython = isInExtension(analysis, site);
  const bool mayThrow = !mustNotThrow(site);
  if (std::optional<Idiom> idiom = isInPython && mayThrow ? torchIdiom(site) : std::nullopt)
    return idiom;
  if (std::optional<Idiom> idiom = ownIdiom(site, isInPython))
    return idiom;
  if (isRuntimeStatus(site.stack->callee->returnType))
    return Idiom{"if ({1}) return cudaErrorInvalidValue;"};
  const auto throwing = [](llvm::StringRef type) {
    return Idiom{"if ({1}) throw " + type.str() + R"(("{2}");)", {"stdexcept"}};
  };
  const bool isCalledFromC =
      anyActivation(site, [](const CallSite &call) { return call.callee->hasCLinkage; });
  if (!thrownType.empty() && mayThrow && !isCalledFromC)
    return throwing(thrownType);
  if (asserts && !isInPython)
    return Idiom{"assert({0});", {includes(*site.place.file, "cassert") ? "" : "assert.h"}};
  if (mayAbort(analysis, site))
    return Idiom{R"(if ({1}) { fprintf(stderr, "{2}\n"); abort(); })", {"stdio.h", "stdlib.h"}};
  return mayThrow ? std::optional(throwing(plainException)) : std::nullopt;
}

std::optional<Edits> InputChecks::insert(const Event &site, const Statement &statement,
                                         llvm::ArrayRef<Precondition> conditions) const {
  const std::optional<Idiom> idiom = idiomAt(site);
  if (!idiom)
    return std::nullopt;
  Edits edits;
  for (const Precondition &each : conditions)
    edits.push_back(
        insertBefore(statement, text(idiom->pattern, each.holds(), each.fails(), each.complaint)));
  if (statement.isBare)
    llvm::append_range(edits, enclose(statement));
  for (const std::string &header : idiom->headers)
    addInclude(statement.place, header, edits);
  return edits;
}

} // namespace cudalint
