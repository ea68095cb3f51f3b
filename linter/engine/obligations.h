// All that a rule can require. Each obligation names its `Fault`: what a failure says besides its
// witness. A new one needs a `decide` in engine/engine.h.
#pragma once

#include "analysis/analysis.h"
#include "analysis/frames.h"
#include "analysis/members.h"
#include "engine/verdict.h"

namespace cudalint {

struct NoDetail {};

/// What a verdict is about. One with a launch counts towards that kernel's coverage.
struct Site {
  Place place;
  const Trace *trace = nullptr;
  const Launch *launch = nullptr;
};

// Of one event in the host code.

template <typename Kind, typename Detail = NoDetail>
struct OfEvent {
  using Fault = Detail;

  const Trace &trace;
  const Kind &event;

  Site site() const {
    if constexpr (std::is_same_v<Kind, Use>)
      return {event.place, &trace, event.launch};
    else if constexpr (std::is_same_v<Kind, Launch>)
      return {event.place, &trace, &event};
    else
      return {event.place, &trace};
  }
};

/// The event, which is wrong as it stands, is never reached.
struct Never : OfEvent<Event> {

  Term choice = nullptr;          ///< When its pointer leads to the memory that makes it wrong.
  const Object *object = nullptr; ///< That memory.
};

/// The same for a use of memory. In a kernel, no thread gets to the access.
struct NeverUsed : OfEvent<Use> {};

/// The use does not follow this release of its memory.
struct UsedAlive : OfEvent<Use> {
  const Release &release;
};

struct FreedOnce : OfEvent<Release> {
  const Release &earlier;
};

struct FreedByOriginal {
  const Release *release = nullptr;
};
/// The original's destructor does not free what the copy still holds.
struct OutlivesOriginal : OfEvent<ShallowCopy, FreedByOriginal> {};

/// The pointer that was freed does not keep its address while the code goes on.
struct Cleared : OfEvent<Release> {};

struct Leak {
  Place skippedFree;
  bool isHeldByMain = false;
  /// How a member is lost: by its owner's end, or by a new value over its old one.
  enum class Of : uint8_t { End, Renewal, Resize, Assignment, EarlyReturn } of = Of::End;
  bool isHandedOut = false; ///< On other paths.
  Place exit;               ///< The `return` that leaves it behind.
  Place failedCall;         ///< Set if it takes this call's failure.
  Place lostOwner;          ///< Where the record that holds it is made, if that is lost too.
};
struct Freed : OfEvent<Allocation, Leak> {};

struct OneStep {
  const Step *step = nullptr;
};
/// A use of memory that nothing has written does not read it. The fault has a step in a kernel.
struct NotRead : OfEvent<Use, OneStep> {};

/// One end of a copy stays inside `target`. The witness's offset is where it ends.
struct Fits : OfEvent<Transfer> {
  const Transfer::End &end;
  const Target &target;
};

/// A copy's count is the bytes of what it is handed, and not some other size.
struct WrongCount {
  enum class Kind : uint8_t {
    SizeOfPointer,
    Elements,
    ElementsOfKernel,
    OtherType,
    OtherBuffer,
    OneElement
  };
  Kind kind = Kind::Elements;
  const Object *object = nullptr;
  /// For `OtherType`, if `object` is a copy's source. For `OtherBuffer`, the one whose size it is.
  const Object *target = nullptr;
  const Type *element = nullptr;
  Int ratio = 0; ///< How many times too small it is.
  /// Where the same count is multiplied by the size of an element, or where a kernel uses the rest.
  Place sibling;
};
struct CountsBytes : OfEvent<Transfer, WrongCount> {};
/// Nor is an allocation's a count of elements that another multiplies by the size of one.
struct AllocatesBytes : OfEvent<Allocation, WrongCount> {};

struct StatusRead : OfEvent<Status> {};

struct LostError {
  enum class Kind : uint8_t { ThrownAway, NeverRead, NotAwaited, NotOnTheSpot };
  Kind kind = Kind::NeverRead;
  Place reset;
};
struct LaunchChecked : OfEvent<Launch, LostError> {};

struct Retry {
  Place again;
  bool isLaunch = false; ///< Otherwise the error is cleared.
};
/// After this wait reports a kernel's fault, the program does not go on as if it could recover.
struct EndsOnFault : OfEvent<Status, Retry> {};

struct Refusal {
  enum class Limit : uint8_t {
    EmptyGrid,
    EmptyBlock,
    Grid,
    BlockDepth,
    Threads,
    LaunchBounds,
    Shared,
    SharedAsSet,
    SharedAsComputed,
    SharedOptedIn,
    Cluster,
    NotCooperative,
    Resident
  };
  Limit limit = Limit::Threads;
  size_t axis = 0;
  Int value = 0;
  Int most = 0;
  bool isProduct = false; ///< Several sizes are multiplied to make a grid's extent.
  Place sibling;          ///< For an empty tensor: another launch, which is then skipped.
};
/// The runtime accepts the launch's configuration.
struct Accepted : OfEvent<Launch, Refusal> {
  static constexpr bool asksCallers = true;
};

struct Narrowing {
  size_t argument = 0;
  Place onTheWay; ///< Where it is cut down, if the parameter itself is wide.
};
struct Overflow {
  const NarrowIndex *index = nullptr;
  Int value = 0;
  Int footprint = 0;       ///< The bytes of the buffers that the index runs over; 0 if not known.
  Place onHost;            ///< A product of the host that wraps at these sizes too, and earlier.
  bool wrapsInSum = false; ///< The product at its place fits, and what is added to it does not.
};
/// No 64-bit size is too large for a 32-bit parameter or variable that it is passed in.
struct ArgumentsFit : OfEvent<Launch, Narrowing> {
  static constexpr bool asksCallers = true;
};
/// No 32-bit product wraps on its way into the size of an allocation, a copy or a
/// launch.
struct SizeFits : OfEvent<Event, Overflow> {
  enum class Of : uint8_t { Allocation, Copy, Grid };

  Of of = Of::Allocation;
  Term size = nullptr;
};

struct Breach {
  std::array<Int, 2> values{}; ///< Of what the requirement shows.
};
struct Met : OfEvent<Requirement, Breach> {};

struct WrongDevice {
  Place earlyStream; ///< Set if there is a guard, but the stream was asked for ahead of it.
};
/// An operator makes its tensors' device the current one before it launches.
struct OnTensorsDevice : OfEvent<Launch, WrongDevice> {};
/// An operator's launch is in order with the PyTorch work around it.
struct InCurrentStream : OfEvent<Launch> {};
/// So is its fill, its asynchronous copy or its call of an algorithm.
struct QueuedInCurrentStream : OfEvent<Transfer> {};

// Of a whole trace.

template <typename Detail>
struct OfTrace {
  using Fault = Detail;

  const Trace &trace;

  Site site() const { return {trace.entry->place, &trace}; }
};

struct IgnoredStream {
  const Function *owner = nullptr;
  HandedStream handed;
};
/// A function that is handed a stream queues nothing in the default one.
struct StreamsPassedOn : OfTrace<IgnoredStream> {};

/// A binding makes its tensors' device the current one before it calls a launcher in another file.
struct CallsOnTensorsDevice : OfTrace<WrongDevice> {};

struct Unordered {
  const Use *earlier = nullptr; ///< Queued work.
  const Use *later = nullptr;   ///< Queued work in another stream, or the host itself.
  bool takesPinned = false;     ///< A copy would wait if the caller's buffer were pageable.
};
/// Two uses of the same bytes, one of them a write, are in order.
struct Ordered : OfTrace<Unordered> {};

struct CaptureFault {
  enum class Kind : uint8_t { Forbidden, DefaultStream, NeverJoined, FreedBeforeLaunch };
  Kind kind = Kind::Forbidden;
  const Sync *begin = nullptr, *end = nullptr;
  std::string subject; ///< The call, the stream or the memory.
};
/// What happens while a stream is captured can go in a graph, and is still there when that runs.
struct CapturedWell : OfTrace<CaptureFault> {};

// Of every thread of one launch.

template <typename Detail>
struct OfRun : Run {
  using Fault = Detail;
  /// A failure that takes inputs must show through the entry point's callers too.
  static constexpr bool asksCallers = true;

  Site site() const { return {launch.place, &trace, &launch}; }
};

struct Overrun : OneStep {
  /// No guard stops the threads beyond the data, as opposed to a guard that is slightly off.
  bool isUnbounded = false;
};
/// Has one decision for each access.
struct InBounds : OfRun<Overrun> {};

struct Aligned : OfRun<OneStep> {};
struct AssertsHold : OfRun<OneStep> {};
/// A launch without dynamic shared memory uses none.
struct SharedGiven : OfRun<OneStep> {};

/// An index that is loaded from data has its range tested.
struct IndexesTested : OfRun<OneStep> {};

struct IndexesFit : OfRun<Overflow> {};

/// A grid's axis that is `size / divisor`, rounded.
struct Tail : OneStep {
  Int size = 0;
  Int divisor = 0;
  Int blocks = 0;
  std::optional<Int> reached; ///< Where a thread takes several elements: the last of them.
  enum class Cap : uint8_t { None, OfGrid, OfBlock } cap = Cap::None;
};
/// A grid that is rounded down or capped, or whose block is, leaves nothing out.
struct GridCovers : OfRun<Tail> {};
/// The spare threads of a grid that is rounded up touch nothing.
struct TailGuarded : OfRun<Tail> {};
/// A guard against the size that the grid was rounded up from keeps out the elements from there on.
struct EndGuarded : OfRun<Tail> {};

struct InclusiveGuard : OneStep {
  Place guard;
};
/// Whatever the grid is, a guard against a count keeps out the thread at that count.
struct GuardExcludesCount : OfRun<InclusiveGuard> {};

struct MissingGuard : OneStep {
  const Variable *unusedSize = nullptr;
  bool hasNoLaunch = false;
};
/// A write at the thread's own index has a bound in the kernel.
struct WritesGuarded : OfRun<MissingGuard> {};

/// An access, and another that treats the same index or pointer with more care.
struct Contrast : OneStep {
  enum class Kind : uint8_t {
    Guard,
    NullTest,
    Sentinel,
    Slice,
    Drift,
    EarlyReturn,
    EitherBound,
    SwappedBounds,
    SkippedOutput,
    StalledLoop,
    LeadersValue,
    UnusedStride,
    SharedTwice
  };
  Kind kind = Kind::Guard;
  const Step *other = nullptr;
  const Drift *drift = nullptr;     ///< In place of the steps.
  const Variable *stride = nullptr; ///< The parameter that is not used.
};
/// A bound that the kernel tests for one access keeps the same threads from the others.
struct GuardsAgree : OfRun<Contrast> {};
/// The kernel does not contradict itself, or an earlier one, about a pointer or a loaded index.
struct AccessesAgree : OfRun<Contrast> {};

/// A tensor that is returned with no values but those of this launch has them all.
struct OutputsFilled : OfRun<OneStep> {};

struct UnsetUse {
  const EarlyRead *read = nullptr;
};
/// A thread sets its own variables and arrays before it computes with them.
struct LocalsSet : OfRun<UnsetUse> {};

struct CollectiveFault {
  const Collective *collective = nullptr;
  const Step *use = nullptr; ///< Of its result. Null if it is the block that does not fit.
};
/// A collective has the block that it is built for, and its total is used only where it is defined.
struct CollectivesFit : OfRun<CollectiveFault> {};

struct LayoutFault : OneStep {
  bool isAlignment = false; ///< Otherwise the tensor is taken to be contiguous.
  const TensorUse *use = nullptr;
  const TensorUse *made = nullptr; ///< If it only has the strides of a caller's tensor.
};
/// An operator sees to what its kernel takes for granted of a caller's tensor.
struct LayoutSeenTo : OfRun<LayoutFault> {};

struct Alias {
  const Variable *first = nullptr, *second = nullptr;
  const Step *write = nullptr, *observer = nullptr;
};
/// What `__restrict__` promises.
struct RestrictKept : OfRun<Alias> {};

/// The witness has the two threads, in the order of the steps. It has no offset if data picks it.
struct Race {
  /// What would have ordered them.
  enum class Lacks : uint8_t {
    Order,
    Wait,
    Completion,
    Phase,
    Fence,
    Acquire,
    Lock,
    Scope,
    LockScope,
    ClusterBarrier,
    ProxyFence,
    LastToLeave
  };

  const Step *earlier = nullptr, *later = nullptr;
  bool isWithinWarp = false;
  Lacks lacks = Lacks::Order;
  const Step *wait = nullptr; ///< The last one, which left an asynchronous copy in flight.

  bool isOneUpdate() const { return earlier->place == later->place && later->isUpdate; }
};
struct SharedRaceFree : OfRun<Race> {};
struct GlobalRaceFree : OfRun<Race> {};

/// The witness has a thread that arrives at the barrier, and one that does not.
struct Divergence : OneStep {
  const Step *goesOn = nullptr;       ///< What the absent thread does instead, or
  const Step *skippedWrite = nullptr; ///< what it leaves undone, and
  const Step *read = nullptr;         ///< what then reads that slot.
  /// Set if only the absent thread counts the iterations of the loop: the last that both pass.
  const Step *lastTogether = nullptr;
};
struct BarriersUniform : OfRun<Divergence> {};

struct WarpFault : OneStep {
  Int lane = 0;
  Int mask = 0;
  std::optional<Int> missingLane; ///< Nothing when the fault is that the mask omits `lane`.
  std::optional<Int> width;       ///< Set when the fault is that it is no power of two.
};
struct MasksMatch : OfRun<WarpFault> {};

struct UnwrittenRead : OneStep {
  const Step *skippedWrite = nullptr; ///< A write that would have filled the slot.
};
struct SharedWritten : OfRun<UnwrittenRead> {};

// Of the code as it is written.

template <typename Detail = NoDetail>
struct OfCode {
  using Fault = Detail;

  Place place;

  Site site() const { return {place}; }
};

/// A practice that the rule has found at this place.
struct Avoided : OfCode<> {};

/// Device code does not count on an `assert`.
struct NoAssert : OfCode<> {
  const Function &function;
  const Node &condition;
};

/// The program does the same without this call.
struct Dispensable : OfCode<> {
  const Function &callee;
};

/// The code that takes a record apart gives back what is allocated into this member.
struct MemberFreed : OfCode<Leak> {
  const OwnedMember &member;
};

struct StaleGraph {
  const OwnedMember *graph = nullptr;
  Place captured;
};
/// No graph that its record keeps holds the address of this member when that is allocated anew.
struct NotInKeptGraph : OfCode<StaleGraph> {
  const OwnedMember &member;
};

struct UnsetMember {
  const Function *constructor = nullptr;
};
/// Each constructor gives a value to a member that the destructor gives back.
struct MemberSet : OfCode<UnsetMember> {
  const OwnedMember &member;
};

struct NarrowUse {
  enum class Kind : uint8_t { Shuffle, Bits, Squares };
  Kind kind = Kind::Shuffle;
  const Node *node = nullptr;
  size_t argument = 0; ///< Of the shuffle's wrapper.
};
struct TypesWideEnough : OfCode<NarrowUse> {
  const Function &function;
};

struct DeepStack {
  Int bytesPerLevel = 0;
  std::optional<Int> depth; ///< Nothing if no launch shows it.
};
struct RecursionFits : OfCode<DeepStack> {
  llvm::ArrayRef<const Function *> cycle;
};

/// The function's arrays, with those of its callees, are within the limits.
struct ArraysFit : OfCode<Frames::Arrays> {
  const Function &function;
};

} // namespace cudalint
