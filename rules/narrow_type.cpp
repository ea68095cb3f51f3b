#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void report(const Failure<NarrowUse> &use) {
  const Node &node = *use.node;
  switch (use.kind) {
  case NarrowUse::Kind::Shuffle: {
    const Node &argument = node[use.argument];
    use.report(node.place,
               text("'{0}' is a '{1}', but '{2}' shuffles it as an '{3}', so its fraction is lost",
                    argument[0].place, argument[0].type->name, node.function->name,
                    argument.type->name))
        .note(node.function->parameters[use.argument]->place, "it is converted here")
        .advice("give the parameter the type of the result");
    break;
  }
  case NarrowUse::Kind::Bits:
    use.report(node.place,
               text("'{0}' reads only the low {1} bytes where the type is '{2}'", node.place,
                    node.type->size, underConversions(node[0]).type->element->name))
        .advice("convert the value to the narrower real type first, or leave that type out of the "
                "dispatch");
    break;
  case NarrowUse::Kind::Squares:
    use.report(node.place,
               text("'{0}' sums squares in half precision, which ends at 65504, the square of 256",
                    node[0].place))
        .advice("accumulate in 'float'");
  }
}

void check(Checks &checks) {
  for (const Function *function : checks.analysis.program.deviceFunctions())
    llvm::for_each(checks.require(TypesWideEnough{{function->place}, *function}), report);
}

} // namespace

extern const Rule narrowType{
    .id = "narrow-type",
    .summary = "Device code passes a value through a type that is too narrow for it.",
    .why = R"(
A template that was written for `float` compiles for every other type too. The rule reports three
ways in which the result is then wrong with no error, each as a warning:

- a wrapper of a shuffle takes a real number as an `int`, and drops its fraction;
- the bits of a `double` element are read through a pointer to a 32-bit integer;
- squares are summed in `__half`, which becomes infinite once a value passes 256.
)",
    .bad = R"(
template <class T>
__global__ void keys(const T *depths, unsigned *out) {
  out[threadIdx.x] = *reinterpret_cast<const unsigned *>(&depths[threadIdx.x]);
}

void run(const double *depths, unsigned *out) { keys<<<1, 256>>>(depths, out); }
)",
    .good = R"(
template <class T>
__global__ void keys(const T *depths, unsigned *out) {
  out[threadIdx.x] = __float_as_uint(static_cast<float>(depths[threadIdx.x]));
}

void run(const double *depths, unsigned *out) { keys<<<1, 256>>>(depths, out); }
)",
    .fix = R"(
Convert the value on purpose, or keep it in a type that holds it. Accumulate in `float`.
)",
    .quiet = R"(
- Code that takes a `double` variable apart into its two words.
- A sum in half precision of anything but squares.
)",
    .check = check,
};

} // namespace cudalint
