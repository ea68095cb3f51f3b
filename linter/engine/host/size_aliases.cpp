#include "engine/host/size_aliases.h"

#include "analysis/trace/events.h"

namespace cudalint {

bool isCappedByAlias(const Trace &trace, const Event &event, Term size, Int value) {
  const Object *tensor = trace.sources.cells.lookup(size).object;
  const auto own = trace.dimensions.find(size);
  const auto mayBeSame = [&](Term other) {
    const auto named = trace.dimensions.find(other);
    if (named == trace.dimensions.end())
      return llvm::is_contained(trace.elementCounts, other);
    // The first and the last are one only in a vector.
    const auto [fromEnd, fromStart] = std::minmax(own->second, named->second);
    return fromEnd < 0 && fromStart >= 0 && fromStart - fromEnd > 1;
  };
  return tensor && own != trace.dimensions.end() &&
         llvm::any_of(checksBefore(trace, event), [&](Term test) {
           return test->kind == Kind::AtMost && test->value < value &&
                  trace.sources.cells.lookup((*test)[0]).object == tensor && mayBeSame((*test)[0]);
         });
}

} // namespace cudalint
