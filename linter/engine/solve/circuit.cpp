#include "engine/solve/circuit.h"

#include "analysis/trace/object.h"
#include <llvm/ADT/BitVector.h>

namespace cudalint {

Circuit::Wire Circuit::add(Term term) {
  if (const auto found = wires.find(term); found != wires.end())
    return found->second;
  Gate gate{term};
  if (term->isConstant() || term->kind == Kind::Real) {
    gate.value = term->value;
  } else if (term->kind == Kind::Address) {
    gate.value = term->object->numericAddress();
  } else if (term->kind == Kind::Code) {
    gate.value = term->id + 1;
  } else if (!term->isLeaf()) {
    llvm::SmallVector<Wire, 8> own;
    for (const Term operand : term->operands)
      own.push_back(add(operand));
    gate.firstOperand = static_cast<unsigned>(operands.size());
    llvm::append_range(operands, own);
    for (const Wire operand : own) {
      uses.push_back({static_cast<Wire>(gates.size()), gates[operand].lastUse});
      gates[operand].lastUse = static_cast<unsigned>(uses.size() - 1);
    }
  }
  gates.push_back(gate);
  return wires[term] = static_cast<Wire>(gates.size() - 1);
}

void Circuit::join(Term variable, Term other) { wires.try_emplace(variable, add(other)); }

llvm::ArrayRef<Circuit::Wire> Circuit::operandsOf(const Gate &gate) const {
  return llvm::ArrayRef(operands).slice(gate.firstOperand,
                                        gate.term->isLeaf() ? 0 : gate.term->operands.size());
}

void Circuit::compute(Gate &gate) {
  const llvm::ArrayRef<Wire> inputs = operandsOf(gate);
  const Kind kind = gate.term->kind;
  computed += static_cast<int64_t>(inputs.size());
  if (kind == Kind::Choice) {
    const std::optional<Int> condition = valueOf(inputs[0]);
    gate.value = condition ? valueOf(inputs[*condition != 0 ? 1 : 2]) : std::nullopt;
    return;
  }
  if (gate.term->isComparison()) {
    const std::optional<Int> &form = gates[inputs[0]].value;
    gate.value = form ? apply(*gate.term, *form) : std::nullopt;
    return;
  }
  llvm::SmallVector<Int, 16> values;
  for (const Wire input : inputs) {
    const std::optional<Int> &value = gates[input].value;
    // An operand that is not needed may well be undefined.
    if (value && ((kind == Kind::And && *value == 0) || (kind == Kind::Or && *value == 1))) {
      gate.value = value;
      return;
    }
    if (value)
      values.push_back(*value);
  }
  gate.value = values.size() == inputs.size() ? apply(*gate.term, values) : std::nullopt;
}

void Circuit::set(Wire variable, Int value) { gates[variable].value = value; }

void Circuit::settle() {
  for (Gate &gate : gates)
    if (!gate.term->isLeaf())
      compute(gate);
}

llvm::ArrayRef<Circuit::Wire> Circuit::dependents(Wire variable) {
  const auto [slot, isNew] = followers.try_emplace(variable);
  if (!isNew)
    return slot->second;
  llvm::BitVector depends(static_cast<unsigned>(gates.size()));
  depends.set(variable);
  // Every user comes after its operands, so one pass over the marked wires reaches them all.
  for (int wire = depends.find_first(); wire >= 0; wire = depends.find_next(wire)) {
    for (unsigned use = gates[wire].lastUse; use != noUse; use = uses[use].previous)
      depends.set(uses[use].user);
    if (static_cast<Wire>(wire) != variable)
      slot->second.push_back(wire);
  }
  computed += static_cast<int64_t>(slot->second.size());
  return slot->second;
}

std::vector<Circuit::Wire> Circuit::path(Wire variable, Wire goal) {
  llvm::BitVector isNeeded(goal + 1);
  isNeeded.set(goal);
  std::vector<Wire> needed;
  for (const Wire wire : llvm::reverse(dependents(variable)))
    if (wire <= goal && isNeeded[wire]) {
      needed.push_back(wire);
      for (const Wire operand : operandsOf(gates[wire]))
        isNeeded.set(operand);
    }
  std::ranges::reverse(needed);
  return needed;
}

void Circuit::change(Wire variable, Int value) {
  changeAlong(variable, value, dependents(variable));
}

void Circuit::changeAlong(Wire variable, Int value, llvm::ArrayRef<Wire> path) {
  set(variable, value);
  for (const Wire wire : path)
    compute(gates[wire]);
}

} // namespace cudalint
