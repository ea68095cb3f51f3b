// The runtime API's launches, streams, events and limits.
#include "analysis/limits.h"
#include "analysis/models/model.h"

#include <llvm/ADT/StringSwitch.h>
#include <map>

namespace cudalint {
namespace {

constexpr Int pageableMemoryAccess = 88;  // cudaDevAttrPageableMemoryAccess
constexpr Int stackLimit = 0;             // cudaLimitStackSize
constexpr Int maxDynamicSharedMemory = 8; // cudaFuncAttributeMaxDynamicSharedMemorySize

void forEachKernel(Term kernel, llvm::function_ref<void(const Function *)> visit) {
  if (kernel->kind != Kind::Choice)
    return visit(kernel->function);
  forEachKernel((*kernel)[1], visit);
  forEachKernel((*kernel)[2], visit);
}

/// `arguments` is an array with the address of each.
Term launchWithArray(ModelCall &call, Term kernels, Launch made, Term arguments) {
  Machine &machine = call.machine;
  made.place = call.place();
  made.returnsStatus = true;
  made.isCooperative |= llvm::StringRef(call.function.name).contains("Cooperative");
  const Function *kernel = nullptr;
  forEachKernel(kernels, [&](const Function *candidate) { kernel = candidate; });
  if (!kernel)
    machine.expose(arguments, nullptr, call.place());
  for (const auto [index, parameter] : llvm::enumerate(
           kernel ? llvm::ArrayRef(kernel->parameters) : llvm::ArrayRef<const Variable *>())) {
    const Term slot = machine.peek(call.terms().add(arguments, Int{8} * index), &pointerCell);
    made.arguments.push_back(parameter->isByAddress ? slot : machine.peek(slot, parameter->type));
    made.argumentPlaces.emplace_back();
  }
  call.launch(kernels, std::move(made));
  return call.nothing();
}

/// `cudaLaunchKernel(kernel, grid, block, arguments, shared bytes, stream)`
Term launchByRuntime(ModelCall &call) {
  return launchWithArray(
      call, call[0],
      {.grid = readExtents(call.machine, call[1]),
       .block = readExtents(call.machine, call[2]),
       .sharedBytes = call.arguments.size() > 4 ? call.number(4) : call.nothing(),
       .stream = call.streamAt(5),
       .streamPlace = call.operands.size() > 5 ? call.operands[5].place : Place()},
      call[3]);
}

/// `cuLaunchKernel(kernel, six extents, shared bytes, stream, arguments, [packed arguments])`
Term launchByDriver(ModelCall &call) {
  if (call.arguments.size() > 10)
    call.machine.expose(call[10], nullptr, call.place());
  return launchWithArray(call, call[0],
                         {.grid = {call.number(1), call.number(2), call.number(3)},
                          .block = {call.number(4), call.number(5), call.number(6)},
                          .sharedBytes = call.number(7),
                          .stream = call[8],
                          .streamPlace = call.operands[8].place},
                         call[9]);
}

/// A `cudaLaunchAttribute` is an id, and its value 8 bytes on.
void readAttributes(Machine &machine, Term attributes, Term count, Launch &made) {
  constexpr Int bytesOfOne = 72;
  constexpr Int mostAttributes = 16;
  constexpr Int cooperative = 2;      // cudaLaunchAttributeCooperative
  constexpr Int clusterDimension = 4; // cudaLaunchAttributeClusterDimension
  Terms &terms = machine.terms;
  made.hasUnknownAttributes = !count->isConstant() || count->value > mostAttributes;
  for (Int index = 0; !made.hasUnknownAttributes && index < count->value; ++index) {
    const Term id = machine.peek(terms.add(attributes, index * bytesOfOne), &extentCell);
    const Extents value = readExtents(machine, terms.add(attributes, (index * bytesOfOne) + 8));
    made.hasUnknownAttributes =
        !id->isConstant() || (id->is(cooperative) && !value[0]->isConstant()) ||
        (id->is(clusterDimension) && !llvm::all_of(value, std::mem_fn(&TermNode::isConstant)));
    made.isCooperative |= id->is(cooperative) && value[0]->constant().value_or(0) != 0;
    if (id->is(clusterDimension))
      for (auto [extent, given] : llvm::zip(made.cluster, value))
        extent = given->constant().value_or(0);
  }
}

/// From the `cudaLaunchConfig_t` that is the first argument. The driver's differs only in the type
/// of its shared bytes.
Launch configuredLaunch(ModelCall &call, const Type *bytes = &sizeCell) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  Launch made{.grid = readExtents(machine, call[0]),
              .block = readExtents(machine, terms.add(call[0], 12)),
              .sharedBytes = machine.peek(terms.add(call[0], 24), bytes),
              .stream = machine.peek(terms.add(call[0], 32), &pointerCell),
              .returnsStatus = true,
              .streamPlace = call.operands[0].place};
  readAttributes(machine, machine.peek(terms.add(call[0], 40), &pointerCell),
                 machine.peek(terms.add(call[0], 48), &extentCell), made);
  return made;
}

/// `cudaGraphAddKernelNode(&node, graph, dependencies, count, &parameters)`. The kernel runs only
/// with its graph, as one does that is captured in a stream of its own.
Term addKernelNode(ModelCall &call) {
  constexpr Int relaxedMode = 2; // cudaStreamCaptureModeRelaxed
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const auto member = [&](Int offset) { return terms.add(call[4], offset); };
  Object *own = machine.memory.create(Space::Handle, "the graph's", call.place());
  own->isNonBlocking = true;
  const Term stream = terms.address(own);
  machine.havoc(call[0], terms.number(8));
  machine.sync(Sync::Kind::BeginCapture, call.place(), stream, terms.number(relaxedMode));
  launchWithArray(call, machine.peek(member(0), &pointerCell),
                  {.grid = readExtents(machine, member(8)),
                   .block = readExtents(machine, member(20)),
                   .sharedBytes = machine.peek(member(32), &extentCell),
                   .stream = stream},
                  machine.peek(member(40), &pointerCell));
  machine.sync(Sync::Kind::EndCapture, call.place(), stream);
  return call.nothing();
}

/// An argument that is passed by reference, as a parameter of type `wanted` gets it.
Term coerced(ModelCall &call, size_t index, const Type *wanted) {
  Machine &machine = call.machine;
  const Type *given = call.pointee(index);
  // An array decays, and a record goes by its address.
  if (given->isAggregate())
    return call[index];
  const Term value = machine.peek(call[index], given);
  if (!wanted || wanted->isReal() == given->isReal())
    return machine.observe(value, given);
  return machine.realMath(wanted->isReal() ? Shape::ToReal : Shape::ToInteger, {value}, wanted);
}

/// `cudaLaunchKernelEx(&config, kernel, arguments...)`
Term launchWithConfiguration(ModelCall &call) {
  Launch made = configuredLaunch(call);
  made.place = call.place();
  llvm::ArrayRef<const Variable *> parameters;
  forEachKernel(call[1], [&](const Function *kernel) {
    if (kernel)
      parameters = kernel->parameters;
  });
  for (size_t index = 2; index < call.arguments.size(); ++index) {
    made.arguments.push_back(
        coerced(call, index, parameters.empty() ? nullptr : parameters.consume_front()->type));
    made.argumentPlaces.push_back(call.operands[index].place);
  }
  call.launch(call[1], std::move(made));
  return call.nothing();
}

/// A kernel's handle stands for the kernel itself.
Term handleOfKernel(ModelCall &call) {
  call.machine.write(call[0], call[1], &pointerCell, call.operands[0].place);
  return call.nothing();
}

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

/// What a property is on the GPUs that CUDA still supports.
std::optional<Range> rangeOfProperty(llvm::StringRef name) {
  return llvm::StringSwitch<std::optional<Range>>(name)
      .Case("maxThreadsPerBlock", Range{1024, 1024})
      .Case("warpSize", Range{32, 32})
      .Case("sharedMemPerBlock", Range{49152, 49152})
      .Case("sharedMemPerBlockOptin", Range{65536, 232448})
      .Case("sharedMemPerMultiprocessor", Range{65536, 233472})
      .Case("maxThreadsPerMultiProcessor", Range{1024, 2048})
      .Case("multiProcessorCount", Range{8, 256})
      .Case("major", Range{7, 12})
      .Default(std::nullopt);
}

/// Null for a property of which nothing is known.
Term valueOfProperty(Terms &terms, llvm::StringRef name, const Type *type) {
  const std::optional<Range> range = rangeOfProperty(name);
  if (!range)
    return nullptr;
  return range->low == range->high ? terms.number(range->low)
                                   : terms.symbol(Role::Havoc, name, *range, type);
}

Term deviceProperties(ModelCall &call) {
  call.machine.havoc(call[0], call.terms().number(call.pointee(0)->size));
  describeDevice(call.machine, call[0], *call.pointee(0));
  return call.nothing();
}

Term deviceAttribute(ModelCall &call) {
  // By their values in `cudaDeviceAttr`.
  static const std::map<Int, llvm::StringRef> properties{{1, "maxThreadsPerBlock"},
                                                         {8, "sharedMemPerBlock"},
                                                         {10, "warpSize"},
                                                         {16, "multiProcessorCount"},
                                                         {39, "maxThreadsPerMultiProcessor"},
                                                         {75, "major"},
                                                         {81, "sharedMemPerMultiprocessor"},
                                                         {97, "sharedMemPerBlockOptin"}};
  call.machine.trace.asksForPageableAccess |= call[1]->is(pageableMemoryAccess);
  const auto known = properties.find(call[1]->constant().value_or(0));
  const Type *type = call.pointee(0);
  call.machine.poke(call[0],
                    known == properties.end() ? call.machine.unknown(type)
                                              : valueOfProperty(call.terms(), known->second, type),
                    type);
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

/// Both events must be complete, and recording one does not wait for it.
Term elapsedTime(ModelCall &call) {
  Machine &machine = call.machine;
  const Trace &trace = machine.trace;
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

/// The attribute's value is the argument after it. The driver numbers attributes as the runtime
/// does.
Term setKernelAttribute(ModelCall &call, Term kernels, size_t attribute) {
  const bool isKnown = call[attribute]->isConstant();
  if (!isKnown || call[attribute]->is(maxDynamicSharedMemory))
    forEachKernel(kernels, [&](const Function *kernel) {
      call.machine.optIn(kernel, isKnown ? call.number(attribute + 1)->constant() : std::nullopt);
    });
  return call.nothing();
}

} // namespace

Term chooseDevice(ModelCall &call) {
  if (call.machine.isRecording())
    call.machine.trace.deviceChoices.push_back(call.machine.event(call.place()));
  query(call);
  return call.machine.unknown(call.function.returnType);
}

void describeDevice(Machine &machine, Term properties, const Type &type, Properties which) {
  Terms &terms = machine.terms;
  for (const Type::Field &field : type.fields) {
    const Term address = terms.add(properties, field.offset);
    if (const Term value = valueOfProperty(terms, field.name, field.type);
        value && (value->isConstant() || which == Properties::OfOneGpu))
      machine.poke(address, value, field.type);
    if (field.name == "maxGridSize" || field.name == "maxThreadsDim")
      for (const auto [axis, most] :
           llvm::enumerate(field.name == "maxGridSize" ? mostBlocks : mostThreads))
        machine.poke(terms.add(address, Int{4} * axis), terms.number(most), field.type->element);
  }
}

llvm::ArrayRef<Model> cudaExecutionModels() {
  using Kind = Sync::Kind;
  static const Model models[] = {
      {"cudaLaunchKernel cudaLaunchCooperativeKernel", 4, launchByRuntime},
      {"cuLaunchKernel cuLaunchCooperativeKernel", 10, launchByDriver},
      {"cudaLaunchKernelExC", 3,
       [](ModelCall &call) {
         return launchWithArray(call, call[1], configuredLaunch(call), call[2]);
       }},
      {"cuLaunchKernelEx", 4,
       [](ModelCall &call) {
         call.machine.expose(call[3], nullptr, call.place());
         return launchWithArray(call, call[1], configuredLaunch(call, &extentCell), call[2]);
       }},
      {"cudaGraphAddKernelNode", 5, addKernelNode},
      {"cudaGetKernel cudaGetFuncBySymbol", 2, handleOfKernel},
      {"cudaLaunchKernelEx", 2, launchWithConfiguration},
      {"cudaDeviceReset cudaThreadExit", 0, resetDevice},
      {"cudaSetDevice cudaGetDevice", 0, chooseDevice},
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
         return order(call, Kind::BeginCapture, call[0], call.arguments.back());
       }},
      {"cudaStreamEndCapture", 2,
       [](ModelCall &call) {
         call.machine.havoc(call[1], call.terms().number(8));
         return order(call, Kind::EndCapture, call[0], nullptr);
       }},
      {"cudaEventElapsedTime", 3, elapsedTime},
      {"cudaGetDeviceProperties", 1, deviceProperties},
      {"cudaDeviceGetAttribute", 3, deviceAttribute},
      {"cudaGetLastError cudaPeekAtLastError cudaGetDeviceCount "
       "cudaMemGetInfo cudaFuncGetAttributes cudaFuncSetCacheConfig "
       "cudaOccupancy* "
       "cudaProfilerStart cudaProfilerStop",
       0, query},
      {"cudaFuncSetAttribute cudaKernelSetAttributeForDevice cuFuncSetAttribute", 3,
       [](ModelCall &call) { return setKernelAttribute(call, call[0], 1); }},
      {"cuKernelSetAttribute", 3,
       [](ModelCall &call) { return setKernelAttribute(call, call[2], 0); }},
      {"cudaDeviceSetLimit cudaThreadSetLimit", 2,
       [](ModelCall &call) {
         call.machine.trace.raisesStackLimit |= !call[0]->isConstant() || call[0]->is(stackLimit);
         return call.nothing();
       }},
  };
  return models;
}

} // namespace cudalint
