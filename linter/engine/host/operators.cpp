// What PyTorch expects of an operator: its device and its stream.
#include "analysis/trace/events.h"
#include "analysis/trace/pointers.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

bool takesTensors(const Function &function) {
  return llvm::any_of(function.parameters, [&](const Variable *parameter) {
    const Type *type = parameter->type->element;
    // It may be a list of them, or an optional one.
    return parameter->name != "this" && type &&
           (llvm::StringRef(type->name).split('<').first.ends_with("::Tensor") ||
            llvm::StringRef(type->name).contains("<at::Tensor"));
  });
}

/// Whether the entry point is an operator, and has taken a tensor's pointer by the time it
/// launches.
bool isOperators(const Trace &trace, const Event &launch) {
  return takesTensors(*trace.entry) && llvm::any_of(trace.tensorUses, [&](const TensorUse &use) {
           return use.kind == TensorUse::Kind::Pointer && use.order < launch.order;
         });
}

bool hasUnseenCallBefore(const Trace &trace, const Event &launch) {
  return trace.entry->hasErrors || llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
           return call.order < launch.order && !call.isNamedLikeCheck;
         });
}

/// The event's place, or the call that leads there from this file and its headers.
Place placeInModule(const Module &module, const Event &event) {
  const auto isOwn = [&](Place place) {
    return llvm::any_of(module.files, [&](const SourceFile &file) { return &file == place.file; });
  };
  Place place = event.place;
  for (const CallSite *site = event.stack; site->caller && !isOwn(place); site = site->caller)
    place = site->place;
  return place;
}

/// Whether the code tests the current device, or names it for a tensor.
bool goesByCurrentDevice(const Trace &trace, const Event &work) {
  const auto hasDevice = [&](Term value) {
    return llvm::any_of(trace.askedDevices, [&](Term device) { return mentions(value, device); });
  };
  const auto namesIt = [&](const Object &record) {
    return record.type && llvm::StringRef(record.type->name).starts_with("c10::") &&
           llvm::any_of(record.writes, [&](const Write &write) {
             return write.kind == Write::Kind::Value && hasDevice(write.value);
           });
  };
  return !trace.askedDevices.empty() && (llvm::any_of(checksBefore(trace, work), hasDevice) ||
                                         llvm::any_of(trace.objects, namesIt));
}

/// Whether the launch is in the current stream, and that was asked for only ahead of all guards.
bool isInEarlyStream(const Trace &trace, const Launch &launch, const HandedStream &first) {
  return first.place && pointee(launch.stream) && launch.stream->object->name == first.name &&
         llvm::all_of(trace.handedStreams, [&](const HandedStream &handed) {
           return !handed.isCurrent || handed.order > launch.order ||
                  (!handed.namesDevice && handed.order < trace.deviceChoices.front().order);
         });
}

/// `launch` is null for a call of a launcher.
Decision<WrongDevice> isOnTensorsDevice(Engine &engine, const Trace &trace, const Event &work,
                                        const Launch *launch, Place place) {
  const auto isEarlier = [&](const Event &event) { return event.order < work.order; };
  const auto isOver = [&](const Event &end) {
    return isEarlier(end) && engine.terms.implies(work.when, end.when);
  };
  // The current stream is that of the current device, so nothing later can put that right.
  const auto stream = llvm::find_if(trace.handedStreams,
                                    [](const HandedStream &handed) { return handed.isCurrent; });
  const bool hasStream = stream != trace.handedStreams.end() && isEarlier(*stream);
  const bool isGuarded =
      llvm::count_if(trace.deviceChoices, isEarlier) > llvm::count_if(trace.endedGuards, isOver);
  if (!isOperators(trace, work) ||
      (isGuarded && !(launch && hasStream && isInEarlyStream(trace, *launch, *stream))))
    return {proved};
  // Which device it is compared with is not known, least of all in a check that is not followed.
  const bool mayBeTested =
      goesByCurrentDevice(trace, work) ||
      (!trace.askedDevices.empty() && llvm::any_of(trace.unseenCalls, isEarlier));
  Fails fails = practice()
                    .needing("the tensors are on the current device")
                    .under(Circumstance::UnseenEffect,
                           trace.hasHiddenCallers || mayBeTested ||
                               hasUnseenCallBefore(trace, hasStream ? *stream : work));
  Program &program = engine.analysis.program;
  fails.under(Circumstance::CallersEnsure,
              fails.isClear() &&
                  program.mayCallersCall(
                      trace.entry, {"__cudalint_choose_device", "cudaSetDevice", "set_device"}));
  return {fails.under(Circumstance::UnseenEffect,
                      fails.isClear() && program.mayBeCalledThroughTable(trace.entry)),
          {isGuarded ? stream->place : Place()},
          place};
}

bool isDeviceAwaitedAfter(Terms &terms, const Trace &trace, const Event &work) {
  return llvm::any_of(after(trace.syncs, work), [&](const Sync &sync) {
    return sync.kind == Sync::Kind::Device && terms.implies(work.when, sync.when);
  });
}

Verdict isInCurrentStream(const Trace &trace, const Event &work, Term stream, Place streamPlace) {
  // A variable may be set where that is not seen. A helper's parameter is what the operator gave
  // it.
  const auto isWritten = [&](const Variable *parameter) {
    return parameter->name == streamPlace.text();
  };
  const bool isByDefault =
      isDefaultStream(stream) &&
      (isWrittenAsDefault(streamPlace) || llvm::any_of(work.stack->callee->parameters, isWritten));
  const auto waitsBefore = [&](const Sync &sync) {
    return sync.kind == Sync::Kind::Device && sync.order < work.order;
  };
  const bool isByName = stream->is(legacyHandle);
  if (!isOperators(trace, work) || !(isByDefault || isByName) ||
      llvm::any_of(trace.syncs, waitsBefore))
    return proved;
  // Code that names both streams, or waits for anything, may have put them in order.
  const bool mayBeOrdered =
      isByName && (llvm::any_of(trace.handedStreams, std::mem_fn(&HandedStream::isCurrent)) ||
                   (!trace.syncs.empty() && trace.syncs.front().order < work.order));
  return practice()
      .needing("the current stream is the default one")
      .under(Circumstance::UnseenEffect, mayBeOrdered);
}

} // namespace

Decision<WrongDevice> decide(Engine &engine, const OnTensorsDevice &launched) {
  return isOnTensorsDevice(engine, launched.trace, launched.event, &launched.event,
                           placeInModule(engine.analysis.module(), launched.event));
}

/// A binding takes the current stream, and its last call hands that to the launcher.
Decision<WrongDevice> decide(Engine &engine, const CallsOnTensorsDevice &binding) {
  const Trace &trace = binding.trace;
  const auto call = llvm::find_if(llvm::reverse(trace.unseenCalls), [](const UnseenCall &each) {
    return each.mayNameKernels && !isInDestructor(each);
  });
  const auto isBefore = [&](const HandedStream &stream) {
    return stream.isCurrent && stream.order < call->order;
  };
  if (!trace.launches.empty() || call == trace.unseenCalls.rend() ||
      llvm::none_of(trace.handedStreams, isBefore))
    return {proved};
  return isOnTensorsDevice(engine, trace, *call, nullptr, call->place);
}

Decision<NoDetail> decide(Engine &engine, const InCurrentStream &launched) {
  const Launch &launch = launched.event;
  const bool setsUp =
      anyActivation(launch, [](const CallSite &site) { return site.callee->isConstructor; }) &&
      isDeviceAwaitedAfter(engine.terms, launched.trace, launch);
  // A launch by a call names its configuration, whose stream may have been left out.
  return {under(isInCurrentStream(launched.trace, launch, launch.stream,
                                  launch.returnsStatus ? Place() : launch.streamPlace),
                Circumstance::SeldomMeant, setsUp)};
}

Decision<NoDetail> decide(Engine &engine, const QueuedInCurrentStream &queued) {
  const Transfer &work = queued.event;
  // Code that waits for the whole device afterwards is setting something up.
  return {under(isInCurrentStream(queued.trace, work, work.stream, work.streamPlace),
                Circumstance::SeldomMeant, isDeviceAwaitedAfter(engine.terms, queued.trace, work))};
}

} // namespace cudalint
