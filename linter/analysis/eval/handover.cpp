#include "analysis/eval/handover.h"

namespace cudalint {

void noteHandover(Machine &machine, const Trace &callee, llvm::ArrayRef<Term> arguments,
                  Place call) {
  Handover made{machine.event(call), &callee};
  llvm::DenseMap<const Object *, Term> pointers;
  const auto pairUp = [&](Term input, Term value) {
    if (input->kind == Kind::Address)
      pointers[input->object] = value;
    else if (input->role == Role::Input && !value->has(OnAddress | OnData | OnCarried | OnStatus))
      made.inputs.emplace_back(input, value);
  };
  for (const auto [input, argument] : llvm::zip(callee.sources.arguments, arguments))
    pairUp(input, argument);
  // The cell of a pointer comes before those that are read through it.
  for (const auto &[input, cell] : callee.sources.cells)
    if (const Term pointer = pointers.lookup(cell.object);
        pointer && cell.offset->isConstant() && cell.type->isIntegerLike())
      pairUp(input, machine.peek(machine.terms.add(pointer, cell.offset), cell.type));
  machine.trace.handovers.push_back(std::move(made));
}

} // namespace cudalint
