#include "model/walk.h"
#include "rules/support/findings.h"

namespace cudalint {
namespace {

/// Whether the function gives a local a value that is made of constants alone.
bool isSetToNumber(const Variable *variable, const Function &function) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Store && node[0].variable == variable &&
           !anyNode(node[1], [&](const Node &part) {
             return part.op == Op::Call || part.op == Op::Coordinate ||
                    (part.variable && (part.variable == variable || !part.variable->isConst ||
                                       (part.variable->storage == Variable::Storage::Local &&
                                        !isSetToNumber(part.variable, function))));
           });
  });
}

/// Whether a condition speaks of the launch's shape and of constants alone.
bool isAboutShape(const Node &condition, const Function &function) {
  const auto isShape = [](const Node &node) {
    return node.op == Op::Coordinate && coordinateOf(node) >= Coordinate::BlockDim;
  };
  return anyNode(condition, isShape) && !anyNode(condition, [&](const Node &node) {
           const bool isConstant = node.variable && node.variable->isConst &&
                                   (node.variable->storage == Variable::Storage::Global ||
                                    isSetToNumber(node.variable, function));
           return node.op == Op::Call || (node.op == Op::Coordinate && !isShape(node)) ||
                  (node.variable && !isConstant);
         });
}

void checkFailures(Analysis &analysis, const Trace &trace, const Launch &launch,
                   Findings &findings) {
  Terms &terms = analysis.terms();
  for (const Step &step : launch.run->steps) {
    if (step.kind != Step::Kind::Assert)
      continue;
    const Term fails = terms.both(step.when, terms.negate(step.value));
    for (FixedLaunch &fixed : analysis.trials(trace, launch)) {
      const Answer answer = analysis.solver().solve(fixed(fails));
      const Variables inputs =
          fixed.scenario.inputsOf({fails, fails->has(OnBlock) ? launch.grid[0] : nullptr});
      // An `assert(false)` marks what no accepted input reaches.
      if (!answer || anyHas(inputs, OnGuess) || (!inputs.empty() && step.value->isFalse()))
        continue;
      const Witness witness = witnessOf(fixed.scenario, inputs);
      findings
          .add(witness.severity, step.place,
               text("this assert fails{0} in {1}, which kills the context with error 710",
                    witness.with, fixed.describe(fixed.threadIn(answer))))
          .callers(step)
          .launch(fixed)
          .advice("branch on the condition instead; with -DNDEBUG the assert is gone and the "
                  "thread goes on");
    }
  }
}

void check(Analysis &analysis, Findings &findings) {
  analysis.forEachRun([&](const Trace &trace, const Launch &launch) {
    if (!launch.isImagined)
      checkFailures(analysis, trace, launch, findings);
  });
  for (const Function *function : analysis.program().deviceFunctions())
    forEachNode(function->body, [&](const Node &node) {
      if (node.op == Op::Assert && (analysis.options().strict || !isAboutShape(node[0], *function)))
        findings
            .warn(node.place, "an assert in device code kills the context (error 710) if it fails, "
                              "and -DNDEBUG deletes it")
            .advice("branch on the condition, and set an error flag that the host reads");
    });
}

} // namespace

extern const Rule deviceAssert{
    .id = "device-assert",
    .summary = "Device code relies on a run-time `assert`.",
    .why = R"(
A failed `assert` in a kernel kills the context: the next sync returns error 710, and so does every
call after it. With `-DNDEBUG` the check is deleted, and the access that it guarded goes ahead. The
rule sees the `assert` with or without that flag.

It is an error when a launch in the source makes the `assert` fail, and a warning otherwise. With
`--strict`, a condition on the launch shape is reported even when it always holds.
)",
    .bad = R"(
#include <cassert>

__global__ void store(int *table, int size, const int *slot) {
  assert(*slot >= 0 && *slot < size);
  table[*slot] = 1;
}

void run(int *table, int size, const int *slot) {
  store<<<1, 1>>>(table, size, slot);
}
)",
    .good = R"(
__global__ void store(int *table, int size, const int *slot, int *failed) {
  if (*slot < 0 || *slot >= size) {
    *failed = 1;
    return;
  }
  table[*slot] = 1;
}

void run(int *table, int size, const int *slot, int *failed) {
  store<<<1, 1>>>(table, size, slot, failed);
}
)",
    .fix = R"(
Branch on the condition, skip the work, and set an error flag that the host reads. Check sizes and
other arguments on the host, before the launch.
)",
    .quiet = R"(
- `assert` in host code.
- `static_assert`.
- A condition on the launch shape alone, such as `blockDim.x == 32`, that every launch meets.
)",
    .check = check,
};

} // namespace cudalint
