// The trace: what one entry point does, host code into kernels. Both arms of a branch are in it, in
// the order of the source, so every event carries its path condition. Once made, it never changes.
#pragma once

#include "analysis/trace/object.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <array>
#include <deque>

namespace cudalint {

/// A function's activation. The entry point's has no caller; a kernel's is called by nothing.
struct CallSite {
  const Function *callee = nullptr;
  Place place;
  const CallSite *caller = nullptr;
  bool isAccessor = false; ///< The callee touches only what it is handed, so its caller chose that.
};

struct Event {
  unsigned order = 0; ///< Across all kinds of event.
  Place place;        ///< In the user's code, even when a library does the work.
  const CallSite *stack = nullptr;
  Term when = nullptr; ///< The path condition.
};

/// Something that the analysis could not find out.
struct Unknown {
  Reason reason = Reason::None;
  Place place;
  std::string subject; ///< The function or the buffer that it is about, if any.
};

using Extents = std::array<Term, 3>;

/// Something that a thread does. Its condition is relative to the launch.
struct Step : Event {
  enum class Kind : uint8_t {
    Read,
    Write,
    Atomic,
    Barrier, ///< For the block.
    GridBarrier,
    Warp, ///< A warp primitive or a tile's: `offset` is the mask, `value` the lane it reads.
    Fence,
    Unresolved, ///< May write `object`; with none, may write anything and hold a barrier.
    Leave,      ///< The thread returns from the kernel.
    LoopBegin,  ///< `value` numbers the iterations; the steps before `loopEnd` are one iteration.
    Assert,     ///< `value` is what must hold.
    Commit,     ///< Closes a group of asynchronous work.
    Wait,       ///< For all of the thread's groups but the latest `value`; for all if that is null.
    SetCount,   ///< Each phase of `barrier` takes `value` arrivals.
    Arrive,     ///< At `barrier`, `value` times. Its phase then also needs `width` bytes of copies.
    Await,      ///< For the phase of `barrier` whose parity is `value`, or else the thread's own.
    Acquire,    ///< A semaphore.
    Release,
  };

  /// Each sort of asynchronous work has groups of its own.
  enum class Queue : uint8_t { Copies, BulkCopies, Matrices };

  Kind kind = Kind::Read;
  Object *object = nullptr; ///< Null for an access through an unknown pointer.
  Term offset = nullptr;
  Term value = nullptr;
  const Type *type = nullptr; ///< What is accessed.
  bool isUpdate = false;      ///< The write of a plain `+=`, `++` or the like.
  unsigned tileWidth = 0;     ///< For a tile's primitive. Of those, only a shuffle has a mask.
  bool isDirected = false;    ///< A shuffle up or down whose result some lanes may leave unused.
  Term width = nullptr;       ///< Of a shuffle's groups of lanes.
  Term usedWhen = nullptr;    ///< When its result is used, if that is first put in a variable.
  bool isAsync = false;       ///< A write that is done only after a `Wait`.
  bool isPolling = false; ///< A read that expects other threads' writes, as a volatile one does.
  bool isBlockScoped = false; ///< An atomic or a fence that other blocks need not see.
  bool isCollective = false;  ///< Part of a library's call, which every thread must make.
  bool isRelaxed = false;     ///< An atomic that says that it orders nothing else.
  bool isClusterWide = false; ///< A barrier for all blocks of a cluster.
  bool isBulk = false;        ///< One end of a copy that no thread makes. It counts `width` bytes.
  bool isUnsized = false;     ///< Only the start of such a copy, whose size is not known.
  Queue queue = Queue::Copies;
  /// A wait for the oldest stage of a pipeline. The first `value` of an `Await` need none. For a
  /// `SetCount`, the count is the sum of all threads' values.
  bool takesTurns = false;
  Term barrier = nullptr; ///< The address or number of a split barrier, also of a copy's.
  size_t loopEnd = 0;
  /// An unknown condition decides that the pointer leads to `object`.
  bool isChosenByHavoc = false;

  bool isAccess() const { return kind <= Kind::Atomic; }
  bool writes() const { return kind == Kind::Write || kind == Kind::Atomic; }
  bool isInShared() const { return object && object->space == Space::Shared; }
  /// Whether it may stand between any two threads, for all that the order of the steps shows.
  bool mayOrder() const {
    return (kind == Kind::Unresolved && !object) || kind == Kind::Arrive || kind == Kind::Await;
  }
  Int bytes() const { return std::max<Int>(type->size, 1); }
};

/// 32-bit arithmetic whose result becomes an offset into global memory.
struct NarrowIndex : Event {
  Term value = nullptr; ///< As if nothing wrapped.
  const Type *type = nullptr;
  Object *object = nullptr;
  bool isWidened = false;   ///< The code converts it to 64 bits, too late.
  bool isIncrement = false; ///< A loop counter's next value.
  Int elementBytes = 1;
  /// The product at its place, which may be one summand. For an increment, the value before it.
  Term start = nullptr;
  bool isCutDown = false; ///< It is computed in 64 bits, and then kept in 32.
};

inline Int limitOf(const NarrowIndex &index) {
  return Range::ofType(32, index.type->isSigned).high;
}

struct Remainder {
  Term dividend = nullptr;
  Term divisor = nullptr;
  Term when = nullptr; ///< On the host.
  size_t launchesBefore = 0;
};

/// A loop moves a pointer on by an offset that already counts from the buffer's start.
struct Drift : Event {
  const Object *pointer = nullptr;
};

/// A thread reads memory of its own that, so far, only the threads which pass `setBy` have set.
struct EarlyRead : Event {
  const Object *object = nullptr;
  Term setBy = nullptr;
  Term value = nullptr;
  bool isRepeated = false; ///< It stands for many iterations, so later code may come before it.

  bool isSetByLeader() const { return setBy->kind == Kind::Equals; }
};

/// A call of a library's collective that is built for blocks of one shape.
struct Collective : Event {
  llvm::StringRef name;
  std::array<Int, 3> block{};  ///< The first is 0 if it is not known.
  bool needsFullBlock = false; ///< It takes in a value from each thread that it is built for.
  Term total = nullptr;        ///< Its result, if only the first thread gets the real one.
};

/// A kernel, evaluated for one symbolic thread with one shape of arguments.
struct KernelRun {
  const Function *kernel = nullptr;
  Extents grid{}, block{}, blockIdx{}, threadIdx{};
  std::vector<Step> steps;
  std::vector<NarrowIndex> narrowIndexes;
  std::vector<Drift> drifts;
  std::vector<EarlyRead> earlyReads;
  std::vector<Collective> collectives;
  Term dynamicSharedBytes = nullptr; ///< Null when unknown.
  Object *dynamicShared = nullptr;   ///< Set if the kernel names any.
  std::array<bool, 3> readsGridDim{};
  llvm::DenseMap<const Function *, unsigned> recursionDepths; ///< `UINT_MAX` for no known limit.
  std::vector<Unknown> unknowns;
  bool isPartial = false; ///< The budget ran out.
};

struct Launch : Event {
  const Function *kernel = nullptr; ///< Null when unknown.
  Extents grid{}, block{};
  Term sharedBytes = nullptr;
  Term stream = nullptr;
  std::vector<Term> arguments;
  std::vector<Place> argumentPlaces;
  std::vector<const Type *> argumentTypes; ///< Before any conversion. Only for `<<<...>>>`.
  const KernelRun *run = nullptr;          ///< Null when the body is missing or was not evaluated.
  bool isDistinct = false;    ///< No earlier launch has the same run under a wider condition.
  bool returnsStatus = false; ///< `cudaLaunchKernel` and its kin.
  bool isSynthetic = false;   ///< Nothing launches the kernel, so its shape is unknown.
  Place gridPlace;            ///< Of the `dim3` variable that is passed, if one is.
  Place streamPlace;          ///< Empty if the stream is left out.
  bool isCooperative = false;
  bool hasUnknownAttributes = false; ///< They may make it cooperative.
  std::array<Int, 3> cluster{};      ///< Its extents in blocks; zeros if there is none.

  bool hasFixedBlock() const { return llvm::all_of(block, std::mem_fn(&TermNode::isConstant)); }
  bool mayBeCooperative() const { return isCooperative || hasUnknownAttributes; }
};

struct Allocation : Event {
  Object *object = nullptr;
  const Function *function = nullptr; ///< Null for `new` and containers.
};

struct Release : Event {
  Object *object = nullptr; ///< Null when unknown.
  Term offset = nullptr;
  Allocator allocator = Allocator::None;
  std::string by;               ///< As in `cudaFree` or `delete[]`.
  const Node *holder = nullptr; ///< The address of the pointer that `cudaFree` leaves dangling.
  Term choice = nullptr;        ///< When the pointer leads to `object`.
  bool isToCache = false;       ///< The memory stays mapped, for the next tensor to take.

  bool endsOneObject() const {
    return object && object->space != Space::Unset && !object->isSummary && offset->is(0);
  }
};

/// The host's view of memory being touched. A launch is summed up as one use an object and mode.
struct Use : Event {
  enum class By : uint8_t { Host, Transfer, Kernel, Library, Unseen, QueuedAllocation, QueuedFree };

  By by = By::Host;
  Object *object = nullptr;
  Term offset = nullptr;
  Term length = nullptr; ///< Null when unknown.
  bool isWrite = false;
  Term stream = nullptr; ///< Null unless the work is queued.
  const Launch *launch = nullptr;
  Place pointer;             ///< The expression that names the memory.
  Term choice = nullptr;     ///< When the pointer leads to `object`.
  bool isRegistered = false; ///< Host memory that is pinned at this time.
  bool isStaged = false;     ///< A blocking copy that may return before this write is done.
};

/// A copy or a fill by the runtime API, or one operand of a library's call.
struct Transfer : Event {
  struct End {
    Term pointer = nullptr; ///< Null for the source of a fill.
    Term length = nullptr;  ///< From the pointer to the last byte touched.
    const Node *argument = nullptr;
  };

  const Function *function = nullptr;
  End target, source;
  Term bytes = nullptr;
  const Node *bytesArgument = nullptr;
  Term direction = nullptr; ///< A `cudaMemcpyKind`.
  Term fill = nullptr;
  const Node *fillArgument = nullptr;
  Term stream = nullptr;
  bool isAsync = false;
  bool isOperand = false;
  Place streamPlace; ///< Empty if the stream is left out.
};

/// Something that orders the work in streams.
struct Sync : Event {
  enum class Kind : uint8_t {
    Device,       ///< The host waits for everything.
    Stream,       ///< The host waits for `stream`.
    ForEvent,     ///< The host waits for `event`.
    Record,       ///< `event` marks the end of the work so far in `stream`.
    StreamWait,   ///< `stream` waits for `event`.
    BeginCapture, ///< `event` is the capture's mode.
    EndCapture,
    Unseen, ///< Code that was not followed may have waited for anything.
  };

  Kind kind = Kind::Device;
  Term stream = nullptr;
  Term event = nullptr;
};

/// A call that returns a CUDA status.
struct Status : Event {
  const Function *function = nullptr;
  Term failure = nullptr; ///< Its value, in a trace that lets waits fail.
  bool waits = false;     ///< It reports the faults of earlier kernels.
  bool isRead = false;
  bool isVoided = false; ///< Cast to `void`.
  bool isStored = false;
  Event drop;                          ///< The statement that threw it away, if one did.
  const Function *ignoredIn = nullptr; ///< It is handed to this, which has no use for it.

  bool isLastError() const { return function->name.ends_with("LastError"); }
  bool clearsLastError() const { return function->name == "cudaGetLastError"; }
};

/// The user's code runs, and is not followed.
struct UnseenCall : Event {
  bool mayCheck = false; ///< It may look at the last error.
  bool isNamedLikeCheck = false;
  bool mayNameKernels = false; ///< It may set the attributes of kernels that it is not handed.
  bool mayTestRecord = false;  ///< It is handed one, and yields no pointer.
  llvm::SmallVector<Term, 2> numbers; ///< Those that it is handed.
};

/// A condition that holds from `order` on, because the program stops otherwise.
struct Fact {
  unsigned order = 0;
  Term holds = nullptr;
  bool isFailure = false; ///< The program stops with an error, rather than being done.
};

/// A pointer variable or member, and what it was given.
struct Naming : Event {
  std::string name;
  Place declared;
  Object *object = nullptr;
};

/// A container gets a copy of a record's pointer, which the destructors of both will give back.
struct ShallowCopy : Event {
  const Type *owner = nullptr;
  const Object *held = nullptr;
};

/// A function is given a stream, or asks its framework for the current one.
struct HandedStream : Event {
  std::string name;
  bool isCurrent = false;   ///< The framework's, for the current device.
  bool isDefault = false;   ///< Its caller passes the legacy stream or `cudaStreamPerThread`.
  bool namesDevice = false; ///< It is the framework's for a device that the code names.
};

/// What a call's documentation demands of its arguments.
struct Requirement : Event {
  Term holds = nullptr;
  std::string breach; ///< Says what is wrong. `{0}` and `{1}` stand for `shown`.
  std::array<Term, 2> shown{};
  std::string advice;
  Place cause; ///< An earlier call that set the matter up, if any.
  /// The two values are sizes of one call, so the call alone says how they relate.
  bool areRelated = false;
  bool isHazard = false; ///< A breach need not fail in every run.
};

/// An operator takes a PyTorch tensor's pointer, or sees to its layout.
struct TensorUse : Event {
  enum class Kind : uint8_t {
    Pointer,  ///< It takes the address of the elements, `buffer`.
    Accessor, ///< It hands the strides on with that; the last is `innerStride`.
    Query,    ///< It asks for the strides, or whether the tensor is contiguous.
    Copy,     ///< It makes a contiguous tensor of it.
    Like,     ///< It makes `tensor` with the strides of the tensor `buffer`.
    Same,     ///< `tensor` stands for a copy of the tensor `buffer`, or else for that itself.
  };

  Kind kind = Kind::Query;
  const Object *tensor = nullptr;
  const Object *buffer = nullptr;
  Term innerStride = nullptr;
  Int elementBytes = 0; ///< Of the pointer's type; 0 for `void`.
};

/// A kernel is allowed more dynamic shared memory.
struct OptIn {
  const Function *kernel = nullptr; ///< Null when unknown.
  Term bytes = nullptr;             ///< The same.
  Term when = nullptr;

  std::optional<Int> fixedBytes() const { return bytes ? bytes->constant() : std::nullopt; }
};

/// Memory that the entry point's caller has filled, at the place of one read.
struct Cell {
  const Object *object = nullptr;
  Term offset = nullptr;
  const Type *type = nullptr;
};

/// A number that the program reads from text.
struct ParsedNumber {
  Term number = nullptr;
  Term text = nullptr;
  Place place;
};

/// Where the values come from that a witness chooses, so that a repro can put them there.
struct InputSources {
  std::vector<Term> arguments;       ///< Of the entry point, unless that is a kernel.
  llvm::MapVector<Term, Cell> cells; ///< By the value that was read.
  std::vector<ParsedNumber> parsed;
  /// What a library insists on at run time, and the analysis does not assume.
  std::vector<Fact> demands;
};

struct Trace;

/// A caller in another file calls the entry point of the trace `callee`.
struct Handover : Event {
  const Trace *callee = nullptr;
  std::vector<std::pair<Term, Term>> inputs; ///< Of that trace, each with what it is given.
};

/// The calls that may fail in a trace. With any, kernels are left out.
enum class Failing : uint8_t {
  Nothing,
  Waits,        ///< They report a kernel's fault.
  Acquisitions, ///< One of the calls that allocate, make a handle or read a file.
};

/// How often a call's result is tested other than to end the program if it failed.
struct MildChecks {
  unsigned ofWaits = 0;
  unsigned ofAcquisitions = 0;

  bool operator==(const MildChecks &) const = default;
};

/// A call that fails when `fails` holds.
struct Acquisition : Event {
  Term fails = nullptr;
};

struct Trace {
  const Function *entry = nullptr;
  bool hasHiddenCallers = false; ///< Code that was not followed calls the entry point.
  Failing failing = Failing::Nothing;
  std::deque<Launch> launches;
  std::deque<KernelRun> runs;
  std::vector<Allocation> allocations;
  std::vector<Release> releases;
  std::vector<Use> uses;
  std::vector<Transfer> transfers;
  std::vector<Sync> syncs;
  std::vector<Status> statuses;
  std::vector<Fact> facts;
  std::vector<UnseenCall> unseenCalls;
  std::vector<Naming> namings;
  std::vector<ShallowCopy> shallowCopies;
  std::vector<HandedStream> handedStreams;
  std::vector<NarrowIndex> narrowProducts; ///< The host's 32-bit products of sizes.
  std::vector<NarrowIndex> narrowSizes;    ///< Those that are then widened.
  /// Dividends and divisors whose remainder the host code works out, so knows about.
  std::vector<Remainder> remainders;
  std::vector<Requirement> requirements;
  std::vector<TensorUse> tensorUses;
  std::vector<Term> askedDevices;       ///< The answers to the question which one is current.
  std::vector<Event> deviceChoices;     ///< The code sets the current device.
  std::vector<Event> endedGuards;       ///< Each takes one such choice back.
  std::vector<Term> loadedCounts;       ///< Integers that the host reads back from the device.
  std::vector<Term> rowCounts;          ///< The first extents of tensors.
  llvm::DenseMap<Term, Int> dimensions; ///< Of tensors' extents, as they were first asked for.
  std::vector<Term> elementCounts;      ///< Of whole tensors.
  std::vector<OptIn> sharedOptIns;
  bool asksForPageableAccess = false;
  bool raisesStackLimit = false;
  MildChecks mildChecks;
  std::vector<Acquisition> acquisitions; ///< Only where they may fail.
  std::vector<Event> earlyReturns;       ///< Of host functions, once anything is allocated.

  Term returns = nullptr; ///< When the entry point comes back.
  /// By the entry point's own variables or globals.
  llvm::SmallPtrSet<const Object *, 16> heldAtEnd;
  /// The tensors that were made with no values, and that it returns.
  std::vector<const Object *> blankResults;
  /// When the caller gets an object, of those that escape in no other way.
  llvm::DenseMap<const Object *, Term> handedOut;
  /// The budget ran out, so nothing can be argued from absence.
  bool isPartial = false;

  std::vector<Unknown> unknowns;
  /// The functions that it handed to code that is not followed.
  std::vector<const Function *> escapedFunctions;

  InputSources sources;
  std::vector<Handover> handovers; ///< Only in the trace of such a caller.

  std::deque<Object> objects;
  std::deque<CallSite> callSites;
};

/// A launch whose kernel was evaluated, in its trace.
struct Run {
  const Trace &trace;
  const Launch &launch;

  const Function &kernel() const { return *launch.kernel; }
  llvm::ArrayRef<Step> steps() const { return launch.run->steps; }
};

} // namespace cudalint
