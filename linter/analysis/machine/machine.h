#pragma once

#include "analysis/machine/memory.h"

#include <span>

namespace cudalint {

/// The state of one entry point's evaluation, and the things that code can do to it. The evaluator
/// and the models of library functions both work through it.
class Machine {
public:
  struct Mode {
    bool isProbing = false; ///< A loop is being summarized, so nothing goes in the trace.
    bool isInSummaryIteration = false; ///< The current iteration of a host loop stands for many.
    bool isRewriting = false; ///< What is written comes from what was there, and so sets nothing.
  };
  /// Counts of what a checker would want to see in each iteration of a loop.
  struct Effects {
    unsigned cuda = 0;
    unsigned lifetimes = 0; ///< Allocations and releases.
  };

  Machine(Terms &terms, Trace &trace);

  Terms &terms;
  Trace &trace;
  Memory memory;
  Term when; ///< The path condition.
  const CallSite *stack = nullptr;
  KernelRun *run = nullptr; ///< The kernel being evaluated; null on the host.
  Mode mode;
  Effects effects;
  Term inForkedChild = nullptr; ///< When the code runs in a child that inherited a CUDA context.
  /// In the current kernel: the step that gave a value which may be put aside and never used.
  llvm::DenseMap<Term, size_t> heldResults;

  /// The sizes of temporary storage that CUB's algorithms have asked for.
  llvm::DenseMap<Term, const Function *> storageSizes;

  /// Calls `body` as one thread of a launch that is made here.
  void asThreadOf(KernelRun &kernel, llvm::function_ref<void()> body);

  // Values
  Term unknown(const Type *type, llvm::StringRef name = "");
  /// The same unknown value for the same function and operands.
  Term pure(llvm::StringRef function, llvm::ArrayRef<Term> operands, const Type *type,
            unsigned traits = 0);
  Term input(const Type *type, llvm::StringRef name);
  /// An integer as its type holds it. Sums and products put off wrapping until this is asked.
  Term observe(Term value, const Type *type);
  Term realMath(Shape operation, llvm::ArrayRef<Term> operands, const Type *type);

  // Memory
  llvm::SmallVector<Target, 2> targets(Term pointer) { return targetsOf(terms, pointer, when); }
  Term read(Term address, const Type *type, Place place, bool isVolatile = false);
  void write(Term address, Term value, const Type *type, Place place, bool isUpdate = false);
  /// Reads and writes that are the analysis' own business, and no access by the program.
  Term peek(Term address, const Type *type);
  void poke(Term address, Term value, const Type *type);
  void copyContents(Term target, Term source, Term length);
  void clear(Term address, Term length);
  /// Makes bytes unknown: `length` of them, or the whole object if that is null.
  void havoc(Term address, Term length, Role role = Role::Havoc);
  /// Records an access by the code that is running. `value` is what a thread writes. Returns the
  /// steps that it makes.
  std::span<Step> access(Term address, const Type *type, Step::Kind kind, Place place,
                         Term value = nullptr, bool isUpdate = false);
  void use(Term pointer, Use use);
  /// Records the use of `value` if it is a handle that has been destroyed.
  void useHandle(Term value, Place place, Place argument);
  /// Hands a value to code that is not followed, with all that can be reached from it.
  void expose(Term value, const Type *type, Place place, Use::By by = Use::By::Unseen);
  /// The analysis loses track of a value, so its status counts as read and its memory as held.
  void loseTrackOf(Term value);
  Object *allocate(Space space, Allocator allocator, Term size, Place place,
                   const Function *by = nullptr);
  void release(Term pointer, Allocator allocator, llvm::StringRef by, Place place,
               const Node *holder = nullptr);

  // Events
  Event event(Place place);
  Step *step(Step::Kind kind, Place place);
  void sync(Sync::Kind kind, Place place, Term stream = nullptr, Term marker = nullptr);
  Term makeStatus(const Function *function, Place place, bool waits);
  /// The condition under which this call, which allocates or reads a file, is the one that fails.
  Term failsToAcquire(Place place);
  void forEachStatus(Term value, llvm::function_ref<void(Status &)> visit);
  void readStatus(Term value);
  /// Reads it in a way that may decide which code runs next.
  void testStatus(Term value);
  void assume(Term condition, bool isFailure = true);
  /// The program ends here.
  void stop(bool isFailure);
  void require(Place place, Requirement requirement);
  void optIn(const Function *kernel, Term sharedBytes);
  /// A thread that gets to `entry` traps unless it passes `test`, and that ends all threads.
  void noteTrap(Term entry, Term test);
  void noteRemainder(Term dividend, Term divisor);
  void noteUnknown(Reason reason, Place place, llvm::StringRef subject = "");
  bool isRecording() const { return !mode.isProbing && !when->isFalse(); }

private:
  void record(Term address, Write write);
  Term withoutTraps(Term condition);
  void noteSet(Object &object);
  void noteEarlyRead(Term address, Term value, Place place);
  void noteUse(Term value, Term condition);
  /// Returns false if it had escaped already.
  bool escape(Object &object, bool isOnHost);
  void exposeObject(Object &object, Term offset, const Type *type, const Use &use,
                    llvm::SmallPtrSetImpl<Object *> &seen);
  Term readerCondition() { return run ? terms.both(launchWhen, when) : when; }

  Term launchWhen; ///< In a kernel, the path condition of its launch.
  llvm::DenseSet<std::tuple<const KernelRun *, const SourceFile *, uint32_t, Reason>> notedUnknowns;
  std::vector<std::pair<Term, Term>> traps; ///< Of the current kernel: each entry and its test.
  unsigned lastOrder = 0;
  Step discardedStep;
  Term lastFailure = nullptr;
  Term failingAcquisition = nullptr; ///< Counts from 1.
  size_t launchesBeforeLastWait = 0;
};

} // namespace cudalint
