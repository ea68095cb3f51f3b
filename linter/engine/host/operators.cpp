// What PyTorch expects of an operator: its device, its stream, and tensors of any layout.
#include "analysis/trace/events.h"
#include "analysis/trace/pointers.h"
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

using Did = TensorUse::Kind;

bool isCallers(const Object *tensor) {
  return tensor && tensor->isOutside && tensor->fill == Object::Fill::Input;
}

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
           return use.kind == Did::Pointer && use.order < launch.order;
         });
}

bool hasUnseenCallBefore(const Trace &trace, const Event &launch) {
  return trace.entry->hasErrors || llvm::any_of(trace.unseenCalls, [&](const UnseenCall &call) {
           return call.order < launch.order && !call.isNamedLikeCheck;
         });
}

/// An operator that is bound in another file may well have a wrapper there, or in Python.
bool isBoundHere(const Trace &trace) {
  const llvm::StringRef text = trace.entry->place.file->text;
  return text.contains("PYBIND11_MODULE") || text.contains("TORCH_LIBRARY");
}

class Layouts {
public:
  Layouts(const Run &run) : trace(run.trace), launch(run.launch) {}

  /// The first step that takes the elements for adjacent.
  const Step *assumesDense(const TensorUse &pointer) const {
    if (find(Did::Query, pointer.tensor))
      return nullptr;
    const TensorUse *accessor = find(Did::Accessor, pointer.tensor);
    return firstStep(pointer, [&](const Step &step) {
      return accessor ? isVector(step, pointer) && !accessor->innerStride->isConstant() &&
                            step.offset->has(OnCounter | OnThread)
                      : step.offset->has(OnCoordinates | OnData) && !goesByStrides(step);
    });
  }

  const Step *assumesAligned(const TensorUse &pointer) const {
    // Each type that a tensor is taken as has a buffer of its own.
    const auto isTested = [&](const TensorUse &use) {
      return callersTensorBehind(use) == callersTensorBehind(pointer) && use.buffer &&
             isAddressTested(*use.buffer);
    };
    return llvm::any_of(trace.tensorUses, isTested)
               ? nullptr
               : firstStep(pointer, [&](const Step &step) { return isVector(step, pointer); });
  }

  /// Where the tensor got the strides of one that the operator itself does not trust to be dense.
  const TensorUse *inheritsStrides(const TensorUse &pointer) const {
    const TensorUse *made = find(Did::Like, pointer.tensor);
    return made && isCallers(made->buffer) && find(Did::Copy, made->buffer) &&
                   !find(Did::Query, made->buffer)
               ? made
               : nullptr;
  }

  /// `contiguous()` hands a dense slice back as it is, wherever that starts.
  const Object *callersTensorBehind(const TensorUse &pointer) const {
    const TensorUse *same = find(Did::Same, pointer.tensor);
    const Object *tensor = same ? same->buffer : pointer.tensor;
    return isCallers(tensor) ? tensor : nullptr;
  }

  /// Whether the operator shows, by what it does for another tensor, that this is its business.
  bool seesToDensity() const {
    return llvm::any_of(trace.tensorUses, [](const TensorUse &use) {
      return (use.kind == Did::Query || use.kind == Did::Copy) && isCallers(use.tensor);
    });
  }

  bool seesToAlignment() const {
    return llvm::any_of(trace.tensorUses, [&](const TensorUse &use) {
      return use.buffer && isAddressTested(*use.buffer);
    });
  }

private:
  static bool isVector(const Step &step, const TensorUse &pointer) {
    return pointer.elementBytes > 0 && step.type->alignment >= 8 &&
           step.type->alignment > pointer.elementBytes;
  }

  /// Slices of one tensor are often all indexed with the strides of the first.
  bool goesByStrides(const Step &step) const {
    Variables inputs;
    collectVariables(step.offset, OnHost, inputs);
    return llvm::any_of(inputs, [&](Term input) {
      const Cell cell = trace.sources.cells.lookup(input);
      return isCallers(cell.object) && cell.object->type && cell.offset->isConstant() &&
             memberPath(cell.object->type, static_cast<uint64_t>(cell.offset->value))
                 .starts_with(".strides");
    });
  }

  bool isAddressTested(const Object &buffer) const {
    return llvm::any_of(trace.remainders, [&](const auto &remainder) {
      return buffer.address && mentions(remainder.dividend, buffer.address);
    });
  }

  const TensorUse *find(Did kind, const Object *tensor) const {
    const auto found = llvm::find_if(trace.tensorUses, [&](const TensorUse &use) {
      return use.kind == kind && use.tensor == tensor;
    });
    return found == trace.tensorUses.end() ? nullptr : &*found;
  }

  const Step *firstStep(const TensorUse &pointer,
                        llvm::function_ref<bool(const Step &)> test) const {
    const auto found = llvm::find_if(launch.run->steps, [&](const Step &step) {
      return step.isAccess() && step.object == pointer.buffer && test(step);
    });
    return found == launch.run->steps.end() ? nullptr : &*found;
  }

  const Trace &trace;
  const Launch &launch;
};

/// Where the operator asks for the pointer. A helper that only takes it is no place for a check.
Place placeInOperator(const TensorUse &use) {
  Place place = use.place;
  for (const CallSite *site = use.stack; site && site->caller; site = site->caller) {
    if (site->callee->origin != Function::Origin::User)
      continue;
    if (!site->callee->returnType->isPointer() || !site->place)
      break;
    place = site->place;
  }
  return place;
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

Verdict isOnTensorsDevice(Engine &engine, const Trace &trace, const Event &work) {
  const auto isEarlier = [&](const Event &event) { return event.order < work.order; };
  const auto isOver = [&](const Event &end) {
    return isEarlier(end) && engine.terms.implies(work.when, end.when);
  };
  if (!isOperators(trace, work) ||
      llvm::count_if(trace.deviceChoices, isEarlier) > llvm::count_if(trace.endedGuards, isOver))
    return proved;
  // The current stream is that of the current device, so nothing later can put that right.
  const auto stream = llvm::find_if(trace.handedStreams,
                                    [](const HandedStream &handed) { return handed.isCurrent; });
  const bool hasStream = stream != trace.handedStreams.end() && isEarlier(*stream);
  Fails fails =
      practice()
          .needing("the tensors are on the current device")
          .under(Circumstance::UnseenEffect,
                 trace.hasHiddenCallers || hasUnseenCallBefore(trace, hasStream ? *stream : work));
  Program &program = engine.analysis.program;
  fails.under(Circumstance::CallersEnsure,
              fails.isClear() &&
                  program.mayCallersCall(
                      trace.entry, {"__cudalint_choose_device", "cudaSetDevice", "set_device"}));
  return fails.under(Circumstance::UnseenEffect,
                     fails.isClear() && program.mayBeCalledThroughTable(trace.entry));
}

Verdict isInCurrentStream(const Trace &trace, const Event &work, Term stream, Place streamPlace) {
  const llvm::StringRef written = streamPlace ? streamPlace.text() : "0";
  // A variable may be set where that is not seen. A helper's parameter is what the operator gave
  // it.
  const bool isPassedOn =
      !llvm::is_contained({"0", "NULL", "nullptr"}, written) &&
      llvm::none_of(work.stack->callee->parameters,
                    [&](const Variable *parameter) { return parameter->name == written; });
  const auto waitsBefore = [&](const Sync &sync) {
    return sync.kind == Sync::Kind::Device && sync.order < work.order;
  };
  if (!isOperators(trace, work) || !isDefaultStream(stream) || isPassedOn ||
      llvm::any_of(trace.syncs, waitsBefore))
    return proved;
  return practice().needing("the current stream is the default one");
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const OnTensorsDevice &launched) {
  return {isOnTensorsDevice(engine, launched.trace, launched.event),
          {},
          placeInModule(engine.analysis.module(), launched.event)};
}

/// A binding takes the current stream, and its last call hands that to the launcher.
Decision<NoDetail> decide(Engine &engine, const CallsOnTensorsDevice &binding) {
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
  return {isOnTensorsDevice(engine, trace, *call), {}, call->place};
}

Decision<NoDetail> decide(Engine & /*engine*/, const InCurrentStream &launched) {
  const Launch &launch = launched.event;
  // A launch by a call names its configuration, whose stream may have been left out.
  return {isInCurrentStream(launched.trace, launch, launch.stream,
                            launch.returnsStatus ? Place() : launch.streamPlace)};
}

Decision<NoDetail> decide(Engine &engine, const QueuedInCurrentStream &queued) {
  const Transfer &work = queued.event;
  // Code that waits for the whole device afterwards is setting something up.
  const bool isAwaited = llvm::any_of(after(queued.trace.syncs, work), [&](const Sync &sync) {
    return sync.kind == Sync::Kind::Device && engine.terms.implies(work.when, sync.when);
  });
  return {under(isInCurrentStream(queued.trace, work, work.stream, work.streamPlace),
                Circumstance::SeldomMeant, isAwaited)};
}

Decisions<LayoutFault> decide(Engine & /*engine*/, const LayoutSeenTo &run) {
  const Trace &trace = run.trace;
  const Layouts layouts(run);
  Decisions<LayoutFault> decisions;
  llvm::SmallPtrSet<const Object *, 8> seen;
  // In a dispatch, the last pointer before the launch is the one of its type.
  for (const TensorUse &use : llvm::reverse(trace.tensorUses)) {
    if (use.kind != Did::Pointer || use.order > run.launch.order || !use.buffer ||
        !seen.insert(use.buffer).second)
      continue;
    const TensorUse *made = layouts.inheritsStrides(use);
    const Object *given = made ? made->buffer : layouts.callersTensorBehind(use);
    if (!given)
      continue;
    const Fails fails =
        practice()
            .under(Circumstance::TakesInput)
            .under(Circumstance::UnseenEffect, given->isEscaped || trace.entry->hasErrors);
    const std::string &name = use.buffer->name;
    if (const Step *step = made || given == use.tensor ? layouts.assumesDense(use) : nullptr)
      decisions.push_back(
          {Fails(fails)
               .needing(name + ".is_contiguous()")
               .under(Circumstance::SeldomMeant, !layouts.seesToDensity() && !isBoundHere(trace)),
           {{step}, false, &use, made},
           placeInOperator(made ? *made : use)});
    else if (const Step *vector = made ? nullptr : layouts.assumesAligned(use))
      decisions.push_back(
          {Fails(fails)
               .needing("uintptr_t(" + name + ".data_ptr()) % " +
                        toString(vector->type->alignment) + " == 0")
               .under(Circumstance::SeldomMeant, !layouts.seesToAlignment() && !isBoundHere(trace)),
           {{vector}, true, &use},
           placeInOperator(use)});
  }
  std::ranges::reverse(decisions);
  return decisions;
}

} // namespace cudalint
