#include "fixes/check_wrapper.h"

#include "analysis/machine/unseen_code.h"
#include "fixes/extension.h"
#include "fixes/source_text.h"
#include "fixes/statements.h"
#include "model/tokens.h"
#include "model/walk.h"
#include "model/words.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Regex.h>

#include <set>

namespace cudalint {
namespace {

constexpr llvm::StringLiteral torchCheck = "C10_CUDA_CHECK";
/// What the stand-ins for PyTorch's checks call where the real ones throw.
constexpr llvm::StringLiteral standInFailure = "__cudalint_fail";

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

/// Whether `node` declares a variable of the macro at `use` in the block around that.
bool declaresAt(const Node &node, Place use) {
  if (node.op == Op::Sequence)
    return llvm::any_of(node.operands, [&](const Node &part) { return declaresAt(part, use); });
  return node.op == Op::Declare && use.contains(node.variable->place);
}

/// Whether a function's body leaves no trace unless a status is bad.
bool isOnlyACheck(const Node &node) {
  if (node.op == Op::If)
    return isOnlyACheck(node[0]) &&
           anyNode(node[0], [](const Node &part) { return part.type && part.type->isStatus; });
  if (node.op == Op::Launch || (node.op == Op::Call && !node.type->isStatus) ||
      (isAssignment(node) &&
       (!node[0].variable || node[0].variable->storage != Variable::Storage::Local)))
    return false;
  return llvm::all_of(node.operands, isOnlyACheck);
}

/// For each file, the first status of each type that is handed to each name.
struct WrappedStatuses {
  explicit WrappedStatuses(const Analysis &analysis) {
    std::set<std::tuple<llvm::StringRef, const SourceFile *, const Type *>> seen;
    for (const Trace &trace : analysis.traces())
      for (const Status &use : trace.statuses)
        if (use.isRead && use.place &&
            seen.emplace(nameAt(wrappingOf(use.place)), use.place.file, use.function->returnType)
                .second)
          uses.push_back(&use);
  }

  std::vector<const Status *> uses;
};

/// Prefers a wrapper that is in use, nearest first, to one that is only defined.
class WrapperSearch {
public:
  WrapperSearch(const Analysis &analysis, const Event &site) : analysis(analysis), site(site) {}

  std::optional<CheckWrapper> find(const Type *status) {
    for (const bool isInSameFile : {true, false})
      for (const Status *use : analysis.program.derived<WrappedStatuses>(analysis).uses)
        if (const Type *type = use->function->returnType;
            (use->place.file == site.place.file) == isInSameFile &&
            (isRuntimeStatus(status) ? isRuntimeStatus(type) : type->name == status->name))
          if (std::optional<CheckWrapper> wrapper = fromUse(*use); wrapper && fits(*wrapper))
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

  /// One that takes no status, and at most a label.
  std::optional<LaunchCheck> findLaunchCheck(llvm::StringRef label) {
    std::set<std::pair<Place, Place>> seen; // A loop or a helper makes the same call many times.
    for (const Trace &trace : analysis.traces())
      for (const Status &status : trace.statuses)
        if (status.isLastError() && status.isRead &&
            seen.emplace(status.place, status.stack->place).second)
          if (std::optional<LaunchCheck> check = fromLastError(trace, status, label))
            return check;
    return std::nullopt;
  }

  std::optional<CheckWrapper> asUsed(const Function &user, Place use, Place wrapped) {
    const std::optional<CheckWrapper> wrapper = fromStatement(user, use, wrapped);
    return wrapper && fits(*wrapper) ? wrapper : std::nullopt;
  }

private:
  /// Whether the function at the site may throw or return as the wrapper does.
  bool fits(const CheckWrapper &wrapper) const {
    if (wrapper.mayThrow && mustNotThrow(site))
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
      return function->hasBody
                 ? anyNode(function->body, throws)
                 : function->origin != Function::Origin::System || function->name == standInFailure;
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
    return fromStatement(*status.stack->callee, wrappingOf(status.place), status.place);
  }

  /// `use` is the wrapper with its arguments, of which `wrapped` is not the wrapper's own code.
  std::optional<CheckWrapper> fromStatement(const Function &user, Place use, Place wrapped) {
    const llvm::StringRef name = nameAt(use);
    if (llvm::is_contained({"", "assert", "if", "while", "return", "throw"}, name) ||
        !tried.insert(name).second || !isVisible(use, /*isDefinition=*/false) ||
        !analysis.program.derived<Statements>(user).of(use))
      return std::nullopt;
    CheckWrapper wrapper{name.str()};
    bool isUsable = llvm::all_of(analysis.module().checkMacros, [&](Place definition) {
      return nameAt(definition) != name || isOneStatement(definition);
    });
    forEachNode(user.body, [&](const Node &node) {
      if (!use.contains(node.place) || wrapped.contains(node.place))
        return;
      isUsable &= !isTied(node, use) && node.op != Op::Assert;
      wrapper.mayThrow |= mayThrow(node);
      if (node.op == Op::Return)
        wrapper.returns = user.returnType;
    });
    return isUsable ? std::optional(wrapper) : std::nullopt;
  }

  /// Whether all that the code at `use` does with CUDA is to ask how earlier work went.
  bool onlyChecks(const Function &user, Place use) const {
    const auto doesMore = [](const Function *function) {
      return function->isKernel ||
             (function->returnType->isStatus && !function->hasBody &&
              !function->name.ends_with("LastError") && !function->name.ends_with("Synchronize"));
    };
    return !anyNode(user.body, [&](const Node &node) {
      const bool declaresInBlock =
          node.op == Op::Scope && !use.contains(node.place) &&
          llvm::any_of(node.operands, [&](const Node &part) { return declaresAt(part, use); });
      return declaresInBlock ||
             (node.function && use.contains(node.place) &&
              llvm::any_of(analysis.program.reachableFrom(node.function), doesMore));
    });
  }

  std::optional<LaunchCheck> fromLastError(const Trace &trace, const Status &status,
                                           llvm::StringRef label) {
    static const llvm::Regex plain(R"(^[A-Za-z_0-9]+( *\( *("[^"]*"|__FILE__, *__LINE__)? *\))?$)");
    // A macro's code stands where the macro is used, and a function's in the function.
    const bool isInFunction = nameAt(status.place) == status.function->name;
    const Place use = isInFunction ? status.stack->place : status.place;
    const CallSite *user = isInFunction ? status.stack->caller : status.stack;
    llvm::SmallVector<llvm::StringRef, 3> parts;
    if (!use || !user || !plain.match(use.text(), &parts))
      return std::nullopt;
    const std::optional<CheckWrapper> wrapper = asUsed(*user->callee, use, {});
    if (!wrapper || !onlyChecks(*user->callee, use) ||
        (isInFunction && !isOnlyACheck(status.stack->callee->body)))
      return std::nullopt;
    const bool waits = llvm::any_of(trace.statuses, [&](const Status &other) {
      return other.waits && (other.place == use || other.stack->place == use);
    });
    return LaunchCheck{.call = parts[2].starts_with("\"")
                                   ? wrapper->name + "(\"" + label.str() + "\")"
                                   : use.text().str(),
                       .waits = waits};
  }

  /// With no use to show what it does, only the plainest kind of macro will do.
  std::optional<CheckWrapper> fromDefinition(Place definition) {
    const Place body = bodyOf(definition);
    const auto has = [&](llvm::StringRef word) { return hasWord(body, word); };
    const bool keepsStatus = has("auto") || has("cudaError_t") || has("cudaError");
    const bool isPlain = has("exit") || has("abort") || has("printf") || has("fprintf");
    if (tried.contains(nameAt(definition)) || !isOneStatement(definition) || has("return") ||
        has("goto") || has("cudaGetLastError") || has("cudaPeekAtLastError") ||
        has("cudaDeviceSynchronize") || !isVisible(definition, /*isDefinition=*/true))
      return std::nullopt;
    if (has("cudaSuccess") || has("cudaGetErrorString"))
      return keepsStatus && has("if")
                 ? std::optional(CheckWrapper{nameAt(definition).str(), has("throw") || !isPlain})
                 : std::nullopt;
    const std::deque<Function> &functions = analysis.module().functions;
    const auto callee = llvm::find_if(functions, [&](const Function &function) {
      return !function.parameters.empty() && function.parameters[0]->type->isStatus &&
             isRuntimeStatus(function.parameters[0]->type) && body.text().contains(function.name) &&
             has(function.name);
    });
    // A function that is defined elsewhere, or a template that nothing uses, may throw.
    if (callee == functions.end() || !callee->hasBody)
      return isNamedLikeCheck(nameAt(definition))
                 ? std::optional(CheckWrapper{nameAt(definition).str(), /*mayThrow=*/true})
                 : std::nullopt;
    if (!isOnlyACheck(callee->body) || callee->returnType->kind != Type::Kind::Void)
      return std::nullopt;
    return CheckWrapper{nameAt(definition).str(),
                        anyNode(callee->body, [&](const Node &node) { return mayThrow(node); })};
  }

  std::optional<CheckWrapper> fromTorch() const {
    if (!includesClassicTorch(analysis.module()))
      return std::nullopt;
    const bool isDeclared = includes(*site.place.file, "ATen/cuda/CUDAContext.h") ||
                            includes(*site.place.file, "ATen/cuda/Exceptions.h");
    const bool mayThrow = !mustNotThrow(site);
    return CheckWrapper{.name = torchCheck.str() + (mayThrow ? "" : "_WARN"),
                        .mayThrow = mayThrow,
                        .header = isDeclared ? "" : "c10/cuda/CUDAException.h"};
  }

  const Analysis &analysis;
  const Event &site;
  llvm::StringSet<> tried;
};

} // namespace

bool isRuntimeStatus(const Type *type) {
  return !type || type->name.ends_with("cudaError") || type->name.ends_with("cudaError_t");
}

std::optional<CheckWrapper> findCheckWrapper(const Analysis &analysis, const Event &site,
                                             const Type *status) {
  return WrapperSearch(analysis, site).find(status);
}

std::optional<CheckWrapper> wrapperAsUsed(const Analysis &analysis, const Event &site,
                                          const Function &user, Place use, Place wrapped) {
  return WrapperSearch(analysis, site).asUsed(user, use, wrapped);
}

std::optional<LaunchCheck> findLaunchCheck(const Analysis &analysis, const Launch &launch) {
  const llvm::StringRef label = launch.kernel ? llvm::StringRef(launch.kernel->name) : "launch";
  std::optional<LaunchCheck> own = WrapperSearch(analysis, launch).findLaunchCheck(label);
  if (own && !own->waits)
    return own;
  const std::optional<CheckWrapper> wrapper = findCheckWrapper(analysis, launch, nullptr);
  if (!wrapper)
    return own;
  if (wrapper->name == torchCheck)
    return LaunchCheck{"C10_CUDA_KERNEL_LAUNCH_CHECK()", wrapper->header};
  return LaunchCheck{wrapper->name + "(cudaGetLastError())", wrapper->header};
}

} // namespace cudalint
