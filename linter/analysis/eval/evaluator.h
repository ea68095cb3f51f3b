// Runs one entry point symbolically, host code into kernels, and writes its trace. There is one
// state: a branch only changes the condition `when` under which the next statements act.
#pragma once

#include "analysis/eval/budget.h"
#include "analysis/eval/machine.h"
#include "analysis/program.h"
#include "analysis/terms/conditions_seen.h"

#include <llvm/ADT/StringMap.h>

#include <map>

namespace cudalint {

class Evaluator {
public:
  /// With `waitsMayFail`, kernels are left out and the paths that handle their faults are taken.
  Evaluator(Program &program, Terms &terms, Trace &trace, Coverage &coverage, Budget &budget,
            bool waitsMayFail);

  /// Evaluates a host function that nothing calls, or a kernel that nothing launches. If callers
  /// that are not followed do exist, the parameters are unknown rather than free to choose.
  void evaluateEntry(const Function *entry, bool hasHiddenCallers);
  const llvm::DenseSet<const Function *> &reachedFunctions() const { return reached; }

private:
  static constexpr int64_t returnLabel = -1;
  static constexpr int64_t throwLabel = -2;
  static constexpr int64_t trapLabel = -3;

  struct Jump {
    int64_t label = 0;
    Term when = nullptr;
  };
  struct Frame {
    const Function *function = nullptr;
    Frame *caller = nullptr;
    Term entry = nullptr;
    Object *result = nullptr;
    llvm::SmallDenseMap<const Variable *, Object *, 16> locals;
  };
  struct Cleanups {
    bool isFullExpression = false;
    llvm::SmallVector<std::pair<const Node *, Term>, 2> deferred;
  };
  struct Carried;
  struct LoopStudy;

  // evaluator.cpp
  Term evaluate(const Node &node);
  Term dispatch(const Node &node);
  Term condition(const Node &node);
  Term load(const Node &node);
  Term assigned(const Node &node);
  Term store(const Node &node);
  Term update(const Node &node);
  Term copy(const Node &node);
  Term unknownCode(const Node &node);
  Term discard(const Node &node);
  Term assertion(const Node &node);
  Term nothing() const { return terms.truth(false); }
  bool spend();

  // variables.cpp
  Object *objectOf(const Variable *variable);
  Object *declare(const Variable *variable);
  Object *createFor(const Variable *variable, Space space);
  Object *global(const Variable *variable);
  Object *shared(const Variable *variable);
  void name(Term value, const Node &holder, const Type *type);
  /// Another file may write the exported globals; code that was lost to an error, any of them.
  void forgetGlobals(bool isCodeLost);

  // operators.cpp
  Term convert(const Node &node);
  Term convertInteger(Term value, const Node &source, const Type *type);
  Term arithmetic(const Node &node);
  Term integerArithmetic(const Node &node, Term left, Term right);
  Term comparison(const Node &node);
  Term element(const Node &node);
  Term coordinate(const Node &node);
  void noteIndex(Term base, Term index, const Node &source);

  // control.cpp
  Term branch(Term condition, llvm::function_ref<Term()> then,
              llvm::function_ref<Term()> otherwise);
  Term choose(const Node &node);
  Term scope(const Node &node);
  void defer(const Node &node);
  void jump(int64_t label, Term condition);
  /// Lets the jumps to `label` made since `firstJump` rejoin. Other jumps stay on their way.
  void land(int64_t label, size_t firstJump, Term entry);
  Term labeled(const Node &node);
  void switchOn(const Node &node);
  void returnFrom(const Node &node);
  void attempt(const Node &node);
  void raise(const Node &node);

  // loops.cpp, loop_study.cpp
  void loop(const Node &node, int64_t breakLabel);
  bool exactTurn(const Node &node, bool mayBeUndecided, llvm::SmallVectorImpl<Term> &exits);
  unsigned turnsToUnroll(const Node &node, const LoopStudy &study);
  void summaryTurn(const Node &node, LoopStudy &study, int64_t breakLabel);
  void blurJumps(size_t firstJump, Term entry, Term counter, int64_t breakLabel);
  void restrictToReachedTurns(size_t firstStep, unsigned firstOrder, Term survives, Term counter);
  void leaveLoop(LoopStudy &study, Term entered, Term turns);
  LoopStudy studyLoop(const Node &node);
  bool probeTurn(const Node &node, LoopStudy &study);
  bool collectChanges(size_t mark, unsigned firstObject, LoopStudy &study);
  void enterTurn(LoopStudy &study, Term turn);
  Term valueInTurn(const LoopStudy &study, const Carried &cell, Term turn);
  void keepChecksOfOption(Term option, size_t firstFact);
  Term unknownCarried(const LoopStudy &study, const Carried &cell, Term turn);
  Term testInTurn(const Node &node, LoopStudy &study, Term turn);

  // calls.cpp
  Term call(const Node &node);
  Term callIndirect(const Node &node);
  Term invoke(const Function *function, llvm::ArrayRef<Term> arguments, const Node &node,
              llvm::ArrayRef<Node> operands);
  bool isWorthFollowing(const Function *function, llvm::ArrayRef<Term> arguments);
  bool mayRecurse(const Function *function);
  Term enter(const Function *function, llvm::ArrayRef<Term> arguments, Place place, Frame &frame);
  Term entryArgument(const Variable *parameter, Role role);
  void finishEntry(const Frame &frame, Term returned);

  // launches.cpp
  void launch(const Node &node);
  void launchEach(Term kernel, Launch made);
  void launchOne(Launch made);
  std::vector<Term> shapeOfArguments(const Launch &made);
  const KernelRun *runKernel(const Launch &made);
  void summarize(const Launch &made);
  void imagineLaunch(const Function *kernel, Role role);

  Program &program;
  Terms &terms;
  Trace &trace;
  Machine machine;
  Memory &memory;
  Term &when;
  Budget &budget;
  int64_t stepsLeft = budget.forEntry();
  int64_t nodesEvaluated = 0;

  Frame *frame = nullptr;
  unsigned callDepth = 0;
  unsigned tryDepth = 0;
  unsigned loopDepth = 0;
  std::vector<Jump> jumps;
  std::vector<Cleanups> scopes;
  std::vector<Term> oldValues;
  bool sawUnseenCall = false;
  bool sawLostCode = false;

  llvm::DenseSet<const Function *> reached;
  std::vector<Object *> globalObjects;
  llvm::DenseMap<const Variable *, Object *> globals;
  llvm::StringMap<Object *> globalsByName;
  llvm::DenseMap<const Variable *, Object *> sharedObjects;
  llvm::DenseMap<const Node *, Object *> strings;
  std::map<std::vector<Term>, std::pair<const KernelRun *, ConditionsSeen>> runsByShape;
  llvm::DenseMap<std::pair<const Function *, uint32_t>, unsigned> runsBySite;
  std::map<Place, unsigned> runsByKernel;
  /// In the current kernel: where each 32-bit term was computed, and those that were widened.
  llvm::DenseMap<Term, Place> narrowPlaces;
  std::vector<NarrowIndex> widenings;
  Term dynamicSharedBytes = nullptr;
};

} // namespace cudalint
