#pragma once

#include "analysis/classes.h"
#include "analysis/neighbours.h"

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/StringMap.h>

#include <any>
#include <typeindex>

namespace cudalint {

/// What can be known of a module without running it: who calls whom, and what other files define.
class Program {
public:
  Program(const Module &module, Neighbours &neighbours);

  const Members members;

  const Module &module() const { return unit; }

  /// The function with its body, from another file if need be. Null if there is no certain one.
  const Function *definitionOf(const Function *function);
  /// Whether this module has the body of a function that another declares.
  bool isDefinedHere(const Function *function) const {
    return exported.contains(function->linkName);
  }
  /// The functions of other files that call `function`; for one of those, its own file's too. A
  /// test is no caller: what it passes says nothing of what users do.
  std::vector<const Function *> outsideCallersOf(const Function *function);
  /// For one of those that is a lambda, the function that calls it and fills its captures.
  const Function *aroundLambda(const Function *caller);
  /// False if so many files name it that some were not read.
  bool seesAllCallersOf(const Function *function);
  /// Every function that `function` calls, launches or takes the address of, in order, once each.
  llvm::ArrayRef<const Function *> referencesOf(const Function *function) {
    return indexOf(function).references;
  }
  llvm::ArrayRef<const Node *> launchesIn(const Function *function) {
    return indexOf(function).launches;
  }
  llvm::ArrayRef<const Node *> assertsIn(const Function *function) {
    return indexOf(function).asserts;
  }
  bool declaresAggregates(const Function *function) { return indexOf(function).declaresAggregates; }
  /// `function`, and all that it refers to, directly or not.
  std::vector<const Function *> reachableFrom(const Function *function);
  /// The user's functions that are written for the device or reached from a kernel.
  llvm::ArrayRef<const Function *> deviceFunctions();
  bool isReferenced(const Function *function) const { return referenced.contains(function); }
  /// Whether another file of the project calls or launches it.
  bool isUsedElsewhere(const Function *function);
  /// Whether code in another file may read the last error after it has called `function`.
  bool mayCallersCheck(const Function *function);
  /// Whether a caller of `function` may also call a function with one of these names.
  bool mayCallersCall(const Function *function, llvm::ArrayRef<llvm::StringRef> names);
  /// Whether it, or a caller, is put in a table of functions that is no binding to Python.
  bool mayBeCalledThroughTable(const Function *function);
  /// Whether callers in the project choose its arguments, such as a `main` in another file.
  bool areArgumentsChosen(const Function *function);
  /// The largest of the constants that its callers pass for a parameter. Nothing if
  /// one passes anything else, or there is none.
  std::optional<int64_t> mostPassedTo(const Function *function, size_t parameter,
                                      unsigned depth = 0);
  /// Whether another file that launches one of this file's kernels calls a function of this name.
  bool isNamedNearKernels(llvm::StringRef name);
  /// Whether it, or what it calls, launches a kernel or calls a CUDA library.
  bool usesCuda(const Function *function);
  /// Whether all that it may run is in sight, and has nothing to do with CUDA.
  bool isPlainHostCode(const Function *function);
  /// Whether a device function picks no element and names no variable of others.
  bool isAccessor(const Function *function);
  /// Whether it calls a function of another file with a pointer, which may end up in a kernel.
  bool handsOnMemory(const Function *function);
  const ClassUses &usesOf(llvm::StringRef record);
  /// Whether a global keeps its initial value: nothing does more than read it.
  bool isNeverWritten(const Variable *variable) const;

  /// A `T` that is made once from `source`, such as a function. It spares a fix a walk for each
  /// finding.
  template <typename T>
  const T &derived(const auto &source) {
    std::any &known = derivations[{typeid(T), &source}];
    return known.has_value() ? std::any_cast<const T &>(known) : known.emplace<T>(source);
  }

private:
  enum class Reach : uint8_t { NextProgram, AnyFile };

  /// What is often asked of a body. A walk of a large module is slow, so there is one for all.
  struct Index {
    std::vector<const Function *> references;
    std::vector<const Node *> launches, asserts;
    std::vector<const Variable *> writtenGlobals; ///< More is done with them than to read them.
    bool declaresAggregates = false;

    void add(const Node &node, bool isOnlyRead);
  };

  const Index &indexOf(const Function *function);
  bool isInstantiatedForOthers(const Function *function) const;
  std::vector<std::pair<const Module *, const Function *>>
  callersOf(const Function *function, const Module &home, Reach reach = Reach::AnyFile);
  std::optional<bool> anyCaller(const Function *function, Reach reach,
                                llvm::function_ref<bool(const Function *)> test);
  bool isHelperOfTests(const Function *function);
  bool readsLastError(const Function *function);
  std::optional<int64_t> mostOf(const Node &expression, const Function *function, unsigned depth);

  const Module &unit;
  Neighbours &others;
  bool hasKernels = false;
  llvm::DenseMap<const Function *, const Function *> definitions;
  llvm::DenseMap<const Function *, Index> indexes;
  std::map<std::pair<std::type_index, const void *>, std::any> derivations;
  llvm::DenseMap<const Function *, bool> cudaUsers;
  llvm::DenseMap<const Function *, bool> accessors;
  llvm::DenseMap<const Function *, bool> checkedByCallers;
  llvm::DenseMap<const Function *, bool> chosenByCallers;
  std::optional<std::vector<const Function *>> onDevice;
  std::optional<llvm::StringMap<ClassUses>> classes;
  llvm::StringMap<const Function *> exported;
  llvm::DenseMap<const Function *, const Module *> homes; ///< Of the callers in other files.
  llvm::DenseSet<const Function *> referenced;
  llvm::DenseSet<const Variable *> unwrittenGlobals;
};

} // namespace cudalint
