#include "engine/solve/vector_sizes.h"

#include "engine/solve/scenario.h"

namespace cudalint {

llvm::SmallVector<Term, 2> vectorSizesOf(Terms &terms, const Trace &trace, const Launch &launch) {
  llvm::SmallVector<Term, 2> equalities;
  if (trace.elementCounts.empty() || trace.rowCounts.empty())
    return equalities;
  llvm::SmallVector<Term, 16> parts(llvm::ArrayRef(launch.arguments));
  llvm::append_range(parts, launch.grid);
  for (const Step &step : launch.run->steps)
    if (step.object && step.object->size)
      parts.push_back(step.object->size);
  llvm::MapVector<const Object *, Variables> byTensor;
  for (const Term part : parts)
    for (const Term size : terms.hostVariables(part))
      if (const auto cell = trace.sources.cells.find(size);
          cell != trace.sources.cells.end() &&
          !llvm::is_contained(byTensor[cell->second.object], size))
        byTensor[cell->second.object].push_back(size);
  for (const Variables &sizes : llvm::make_second_range(byTensor)) {
    if (sizes.size() != 2 ||
        std::ranges::find_first_of(sizes, trace.elementCounts) == sizes.end() ||
        std::ranges::find_first_of(sizes, trace.rowCounts) == sizes.end())
      continue;
    bool isDivided = false;
    for (const Term part : parts)
      forEachSubterm(part, OnHost, [&](Term inner) {
        isDivided |= inner->kind == Kind::Quotient && isSubset(sizes, terms.hostVariables(inner));
      });
    if (!isDivided)
      equalities.push_back(terms.equal(sizes[0], sizes[1]));
  }
  return equalities;
}

} // namespace cudalint
