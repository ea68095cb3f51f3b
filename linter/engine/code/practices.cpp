// Habits that the code shows without being run.
#include "engine/engine.h"
#include "engine/witnesses.h"

namespace cudalint {
namespace {

bool hasEffect(Program &program, const Function *function) {
  if (function->name == "cudaPeekAtLastError")
    return false;
  if (!function->hasBody)
    return function->returnType->isStatus;
  // A getter may set something up on its first call, but nothing depends on this one.
  return !function->returnType->isPointer() &&
         llvm::any_of(program.reachableFrom(function), [](const Function *callee) {
           return callee->isKernel || (!callee->hasBody && callee->returnType->isStatus &&
                                       !llvm::StringRef(callee->name).contains("Get") &&
                                       !callee->name.starts_with("cudaPeek"));
         });
}

} // namespace

Decision<NoDetail> decide(Engine &engine, const Dispensable &call) {
  return {hasEffect(engine.analysis.program, &call.callee) ? Verdict(practice()) : proved};
}

Decision<NoDetail> decide(Engine & /*engine*/, const Avoided & /*avoided*/) { return {practice()}; }

} // namespace cudalint
