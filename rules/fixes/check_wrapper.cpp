#include "rules/fixes/check_wrapper.h"

#include "analysis/trace/events.h"
#include "model/tokens.h"
#include "model/walk.h"
#include "rules/fixes/source_text.h"
#include "rules/fixes/statements.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

bool isInName(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

bool isRuntimeStatus(const Type *type) {
  return !type || type->name.ends_with("cudaError") || type->name.ends_with("cudaError_t");
}

/// `NAME(call)`, if that is how a call is written.
Place wrappingOf(Place call) {
  const llvm::StringRef text = call.file->text;
  llvm::StringRef before = textBefore(call).rtrim();
  llvm::StringRef after = text.substr(call.end).ltrim();
  if (!before.consume_back("(") || !after.consume_front(")"))
    return {};
  for (before = before.rtrim(); !before.empty() && isInName(before.back());)
    before = before.drop_back();
  return {call.file, static_cast<uint32_t>(before.size()),
          static_cast<uint32_t>(text.size() - after.size())};
}

llvm::StringRef nameAt(Place place) { return place.text().take_while(isInName); }

/// What follows the parameters of a macro's definition.
Place bodyOf(Place definition) {
  return {definition.file,
          static_cast<uint32_t>(definition.begin + definition.text().find(')') + 1),
          definition.end};
}

/// A macro that declares a variable outside any braces can be used only once in a block.
bool isOneStatement(Place definition) {
  Tokens tokens(bodyOf(definition).text());
  const llvm::StringRef first = tokens.nextSkippingComments().text;
  return first == "do" || first == "{" || first == "(" || tokens.nextSkippingComments().text == "(";
}

/// Prefers a wrapper that is in use, nearest first, to one that is only defined.
class WrapperSearch {
public:
  WrapperSearch(const Analysis &analysis, const Event &site) : analysis(analysis), site(site) {}

  std::optional<CheckWrapper> find(const Type *status) {
    for (const bool isInSameFile : {true, false})
      for (const Trace &trace : analysis.traces())
        for (const Status &use : trace.statuses)
          if (const Type *type = use.function->returnType;
              use.isRead && use.place && (use.place.file == site.place.file) == isInSameFile &&
              (isRuntimeStatus(status) ? isRuntimeStatus(type) : type->name == status->name))
            if (std::optional<CheckWrapper> wrapper = fromUse(use); wrapper && fits(*wrapper))
              return wrapper;
    if (!isRuntimeStatus(status))
      return std::nullopt;
    for (const Place definition : analysis.module().checkMacros)
      if (std::optional<CheckWrapper> wrapper = fromDefinition(definition);
          wrapper && fits(*wrapper))
        return wrapper;
    const std::optional<CheckWrapper> wrapper = fromTorch();
    return wrapper && fits(*wrapper) ? wrapper : std::nullopt;
  }

private:
  /// Whether the function at the site may throw or return as the wrapper does.
  bool fits(const CheckWrapper &wrapper) const {
    const auto mustNotThrow = [](const CallSite &call) {
      return call.callee->isDestructor ||
             call.callee->extent.text().split('{').first.contains("noexcept");
    };
    if (wrapper.mayThrow && anyActivation(site, mustNotThrow))
      return false;
    const Function &function = *site.stack->callee;
    return !wrapper.returns || (wrapper.returns == function.returnType && !function.isLambda);
  }

  /// Whether a name that is defined or used at `known` is defined at the site.
  bool isVisible(Place known, bool isDefinition) const {
    const llvm::StringRef name = nameAt(known);
    const bool isUsedBefore = textBefore(site.place).contains((name + "(").str());
    const llvm::StringRef rest = llvm::StringRef(site.place.file->text).substr(site.place.begin);
    if (known.file == site.place.file) {
      const llvm::StringRef between = rest.take_front(known.begin - site.place.begin);
      return known.begin < site.place.begin || isUsedBefore ||
             (!isDefinition && !between.contains(name) && !between.contains("#include"));
    }
    const std::deque<SourceFile> &files = analysis.module().files;
    const bool isIncluded = llvm::any_of(
        llvm::drop_begin(files), [&](const SourceFile &file) { return &file == known.file; });
    return isUsedBefore ||
           (isIncluded && site.place.file == &files.front() && !rest.contains("#include"));
  }

  bool mayThrow(const Node &node) const {
    const auto throws = [](const Node &inner) { return inner.op == Op::Throw; };
    const auto functionThrows = [&](const Function *function) {
      return function->hasBody ? anyNode(function->body, throws)
                               : function->origin != Function::Origin::System;
    };
    return throws(node) ||
           (node.op == Op::Call &&
            llvm::any_of(analysis.program.reachableFrom(node.function), functionThrows));
  }

  /// Whether a part of a wrapper needs what only the function around its use has.
  static bool isTied(const Node &node, Place use) {
    if (node.op == Op::Call && node.function->name == nameAt(use))
      return node.function->isMethod || node.function->isNoReturn ||
             (node.function->qualifiedName != node.function->name &&
              !node.function->qualifiedName.starts_with("(anonymous"));
    if (node.op == Op::VariableAddress)
      return node.variable->storage == Variable::Storage::Local && !node.variable->isTemporary &&
             !use.contains(node.variable->place);
    return node.op == Op::If &&
           anyNode(node, [](const Node &inner) { return inner.op == Op::Jump; });
  }

  std::optional<CheckWrapper> fromUse(const Status &status) {
    const Place use = wrappingOf(status.place);
    const llvm::StringRef name = nameAt(use);
    const Function &user = *status.stack->callee;
    if (llvm::is_contained({"", "assert", "if", "while", "return", "throw"}, name) ||
        !tried.insert(name).second || !isVisible(use, /*isDefinition=*/false) ||
        !statementOf(user, use))
      return std::nullopt;
    CheckWrapper wrapper{name.str()};
    bool isUsable = llvm::all_of(analysis.module().checkMacros, [&](Place definition) {
      return nameAt(definition) != name || isOneStatement(definition);
    });
    forEachNode(user.body, [&](const Node &node) {
      if (!use.contains(node.place) || status.place.contains(node.place))
        return;
      isUsable &= !isTied(node, use) && node.op != Op::Assert;
      wrapper.mayThrow |= mayThrow(node);
      if (node.op == Op::Return)
        wrapper.returns = user.returnType;
    });
    return isUsable ? std::optional(wrapper) : std::nullopt;
  }

  /// With no use to show what it does, only the plainest kind of macro will do.
  std::optional<CheckWrapper> fromDefinition(Place definition) {
    const Place body = bodyOf(definition);
    const auto has = [&](llvm::StringRef word) { return hasWord(body, word); };
    const bool keepsStatus = has("auto") || has("cudaError_t") || has("cudaError");
    const bool stops = has("exit") || has("abort") || has("throw");
    if (tried.contains(nameAt(definition)) || !isOneStatement(definition) || !keepsStatus ||
        !stops || has("return") || has("goto") || has("cudaGetLastError") ||
        has("cudaPeekAtLastError") || has("cudaDeviceSynchronize") ||
        !isVisible(definition, /*isDefinition=*/true))
      return std::nullopt;
    return CheckWrapper{nameAt(definition).str(), has("throw")};
  }

  std::optional<CheckWrapper> fromTorch() const {
    const auto includes = [&](const char *start) {
      return textBefore(site.place).contains(std::string("#include <") + start);
    };
    if (includes("ATen/cuda/CUDAContext.h") || includes("ATen/cuda/Exceptions.h"))
      return CheckWrapper{.name = torchCheck.str(), .mayThrow = true};
    if (includes("torch/") || includes("ATen/") || includes("c10/"))
      return CheckWrapper{
          .name = torchCheck.str(), .mayThrow = true, .header = "c10/cuda/CUDAException.h"};
    return std::nullopt;
  }

  const Analysis &analysis;
  const Event &site;
  llvm::StringSet<> tried;
};

} // namespace

std::optional<CheckWrapper> findCheckWrapper(const Analysis &analysis, const Event &site,
                                             const Type *status) {
  return WrapperSearch(analysis, site).find(status);
}

} // namespace cudalint
