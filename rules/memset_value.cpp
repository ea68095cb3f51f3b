#include "model/walk.h"
#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

bool repeatsOneByte(Int value) {
  const Int byte = value & 0xFF;
  return Range{INT8_MIN, UINT8_MAX}.contains(value) || (value & UINT32_MAX) == byte * 0x01010101 ||
         value == byte * 0x0101;
}

/// What is wrong with a fill; empty if nothing is.
std::string faultOf(const Transfer &fill) {
  const Node &written = underConversions(*fill.fillArgument);
  if (fill.bytes && underConversions(*fill.bytesArgument).op == Op::Integer && fill.bytes->is(0) &&
      !fill.fill->is(0))
    return "the count is 0, so this sets nothing; the value comes before the count";
  // One that is too large for an `int` does not even come out as a number.
  const Term real =
      unwrapped(fill.fill)->shape == Shape::ToInteger ? (*unwrapped(fill.fill))[0] : nullptr;
  if (real && real->kind == Kind::Real && realValue(real->value) != 0)
    return text("'{0}' is cut down to one byte, which is repeated; no element gets that value",
                written.place);
  if (fill.fill->isConstant() && !repeatsOneByte(fill.fill->value))
    return text("only the lowest byte of {0} is used, so every byte is set to {1}",
                fill.fill->value, fill.fill->value & 0xFF);
  return "";
}

void check(Checks &checks) {
  for (const Trace &trace : checks.analysis.traces())
    for (const Transfer &transfer : trace.transfers)
      if (const std::string fault = transfer.fill ? faultOf(transfer) : ""; !fault.empty())
        for (const auto &failure : checks.require(Never{{trace, transfer}}))
          failure.report(transfer.place, fault)
              .callers(transfer)
              .advice(text("'{0}' sets bytes; fill wider elements with a kernel or a copy",
                           transfer.function->name));
}

} // namespace

extern const Rule memsetValue{
    .id = "memset-value",
    .summary = "A memset is given a value that it cannot store.",
    .why = R"(
`cudaMemset` writes the low byte of its value to every byte. `1.0f` becomes `0x01010101` in each
float, which is about 2.4e-38, and `INT_MAX` becomes -1. With the value and the count swapped, as in
`cudaMemset(p, bytes, 0)`, nothing is written. The call succeeds in each case.

It is always an error.
)",
    .bad = R"(
float *makeOnes() {
  const int n = 256;
  float *values;
  cudaMalloc(&values, n * sizeof(float));

  cudaMemset(values, 1.0f, n * sizeof(float));
  return values;
}
)",
    .good = R"(
__global__ void fill(float *out) { out[threadIdx.x] = 1.0f; }

float *makeOnes() {
  const int n = 256;
  float *values;
  cudaMalloc(&values, n * sizeof(float));

  fill<<<1, n>>>(values);
  return values;
}
)",
    .fix = R"(
Fill the buffer with a kernel or `thrust::fill`. Keep `cudaMemset(pointer, value, bytes)` for values
whose bytes are all equal.
)",
    .quiet = R"(
- Zero, as an integer or a float.
- `-1` and `0xFF`.
- A repeated byte, such as `0x7f7f7f7f`.
- A value that is not known.
)",
    .check = check,
};

} // namespace cudalint
