// The runtime's and the driver's calls that launch a kernel or set its attributes, after the
// "Execution Control" parts of their references.
#include "analysis/models/model.h"

namespace cudalint {
namespace {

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

/// The attribute's value is the argument after it. The driver numbers attributes as the runtime
/// does.
Term setKernelAttribute(ModelCall &call, Term kernels, size_t attribute) {
  const bool isKnown = call[attribute]->isConstant();
  if (!isKnown || call[attribute]->is(maxDynamicSharedMemory))
    forEachKernel(kernels, [&](const Function *kernel) {
      call.machine.optIn(kernel, isKnown ? call.number(attribute + 1) : nullptr);
    });
  return call.nothing();
}

} // namespace

llvm::ArrayRef<Model> cudaLaunchModels() {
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
      {"cudaFuncSetAttribute cudaKernelSetAttributeForDevice cuFuncSetAttribute", 3,
       [](ModelCall &call) { return setKernelAttribute(call, call[0], 1); }},
      {"cuKernelSetAttribute", 3,
       [](ModelCall &call) { return setKernelAttribute(call, call[2], 0); }},
  };
  return models;
}

} // namespace cudalint
