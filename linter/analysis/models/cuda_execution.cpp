// The runtime API's streams, events, waits and limits.
#include "analysis/models/model.h"
#include "analysis/trace/events.h"

namespace cudalint {
namespace {

/// Each device has its own copy of a variable, and a graph reads one only when it is launched.
void forgetSetSymbols(ModelCall &call) {
  Machine &machine = call.machine;
  for (const Transfer &copy : machine.trace.transfers)
    if (const Object *target = copy.target.pointer ? pointee(copy.target.pointer) : nullptr;
        target && target->variable && target->space != Space::Host &&
        llvm::StringRef(copy.function->name).contains("ToSymbol")) {
      machine.memory.forEachHeldValue(*target, [&](Term held) { machine.loseTrackOf(held); });
      machine.havoc(copy.target.pointer, copy.bytes);
    }
}

constexpr Int stackLimit = 0; // cudaLimitStackSize

Term order(ModelCall &call, Sync::Kind kind, Term stream, Term event) {
  // In a kernel, a wait is for the grids that it launched.
  call.machine.step(Step::Kind::Unresolved, call.place());
  call.machine.sync(kind, call.place(), stream, event);
  call.waits = kind == Sync::Kind::Device || kind == Sync::Kind::Stream ||
               kind == Sync::Kind::ForEvent || kind == Sync::Kind::EndCapture;
  return call.nothing();
}

/// It frees all that the process has on the current device, which with several is not known.
Term resetDevice(ModelCall &call) {
  Machine &machine = call.machine;
  order(call, Sync::Kind::Device, nullptr, nullptr);
  const auto setsDevice = [](const Status &status) {
    return status.function->name == "cudaSetDevice";
  };
  if (llvm::count_if(machine.trace.statuses, setsDevice) > 1 || !machine.trace.unseenCalls.empty())
    return call.nothing();
  for (const Allocation &made : machine.trace.allocations)
    if ((isCudas(made.object->allocator) || (made.object->allocator == Allocator::Handle &&
                                             made.function->name.starts_with("cuda"))) &&
        !made.object->isReleased && call.terms().implies(machine.when, made.when))
      machine.release(call.terms().address(made.object), made.object->allocator, call.function.name,
                      call.place());
  return call.nothing();
}

/// A call that only writes its results through its pointers, and waits for nothing.
Term query(ModelCall &call) {
  for (size_t index = 0; index < call.arguments.size(); ++index) {
    const Object *object = onlyObjectOf(call.terms(), call[index], call.machine.when);
    if (object && object->space != Space::Handle && call.operands[index].type->isPointer() &&
        !call.operands[index].type->pointsToConst && call.pointee(index)->size > 0)
      call.machine.havoc(call[index], call.terms().number(call.pointee(index)->size));
  }
  return call.nothing();
}

/// Whether the last capture in sight is of this stream, still open, and begun by such a call.
bool isCapturing(Machine &machine, Term stream, llvm::StringRef begunBy = "") {
  const Trace &trace = machine.trace;
  const auto last = llvm::find_if(llvm::reverse(trace.syncs), [](const Sync &sync) {
    return sync.kind == Sync::Kind::BeginCapture || sync.kind == Sync::Kind::EndCapture;
  });
  return last != trace.syncs.rend() && last->kind == Sync::Kind::BeginCapture &&
         last->stream == stream && machine.terms.implies(machine.when, last->when) &&
         (begunBy.empty() || llvm::any_of(after(trace.statuses, *last), [&](const Status &status) {
            return status.function->name == begunBy;
          }));
}

Term captureStatus(ModelCall &call) {
  constexpr Int active = 1; // cudaStreamCaptureStatusActive
  query(call);
  if (isCapturing(call.machine, call[0]))
    call.machine.poke(call[1], call.terms().number(active), call.pointee(1));
  return call.nothing();
}

/// Both events must keep time and be complete, and recording one does not wait for it.
Term elapsedTime(ModelCall &call) {
  Machine &machine = call.machine;
  const Trace &trace = machine.trace;
  for (const size_t index : {1U, 2U})
    if (const Object *event = pointee(call[index]); event && event->isUntimed)
      machine.require(call.place(),
                      {.holds = call.nothing(),
                       .breach = "'" + call.operands[index].place.spelling() +
                                 "' was made with 'cudaEventDisableTiming', so this fails with "
                                 "error 400 and gives no time",
                       .advice = "make both events without that flag",
                       .cause = event->origin});
  const auto last = llvm::find_if(llvm::reverse(trace.syncs), [&](const Sync &sync) {
    return sync.kind != Sync::Kind::Record || sync.event == call[2];
  });
  const auto mayHaveWaited = [&](const Status &status) {
    return status.order > last->order && status.function->name.ends_with("Query");
  };
  if (last != trace.syncs.rend() && last->kind == Sync::Kind::Record && machine.isRecording() &&
      call.terms().implies(machine.when, last->when) &&
      llvm::none_of(trace.statuses, mayHaveWaited) &&
      (trace.unseenCalls.empty() || trace.unseenCalls.back().order < last->order))
    machine.require(call.place(),
                    {.holds = call.nothing(),
                     .breach = "nothing has waited for '" + call.operands[2].place.spelling() +
                               "', so this fails with error 600 and gives no time",
                     .advice = "call 'cudaEventSynchronize' on it first",
                     .cause = last->place,
                     .isHazard = true});
  return query(call);
}

} // namespace

void handToUsersCode(Machine &machine, HandedStream handed) {
  while (handed.stack->callee->origin != Function::Origin::User)
    handed.stack = handed.stack->caller;
  machine.trace.handedStreams.push_back(std::move(handed));
}

Term chooseDevice(ModelCall &call) {
  forgetSetSymbols(call);
  if (call.machine.isRecording())
    call.machine.trace.deviceChoices.push_back(call.machine.event(call.place()));
  return call.machine.unknown(call.function.returnType);
}

Term askForDevice(ModelCall &call) {
  Machine &machine = call.machine;
  query(call);
  const Term device = call.arguments.empty() ? machine.unknown(call.function.returnType)
                                             : machine.peek(call[0], call.pointee(0));
  if (machine.isRecording())
    machine.trace.askedDevices.push_back(device);
  return device;
}

llvm::ArrayRef<Model> cudaExecutionModels() {
  using Kind = Sync::Kind;
  static const Model models[] = {
      {"cudaDeviceReset cudaThreadExit", 0, resetDevice},
      {"cudaSetDevice", 0, chooseDevice},
      {"cudaGetDevice", 1, askForDevice},
      {"cudaDeviceSynchronize cudaThreadSynchronize", 0,
       [](ModelCall &call) { return order(call, Kind::Device, nullptr, nullptr); }},
      // A query is polled until it succeeds, which makes it a wait.
      {"cudaStreamSynchronize cudaStreamQuery", 1,
       [](ModelCall &call) { return order(call, Kind::Stream, call[0], nullptr); }},
      {"cudaEventSynchronize cudaEventQuery", 1,
       [](ModelCall &call) { return order(call, Kind::ForEvent, nullptr, call[0]); }},
      {"cudaEventRecord cudaEventRecordWithFlags", 1,
       [](ModelCall &call) { return order(call, Kind::Record, call.streamAt(1), call[0]); }},
      {"cudaStreamWaitEvent", 2,
       [](ModelCall &call) { return order(call, Kind::StreamWait, call[0], call[1]); }},
      {"cudaStreamBeginCapture cudaStreamBeginCaptureToGraph", 1,
       [](ModelCall &call) {
         forgetSetSymbols(call);
         return order(call, Kind::BeginCapture, call[0], call.arguments.back());
       }},
      {"cudaStreamEndCapture", 2,
       [](ModelCall &call) {
         // A capture that was begun elsewhere may add to a graph that is there already.
         if (isCapturing(call.machine, call[0], "cudaStreamBeginCapture"))
           createHandleAt(call, 1);
         else
           call.machine.havoc(call[1], call.terms().number(8));
         return order(call, Kind::EndCapture, call[0], nullptr);
       }},
      {"cudaStreamIsCapturing cudaStreamGetCaptureInfo", 2, captureStatus},
      {"cudaEventElapsedTime", 3, elapsedTime},
      {"cudaGetLastError cudaPeekAtLastError cudaGetDeviceCount "
       "cudaMemGetInfo cudaFuncGetAttributes cudaFuncSetCacheConfig "
       "cudaOccupancy* "
       "cudaProfilerStart cudaProfilerStop",
       0, query},
      {"cudaDeviceSetLimit cudaThreadSetLimit", 2,
       [](ModelCall &call) {
         call.machine.trace.raisesStackLimit |= !call[0]->isConstant() || call[0]->is(stackLimit);
         return call.nothing();
       }},
  };
  return models;
}

} // namespace cudalint
