// Whether an index that is loaded from data has its range tested.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

/// The loaded value that `offset` grows with, past any limit. A mask, a clamp or `%` sets one.
Term unlimitedData(Term offset) {
  if (offset->kind == Kind::Opaque)
    return offset->role == Role::Data && !offset->has(OnExchange) ? offset : nullptr;
  if (offset->kind != Kind::Sum && offset->kind != Kind::Product && offset->kind != Kind::Wrap)
    return nullptr;
  for (const Term part : offset->operands)
    if (const Term data = unlimitedData(part))
      return data;
  return nullptr;
}

} // namespace

Decisions<OneStep> decide(Engine & /*engine*/, const IndexesTested &run) {
  Decisions<OneStep> decisions;
  for (const Step &step : run.steps()) {
    const Term data = step.isAccess() && step.object ? unlimitedData(step.offset) : nullptr;
    if (!data || mentions(step.when, data))
      continue;
    const Term size = step.object->size;
    const bool alwaysFits = size && size->isConstant()
                                ? Range{0, size->value - step.bytes()}.contains(step.offset->range)
                                : Range{0, UINT8_MAX}.contains(data->range);
    if (!alwaysFits)
      decisions.push_back({practice(), {&step}, step.place});
  }
  return decisions;
}

} // namespace cudalint
