// What a PyTorch operator's kernel takes for granted of a caller's tensor.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

using Did = TensorUse::Kind;

bool isCallers(const Object *tensor) { return tensor && tensor->isCallers(); }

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
    return llvm::any_of(trace.tensorUses, [&](const TensorUse &use) {
      return use.kind == Did::Query && use.innerStride->role == Role::Input &&
             mentions(step.offset, use.innerStride);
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

} // namespace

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
