#include "analysis/program.h"

#include "model/walk.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace cudalint {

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
  if (node.function)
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

const ClassUses &Program::usesOf(llvm::StringRef record) {
  if (!classes)
    classes = surveyClasses(unit, members);
  return (*classes)[record];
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
      return (node.op == Op::Element && underConversions(node[1]).op != Op::Integer) ||
             node.op == Op::Coordinate ||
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
