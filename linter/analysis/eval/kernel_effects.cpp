#include "analysis/eval/kernel_effects.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/SaveAndRestore.h>

namespace cudalint {

void applyKernelEffects(Machine &machine, const Launch &made) {
  Terms &terms = machine.terms;
  struct Touch {
    llvm::SmallVector<Term, 4> conditions;
    llvm::SmallVector<const Step *, 4> steps;
  };
  llvm::MapVector<std::pair<Object *, unsigned>, Touch> touched;
  bool writesUnknownMemory = !made.run || made.run->isPartial;
  for (const Step &step : made.run ? llvm::ArrayRef(made.run->steps) : llvm::ArrayRef<Step>()) {
    writesUnknownMemory |= (step.writes() && !step.object) || step.kind == Step::Kind::Unresolved;
    if (!step.isAccess() || !step.object || step.object->space == Space::Local ||
        step.object->space == Space::Shared)
      continue;
    Touch &touch = touched[{step.object, step.writes()}];
    const llvm::SmallVector<Term, 4> onHost(llvm::make_filter_range(
        conjuncts(step.when), [](Term part) { return !part->has(OnCoordinates | OnData); }));
    if (const Term condition = terms.all(onHost); !llvm::is_contained(touch.conditions, condition))
      touch.conditions.push_back(condition);
    touch.steps.push_back(&step);
  }
  for (const auto &[key, touch] : touched) {
    const auto [object, isWrite] = key;
    const llvm::SaveAndRestore entry(machine.when,
                                     terms.both(machine.when, terms.any(touch.conditions)));
    Use use{.by = Use::By::Kernel,
            .isWrite = isWrite != 0,
            .stream = made.stream,
            .launch = &made,
            .pointer = touch.steps[0]->place};
    use.place = made.place;
    machine.use(terms.address(object), use);
    const bool writesMembers =
        touch.steps.size() <= 8 &&
        llvm::all_of(touch.steps, [](const Step *step) { return step->offset->isConstant(); });
    for (const Step *step : llvm::ArrayRef(touch.steps)
                                .take_front(!isWrite        ? 0
                                            : writesMembers ? 8
                                                            : 1))
      machine.havoc(
          terms.add(terms.address(object), writesMembers ? step->offset : terms.number(0)),
          writesMembers ? terms.number(step->bytes()) : nullptr);
  }
  if (!writesUnknownMemory)
    return;
  for (const auto [index, argument] : llvm::enumerate(made.arguments)) {
    const bool isDeclared = made.kernel && index < made.kernel->parameters.size();
    machine.expose(argument, isDeclared ? made.kernel->parameters[index]->type : nullptr,
                   made.place, Use::By::Kernel);
  }
}

} // namespace cudalint
