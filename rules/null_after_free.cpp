#include "fixes/fixes.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Release &release : trace.releases)
      if (release.holder && release.holder->place)
        for (const auto &pointer : checks.require(Cleared{{trace, release}}))
          pointer
              .report(release.place, text("'{0}' is freed but stays in scope with its old address",
                                          release.holder->place))
              .advice("set it to 'nullptr', so that a later use fails at once and a second free is "
                      "harmless")
              .fix(nullPointerFix(release));
}

} // namespace

extern const Rule nullAfterFree{
    .id = "null-after-free",
    .optIn = true,
    .summary = "A freed pointer stays in scope with its old value.",
    .why = R"(
A later allocation can get the same address. A use of the stale pointer then changes the new buffer,
and a second free releases it, both with no error. A null pointer fails where it is used, and
freeing it does nothing.

It is always a warning.
)",
    .bad = R"(
struct Layer {
  float *weights;
  int size;
};

void release(Layer &layer) {
  cudaFree(layer.weights);
  layer.size = 0;
}
)",
    .good = R"(
struct Layer {
  float *weights;
  int size;
};

void release(Layer &layer) {
  cudaFree(layer.weights);
  layer.weights = nullptr;
  layer.size = 0;
}
)",
    .fix = R"(
Set the pointer to `nullptr` after the free, or let an owner's destructor free it.
)",
    .quiet = R"(
- A pointer that is allocated again at once.
- A local pointer whose scope ends after the frees.
- A parameter that is passed by value.
- A member that is freed in its destructor.
- An element of an array of pointers.
)",
    .check = check,
};

} // namespace cudalint
