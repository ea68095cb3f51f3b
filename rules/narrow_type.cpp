#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

#include <llvm/ADT/StringSet.h>

namespace cudalint {
namespace {

bool isShuffled(const Variable *parameter, const Function &function) {
  return anyNode(function.body, [&](const Node &node) {
    return node.op == Op::Call && node.function->name.starts_with("__shfl") &&
           node.operands.size() > 1 && node[1].op == Op::Load && node[1][0].variable == parameter;
  });
}

/// A wrapper of a shuffle returns a real number, but takes it as an integer.
void checkShuffle(Checks &checks, const Node &call) {
  if (!call.type->isReal())
    return;
  for (const auto [parameter, argument] : llvm::zip(call.function->parameters, call.operands))
    if (argument.op == Op::Convert && argument.type->isInteger() && argument[0].type->isReal() &&
        isShuffled(parameter, *call.function))
      checks
          .discourage(
              call.place,
              text("'{0}' is a '{1}', but '{2}' shuffles it as an '{3}', so its fraction is lost",
                   argument[0].place, argument[0].type->name, call.function->name,
                   argument.type->name))
          .note(parameter->place, "it is converted here")
          .advice("give the parameter the type of the result");
}

/// A template reads the bits of its element type through a pointer to a fixed, narrower one.
void checkBits(Checks &checks, const Node &load) {
  const Type *stored = underConversions(load[0]).type->element;
  if (load[0].op == Op::Convert && load.type->isInteger() && stored && stored->isReal() &&
      stored->size > load.type->size && underConversions(load[0]).op == Op::Element)
    checks
        .discourage(load.place, text("'{0}' reads only the low {1} bytes where the type is '{2}'",
                                     load.place, load.type->size, stored->name))
        .advice("convert the value to the narrower real type first, or leave that type out of the "
                "dispatch");
}

bool isHalf(const Node &address) {
  return address.type->element && address.type->element->name == "__half";
}

bool holdsSquare(const Node &value) {
  llvm::StringSet<> factors;
  return anyNode(value, [&](const Node &node) {
    return node.op == Op::Call && node.function->name == "operator*" && node.operands.size() > 1 &&
           llvm::any_of(llvm::ArrayRef(node.operands).take_front(2), [&](const Node &factor) {
             return isHalf(factor) && factor.place && !factors.insert(factor.place.text()).second;
           });
  });
}

void checkSums(Checks &checks, const Node &loop) {
  forEachNode(loop[1], [&](const Node &node) {
    if (node.op == Op::Call && node.function->name == "operator+=" && node.operands.size() == 2 &&
        node[0].op == Op::VariableAddress && isHalf(node[0]) && holdsSquare(node[1]))
      checks
          .discourage(
              node.place,
              text("'{0}' sums squares in half precision, which ends at 65504, the square of 256",
                   node[0].place))
          .advice("accumulate in 'float'");
  });
}

void check(Checks &checks) {
  for (const Function *function : checks.analysis.program.deviceFunctions())
    if (!function->hasMadeUpArguments)
      forEachNode(function->body, [&](const Node &node) {
        if (node.op == Op::Call)
          checkShuffle(checks, node);
        else if (node.op == Op::Load && function->isInstantiation)
          checkBits(checks, node);
        else if (node.op == Op::Loop)
          checkSums(checks, node);
      });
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
