#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void collectCalls(const Node &node, bool isAsserted, std::vector<const Node *> &asserted,
                  llvm::DenseSet<uint32_t> &elsewhere) {
  if (node.op == Op::Call && isAsserted)
    asserted.push_back(&node);
  else if (node.op == Op::Call)
    elsewhere.insert(node.place.begin);
  for (const Node &operand : node.operands)
    collectCalls(operand, isAsserted || node.op == Op::Assert, asserted, elsewhere);
}

void check(Checks &checks) {
  for (const Function &function : checks.analysis.module().functions) {
    if (checks.analysis.program.assertsIn(&function).empty())
      continue;
    std::vector<const Node *> asserted;
    llvm::DenseSet<uint32_t> elsewhere;
    collectCalls(function.body, false, asserted, elsewhere);
    for (const Node *call : asserted)
      // A macro may use its argument twice, and then one use stays in every build.
      if (!elsewhere.contains(call->place.begin))
        for (const auto &needed : checks.require(Dispensable{{call->place}, *call->function}))
          needed
              .report(
                  call->place,
                  text("'{0}' is called inside 'assert', so a build with -DNDEBUG never calls it",
                       call->function->name))
              .advice("make the call outside the assert, and check its status in every build");
  }
}

} // namespace

extern const Rule checkInAssert{
    .id = "check-in-assert",
    .summary = "A CUDA call sits inside `assert`, so a release build deletes it.",
    .why = R"(
With `-DNDEBUG`, `assert` does not evaluate its argument. The allocation, copy or sync disappears
together with its check. The debug build works, and the release build gives wrong results with no
error.

It is always a warning.
)",
    .bad = R"(
#include <cassert>
#include <cstdlib>

float download(const float *value) {
  float host = 0.0f;
  assert(cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost) == cudaSuccess);
  return host;
}
)",
    .good = R"(
#include <cstdlib>

float download(const float *value) {
  float host = 0.0f;
  cudaError_t status = cudaMemcpy(&host, value, sizeof host, cudaMemcpyDeviceToHost);
  if (status != cudaSuccess) std::abort();
  return host;
}
)",
    .fix = R"(
Make the call outside the `assert`, and test its status with a check that stays in every build.
)",
    .quiet = R"(
- An `assert` on a status that was stored first.
- A macro that is named like an assert but is always on.
- An `assert` whose calls have no effect.
- A macro that also makes the call outside its `assert`.
)",
    .check = check,
};

} // namespace cudalint
