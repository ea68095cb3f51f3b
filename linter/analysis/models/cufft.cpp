// cuFFT, by "Data Layout" in its manual: a real transform of n points has n / 2 + 1 complex ones.
#include "analysis/models/model.h"

namespace cudalint {
namespace {

// Where a plan keeps its state. With no points, its layout is not known.
constexpr Int streamCell = 0;
constexpr Int pointsCell = 8; ///< Along the last dimension.
constexpr Int rowsCell = 16;  ///< The other dimensions, times the batch.

Term plan(ModelCall &call, Term points, Term rows) {
  const Term handle = createHandle(call);
  call.machine.poke(call.terms().add(handle, pointsCell), points, &sizeCell);
  call.machine.poke(call.terms().add(handle, rowsCell), rows, &sizeCell);
  return handle;
}

/// `cufftPlanMany(plan, rank, n, inembed, ..., onembed, ..., type, batch)`. Only with no embedding
/// is the layout the basic one.
Term planMany(ModelCall &call) {
  Terms &terms = call.terms();
  const auto isNull = [&](Term list) {
    return list->is(0) || list == call.machine.memory.nullPointer();
  };
  const Int rank = call[1]->constant().value_or(0);
  if (!Range{1, 3}.contains(rank) || !isNull(call[3]) || !isNull(call[6]))
    return createHandle(call);
  const auto extent = [&](Int axis) {
    return call.machine.peek(terms.add(call[2], 4 * axis), &extentCell);
  };
  Term rows = call.number(10);
  for (Int axis = 0; axis + 1 < rank; ++axis)
    rows = terms.multiply(rows, extent(axis));
  return plan(call, extent(rank - 1), rows);
}

/// The two buffers fit each other, but as those of a plan twice as long.
void requireRealLength(ModelCall &call, const Object &plan, Term points, Term rows, Int realBytes) {
  Terms &terms = call.terms();
  const Object *spectrum = onlyObjectOf(terms, call[1], call.machine.when);
  const Object *signal = onlyObjectOf(terms, call[2], call.machine.when);
  if (!spectrum || !signal || spectrum == signal || !spectrum->size || !signal->size)
    return;
  const auto holds = [&](const Object &buffer, Term elements) {
    return terms
        .equal(unwrapped(buffer.size), terms.scale(terms.multiply(elements, rows), realBytes))
        ->isTrue();
  };
  const Term length = terms.linear({points}, {2}, -2);
  if (holds(*spectrum, terms.scale(points, 2)) && holds(*signal, length))
    call.machine.require(call.place(),
                         {.holds = terms.compare(Kind::AtMost, points, 2),
                          .breach = "the plan is for {0} real points, but the buffers are for {1}, "
                                    "so the rest is never written",
                          .shown = {points, length},
                          .advice = "a plan's size counts the real points, not the complex ones",
                          .cause = plan.origin});
}

/// `cufftExecR2C(plan, input, output)` and its kin.
Term execute(ModelCall &call) {
  Machine &machine = call.machine;
  Terms &terms = call.terms();
  const Object *plan = onlyObjectOf(terms, call[0], machine.when);
  const Term points = plan ? machine.peek(terms.add(call[0], pointsCell), &sizeCell) : nullptr;
  if (!plan || plan->space != Space::Handle || points->is(0))
    return nullptr;
  const Term rows = machine.peek(terms.add(call[0], rowsCell), &sizeCell);
  const Term stream = machine.peek(terms.add(call[0], streamCell), &pointerCell);
  const llvm::StringRef kind = llvm::StringRef(call.function.name).take_back(3);
  const Int realBytes = kind.contains('Z') ? 8 : 4;
  const auto isReal = [](char side) { return side == 'R' || side == 'D'; };
  const Term complexPoints = isReal(kind.front()) || isReal(kind.back())
                                 ? terms.add(terms.divide(points, terms.number(2)), 1)
                                 : points;
  const auto bytesOf = [&](char side) {
    return terms.scale(terms.multiply(rows, isReal(side) ? points : complexPoints),
                       isReal(side) ? realBytes : 2 * realBytes);
  };
  if (isReal(kind.back()))
    requireRealLength(call, *plan, points, rows, realBytes);
  touchOperand(call, 1, call[1], bytesOf(kind.front()), /*isWrite=*/false, stream);
  touchOperand(call, 2, call[2], bytesOf(kind.back()), /*isWrite=*/true, stream);
  return call.nothing();
}

} // namespace

llvm::ArrayRef<Model> cufftModels() {
  static const Model models[] = {
      {"cufftPlan1d", 4,
       [](ModelCall &call) { return plan(call, call.number(1), call.number(3)); }},
      {"cufftPlan2d", 4,
       [](ModelCall &call) { return plan(call, call.number(2), call.number(1)); }},
      {"cufftPlan3d", 5,
       [](ModelCall &call) {
         return plan(call, call.number(3), call.terms().multiply(call.number(1), call.number(2)));
       }},
      {"cufftPlanMany", 11, planMany},
      {"cufftSetStream", 2,
       [](ModelCall &call) {
         call.machine.poke(call.terms().add(call[0], streamCell), call[1], &pointerCell);
         return call.nothing();
       }},
      {"cufftExecC2C cufftExecR2C cufftExecC2R cufftExecZ2Z cufftExecD2Z cufftExecZ2D", 3, execute},
  };
  return models;
}

} // namespace cudalint
