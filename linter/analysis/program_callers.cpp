// What `Program` knows of a function's callers, which may be in any file of the project.
#include "analysis/machine/unseen_code.h"
#include "analysis/program.h"
#include "analysis/terms/range.h"
#include "model/variables.h"
#include "model/words.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Support/Path.h>

namespace cudalint {
namespace {

/// Goes by the part of `path` that it does not share with `subject`.
bool isTestOf(llvm::StringRef path, llvm::StringRef subject) {
  const size_t shared = std::ranges::mismatch(path, subject).in1 - path.begin();
  return isUnshipped(path.substr(path.rfind('/', shared)));
}

/// Many files say `run`, and few `finalize::run`.
llvm::StringRef scopedName(const Function &function) {
  const llvm::StringRef qualified = function.qualifiedName;
  return qualified.ends_with("::" + function.name) ? qualified : llvm::StringRef(function.name);
}

} // namespace

/// The functions that name `function`, in `home` and in the files that can see it.
std::vector<std::pair<const Module *, const Function *>>
Program::callersOf(const Function *function, const Module &home, Reach reach) {
  std::vector<const Module *> modules{&home};
  if ((reach == Reach::AnyFile || &home == &unit) &&
      (function->isExported || function->place.file != &home.files.front()))
    llvm::append_range(modules, reach == Reach::AnyFile
                                    ? others.mentioning(scopedName(*function))
                                    : others.programsMentioning(scopedName(*function)));
  std::vector<std::pair<const Module *, const Function *>> callers;
  const auto isIt = [&](const Function *callee) {
    // A call of a method may be a virtual one that ends here.
    return callee->linkName == function->linkName ||
           (callee->name == function->name &&
            (!callee->place || (callee->isMethod && function->isMethod && !function->isLambda)));
  };
  for (const Module *module : modules)
    for (const Function &caller : module->functions)
      if ((caller.runsOnHost || function->runsOnDevice) &&
          llvm::any_of(referencesOf(&caller), isIt))
        callers.emplace_back(module, &caller);
  return callers;
}

const Function *Program::aroundLambda(const Function *caller) {
  const Module *home = homes.lookup(caller);
  constexpr unsigned deepest = 8;
  for (unsigned depth = 0; home && caller->isLambda && depth < deepest; ++depth) {
    const auto outer = llvm::find_if(home->functions, [&](const Function &other) {
      return other.extent.contains(caller->extent) && &other != caller &&
             llvm::is_contained(referencesOf(&other), caller);
    });
    if (outer == home->functions.end())
      break;
    homes[caller = &*outer] = home;
  }
  return caller;
}

std::vector<const Function *> Program::outsideCallersOf(const Function *function) {
  std::vector<const Function *> found;
  for (const auto &[home, caller] : callersOf(function, *homes.lookup_or(function, &unit)))
    if (home != &unit && caller != function && caller->place &&
        !isTestOf(caller->place.file->path, unit.files.front().path)) {
      homes[caller] = home;
      found.push_back(caller);
    }
  return found;
}

std::optional<int64_t> Program::mostOf(const Node &expression, const Function *function,
                                       unsigned depth) {
  constexpr unsigned deepest = 8;
  const Node &node = underConversions(expression);
  const auto most = [&](const Node &part) {
    return depth < deepest ? mostOf(part, function, depth + 1) : std::nullopt;
  };
  if (node.op == Op::Integer)
    return Range{0, INT32_MAX}.contains(node.integer) ? std::optional(node.integer) : std::nullopt;
  if ((node.op == Op::Scope || node.op == Op::Return) && node.operands.size() == 1)
    return most(node[0]);
  // A getter of a constant, such as a `sizeof`.
  if (node.op == Op::Call && node.function->hasBody &&
      !anyNode(node.function->body, [](const Node &part) { return part.variable != nullptr; }))
    return most(node.function->body);
  if (node.op == Op::If || node.op == Op::Multiply || node.op == Op::ShiftLeft) {
    const std::optional<int64_t> left = most(node[node.operands.size() - 2]);
    const std::optional<int64_t> right = most(node.operands.back());
    if (!left || !right || std::max(*left, *right) > INT32_MAX ||
        (node.op == Op::ShiftLeft && *right > 31))
      return std::nullopt;
    return node.op == Op::If         ? std::max(*left, *right)
           : node.op == Op::Multiply ? *left * *right
                                     : *left << *right;
  }
  const Variable *named = loadedVariable(node);
  if (!named || !isNeverReassigned(*function, *named))
    return std::nullopt;
  if (named->initializer.op == Op::Store)
    return most(named->initializer[1]);
  if (const Node *value = onlyValueOf(*function, *named))
    return most(*value);
  const auto parameter = llvm::find(function->parameters, named);
  return parameter == function->parameters.end() || depth >= deepest
             ? std::nullopt
             : mostPassedTo(function, parameter - function->parameters.begin(), depth + 3);
}

std::optional<int64_t> Program::mostPassedTo(const Function *function, size_t parameter,
                                             unsigned depth) {
  std::optional<int64_t> most;
  std::vector<const Function *> callers = outsideCallersOf(function);
  if (isReferenced(function))
    for (const auto &[home, caller] : callersOf(function, unit))
      if (home == &unit)
        callers.push_back(caller);
  for (const Function *caller : callers) {
    const bool passesOther = anyNode(caller->body, [&](const Node &node) {
      if (node.op != Op::Call || node.function->name != function->name)
        return false;
      const std::optional<int64_t> passed =
          parameter < node.operands.size() ? mostOf(node[parameter], caller, depth) : std::nullopt;
      most = std::max(most, passed);
      return !passed;
    });
    if (passesOther)
      return std::nullopt;
  }
  return most;
}

bool Program::seesAllCallersOf(const Function *function) {
  return others.mentioning(scopedName(*function)).size() < Neighbours::mostMentioning;
}

bool Program::isNamedNearKernels(llvm::StringRef name) {
  const auto namesIt = [&](const Module *module) {
    return llvm::any_of(module->functions,
                        [&](const Function &function) { return function.name == name; });
  };
  return llvm::any_of(unit.functions, [&](const Function &kernel) {
    return kernel.isKernel && kernel.hasBody &&
           llvm::any_of(others.mentioning(kernel.name), namesIt);
  });
}

bool Program::isUsedElsewhere(const Function *function) {
  // Instantiations of a template differ by file, and a file with errors may have lost its launch.
  if (function->hasMadeUpArguments || function->place.file != &unit.files.front())
    return !others.mentioning(function->name).empty();
  return llvm::any_of(callersOf(function, unit),
                      [&](const auto &caller) { return caller.first != &unit; });
}

bool Program::readsLastError(const Function *function) {
  const auto isRead = [](const Function *callee) {
    return callee->name.ends_with("LastError") ||
           (!callee->hasBody && !callee->place && callee->hasErrors &&
            isNamedLikeCheck(callee->name));
  };
  // A caller in another file may leave it to the next function that it calls in this one.
  return llvm::any_of(reachableFrom(function), [&](const Function *callee) {
    const Function *here = callee->hasBody ? nullptr : exported.lookup(callee->linkName);
    return here ? llvm::any_of(reachableFrom(here), isRead) : isRead(callee);
  });
}

/// Whether a direct or indirect caller passes the test. Nothing if there are too many to tell.
std::optional<bool> Program::anyCaller(const Function *function, Reach reach,
                                       llvm::function_ref<bool(const Function *)> test) {
  constexpr size_t mostCallers = 24;
  llvm::SetVector<std::pair<const Module *, const Function *>> callers;
  callers.insert_range(callersOf(function, unit, reach));
  for (size_t next = 0; next < callers.size(); ++next) {
    const auto [home, caller] = callers[next];
    if (next == mostCallers)
      return std::nullopt;
    if (test(caller))
      return true;
    if (!caller->isMain())
      callers.insert_range(callersOf(caller, *home, reach));
  }
  return false;
}

/// A header's template that is instantiated here and not called has callers that no scan finds.
bool Program::isInstantiatedForOthers(const Function *function) const {
  return function->place.file != &unit.files.front() && function->isInstantiation;
}

bool Program::mayCallersCheck(const Function *function) {
  const auto [slot, isNew] = checkedByCallers.try_emplace(function, false);
  if (!isNew || function->isMain())
    return slot->second;
  if (function->hasMadeUpArguments)
    return slot->second = isUsedElsewhere(function);
  return slot->second = isInstantiatedForOthers(function) ||
                        anyCaller(function, Reach::AnyFile, [&](const Function *caller) {
                          return readsLastError(caller);
                        }).value_or(true);
}

bool Program::mayCallersCall(const Function *function, llvm::ArrayRef<llvm::StringRef> names) {
  const auto isNamed = [&](const Function *callee) {
    return llvm::is_contained(names, callee->name);
  };
  return anyCaller(
             function, Reach::AnyFile,
             [&](const Function *caller) { return llvm::any_of(reachableFrom(caller), isNamed); })
      .value_or(true);
}

bool Program::mayBeCalledThroughTable(const Function *function) {
  const auto binds = [](const Function *callee) {
    return llvm::is_contained({"def", "impl", "op", "kernel"}, callee->name);
  };
  const auto takesAddress = [](const Node &node) {
    return node.op == Op::FunctionAddress && !node.function->isKernel;
  };
  return anyCaller(function, Reach::AnyFile,
                   [&](const Function *caller) {
                     return caller->isConstructor && anyNode(caller->body, takesAddress) &&
                            llvm::none_of(referencesOf(caller), binds);
                   })
      .value_or(true);
}

/// Whether it is in a file that is named as a test, and other files call it. A test framework hides
/// their `main`.
bool Program::isHelperOfTests(const Function *function) {
  return function->place && isUnshipped(llvm::sys::path::filename(function->place.file->path)) &&
         !others.mentioning(function->name).empty();
}

bool Program::areArgumentsChosen(const Function *function) {
  const auto [slot, isNew] = chosenByCallers.try_emplace(function, false);
  if (isNew)
    slot->second =
        isHelperOfTests(function) ||
        anyCaller(function, Reach::NextProgram, [&](const Function *caller) {
          return caller->isMain() && !isTestOf(caller->place.file->path, unit.files.front().path);
        }).value_or(false);
  return slot->second;
}

} // namespace cudalint
