#include "analysis/program.h"

#include "analysis/machine/unseen_code.h"
#include "model/walk.h"

#include <llvm/ADT/SetVector.h>

namespace cudalint {
namespace {

/// Goes by the part of `path` that it does not share with `subject`.
bool isTestOf(llvm::StringRef path, llvm::StringRef subject) {
  const size_t shared = std::ranges::mismatch(path, subject).in1 - path.begin();
  const llvm::StringRef own = path.substr(path.rfind('/', shared));
  return llvm::any_of(std::array{"test", "bench", "example", "sample/", "samples/"},
                      [&](const char *word) { return own.contains_insensitive(word); });
}

} // namespace

Program::Program(const Module &module, Neighbours &neighbours)
    : members(module), unit(module), others(neighbours) {
  for (const Variable &variable : module.variables)
    if (variable.storage != Variable::Storage::Local && variable.isDefined && !variable.isExported)
      unwrittenGlobals.insert(&variable);
  for (const Function &function : module.functions) {
    for (const Variable *global : indexOf(&function).writtenGlobals)
      unwrittenGlobals.erase(global);
    hasKernels |= function.isKernel;
    if (function.hasBody && function.isExported)
      exported[function.linkName] = &function;
    for (const Function *callee : referencesOf(&function))
      if (callee != &function)
        referenced.insert(callee);
  }
}

void Program::Index::add(const Node &node, bool isOnlyRead) {
  isOnlyRead |= node.op == Op::Load && node[0].op != Op::Element && addressedVariable(node[0]);
  for (const Node &operand : node.operands)
    add(operand, isOnlyRead);
  if (node.op == Op::VariableAddress && !isOnlyRead &&
      node.variable->storage != Variable::Storage::Local)
    writtenGlobals.push_back(node.variable);
  else if (node.op == Op::Declare)
    declaresAggregates |= node.variable->type->isAggregate() && !node.variable->isTemporary;
  else if (node.op == Op::Launch || node.op == Op::Assert)
    (node.op == Op::Launch ? launches : asserts).push_back(&node);
  else if (node.op == Op::Call || node.op == Op::FunctionAddress)
    references.push_back(node.function);
}

bool Program::isNeverWritten(const Variable *variable) const {
  return variable->isConst ||
         (unwrittenGlobals.contains(variable) && variable->initializer.op != Op::Nothing);
}

const Program::Index &Program::indexOf(const Function *function) {
  const auto [slot, isNew] = indexes.try_emplace(function);
  if (isNew) {
    slot->second.add(function->body, /*isOnlyRead=*/false);
    llvm::SmallPtrSet<const Function *, 16> seen;
    llvm::erase_if(slot->second.references,
                   [&](const Function *callee) { return !seen.insert(callee).second; });
  }
  return slot->second;
}

const Function *Program::definitionOf(const Function *function) {
  if (function->hasBody)
    return function;
  if (function->origin != Function::Origin::User || !function->isExported || function->isOmitted)
    return nullptr;
  if (const Function *own = exported.lookup(function->linkName))
    return own;
  if (const auto known = definitions.find(function); known != definitions.end())
    return known->second;
  llvm::SmallVector<const Function *, 2> found;
  for (const Module *other : others.defining(function->name))
    for (const Function &candidate : other->functions)
      if (candidate.hasBody && candidate.isExported && candidate.linkName == function->linkName)
        found.push_back(&candidate);
  return definitions[function] = found.size() == 1 ? found[0] : nullptr;
}

const ClassUses &Program::usesOf(const Type &record) {
  if (!classes)
    classes = surveyClasses(unit);
  return (*classes)[record.name];
}

std::vector<const Function *> Program::reachableFrom(const Function *function) {
  llvm::SetVector<const Function *> reached;
  reached.insert(function);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(referencesOf(reached[next]));
  return {reached.begin(), reached.end()};
}

llvm::ArrayRef<const Function *> Program::deviceFunctions() {
  if (onDevice)
    return *onDevice;
  llvm::SetVector<const Function *> reached;
  // Kernels come first, so that a walk of the calls starts where the GPU does.
  for (const bool takesKernels : {true, false})
    for (const Function &function : unit.functions)
      if (function.isKernel == takesKernels && function.runsOnDevice && !function.runsOnHost)
        reached.insert(&function);
  for (size_t next = 0; next < reached.size(); ++next)
    reached.insert_range(referencesOf(reached[next]));
  onDevice.emplace();
  llvm::copy_if(reached, std::back_inserter(*onDevice), [](const Function *function) {
    return function->hasBody && function->origin == Function::Origin::User;
  });
  return *onDevice;
}

/// The functions that name `function`, in `home` and in the files that can see it.
std::vector<std::pair<const Module *, const Function *>>
Program::callersOf(const Function *function, const Module &home, bool looksElsewhere) {
  std::vector<const Module *> modules{&home};
  if (looksElsewhere && (function->isExported || function->place.file != &home.files.front()))
    llvm::append_range(modules, others.mentioning(function->name));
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
  return llvm::any_of(reachableFrom(function), [](const Function *callee) {
    return callee->name.ends_with("LastError") ||
           (!callee->hasBody && !callee->place && callee->hasErrors &&
            isNamedLikeCheck(callee->name));
  });
}

/// Whether a direct or indirect caller passes the test. Nothing if there are too many to tell.
std::optional<bool> Program::anyCaller(const Function *function, Reach reach,
                                       llvm::function_ref<bool(const Function *)> test) {
  constexpr size_t mostCallers = 24;
  llvm::SetVector<std::pair<const Module *, const Function *>> callers;
  callers.insert_range(callersOf(function, unit));
  for (size_t next = 0; next < callers.size(); ++next) {
    const auto [home, caller] = callers[next];
    if (next == mostCallers)
      return std::nullopt;
    if (test(caller))
      return true;
    if (!caller->isMain())
      callers.insert_range(callersOf(caller, *home, reach == Reach::AnyFile || home == &unit));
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

bool Program::areArgumentsChosen(const Function *function) {
  const auto [slot, isNew] = chosenByCallers.try_emplace(function, false);
  if (isNew)
    slot->second = anyCaller(function, Reach::NextFile, [](const Function *caller) {
                     return caller->isMain();
                   }).value_or(false);
  return slot->second;
}

bool Program::usesCuda(const Function *function) {
  if (function->isKernel || (!function->hasBody && function->returnType->isStatus))
    return true;
  if (const auto [slot, isNew] = cudaUsers.try_emplace(function, false); !isNew)
    return slot->second;
  const bool uses = !launchesIn(function).empty() ||
                    llvm::StringRef(function->qualifiedName).starts_with("thrust::") ||
                    llvm::any_of(referencesOf(function),
                                 [&](const Function *callee) { return usesCuda(callee); });
  return cudaUsers[function] = uses;
}

bool Program::isPlainHostCode(const Function *function) {
  return !usesCuda(function) && llvm::all_of(reachableFrom(function), [](const Function *callee) {
    const auto isUnseen = [](const Node &node) {
      return node.op == Op::CallIndirect || node.op == Op::Assembly ||
             (node.op == Op::Unknown && node.integer != 0);
    };
    return callee->hasBody ? !callee->hasErrors && !anyNode(callee->body, isUnseen)
                           : callee->origin != Function::Origin::User;
  });
}

bool Program::isAccessor(const Function *function) {
  const auto [slot, isNew] = accessors.try_emplace(function);
  if (isNew)
    slot->second = !function->isKernel && !anyNode(function->body, [](const Node &node) {
      return node.op == Op::Element || node.op == Op::Coordinate ||
             (node.variable && node.variable->storage != Variable::Storage::Local &&
              !node.variable->isConst);
    });
  return slot->second;
}

bool Program::handsOnMemory(const Function *function) {
  return !hasKernels && llvm::any_of(reachableFrom(function), [](const Function *callee) {
    return callee->origin == Function::Origin::User && !callee->hasBody &&
           llvm::any_of(callee->parameters,
                        [](const Variable *parameter) { return parameter->type->isPointer(); });
  });
}

} // namespace cudalint
