#include "policy/checks.h"
#include "rules/rule.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &fault : checks.requireOfEachRun<MasksMatch>()) {
    if (fault.width) {
      fault
          .report(
              fault.step->place,
              text("the result is undefined: the width is {0}, which is no power of two up to 32",
                   *fault.width),
              fault.kernel().place)
          .callers(*fault.step)
          .launch(fault.launch(), fault.witness())
          .advice("round the width up to a power of two, and give the spare lanes neutral values");
      continue;
    }
    const std::string mask = llvm::utohexstr(static_cast<uint64_t>(fault.mask), /*LowerCase=*/true);
    const bool isMasksFault = !fault.missingLane || ((fault.mask >> *fault.missingLane) & 1) == 0;
    const std::string problem =
        !fault.missingLane ? text("takes part, but the mask 0x{0} leaves it out", mask)
        : isMasksFault
            ? text("reads from lane {0}, which the mask 0x{1} leaves out", *fault.missingLane, mask)
            : text("reads from lane {0}, which does not take part", *fault.missingLane);
    fault
        .report(fault.step->place,
                text("the result is undefined:{0} lane {1} ({2}) {3}", fault.with(), fault.lane,
                     fault.thread(), problem),
                fault.kernel().place)
        .callers(*fault.step)
        .launch(fault.launch(), fault.witness())
        .advice(isMasksFault
                    ? "name every lane that calls or is read in the mask: 0xffffffff, or the "
                      "result of '__ballot_sync'"
                    : "keep the whole warp in the call, with neutral values for idle lanes, or "
                      "take the mask from '__ballot_sync'");
  }
}

} // namespace

extern const Rule warpMask{
    .id = "warp-mask",
    .summary = "The mask of a warp primitive does not match the lanes that take part.",
    .why = R"(
The mask of `__shfl_sync`, `__ballot_sync`, `__syncwarp` and their kin names the lanes that take
part, one bit each. The result is undefined when a lane calls one with a mask that omits it, or
uses a value from a lane that has left or was never started, and when a shuffle's width is no power
of two. The same holds for the shuffles of a cooperative group's tile. It shows as wrong values, with
no error.

It is an error when it happens with the values in the source, and a warning when it needs an input,
or a loaded count that ends in the middle of a warp.
)",
    .bad = R"(
__global__ void sum(float *values, int n) {
  int lane = threadIdx.x;
  if (lane >= n) return;
  float total = values[lane];
  for (int gap = 16; gap > 0; gap /= 2) total += __shfl_down_sync(0xffffffff, total, gap);
  if (lane == 0) values[0] = total;
}

void run(float *values) { sum<<<1, 32>>>(values, 20); }
)",
    .good = R"(
__global__ void sum(float *values, int n) {
  int lane = threadIdx.x;
  float total = lane < n ? values[lane] : 0.0f;
  for (int gap = 16; gap > 0; gap /= 2) total += __shfl_down_sync(0xffffffff, total, gap);
  if (lane == 0) values[0] = total;
}

void run(float *values) { sum<<<1, 32>>>(values, 20); }
)",
    .fix = R"(
Keep all 32 lanes in the call, and give the idle ones a neutral value. Or compute the mask with
`__ballot_sync` before the branch, and read only from lanes in it.
)",
    .quiet = R"(
- Whole warps that leave together.
- A mask from `__ballot_sync` or `__activemask`.
- A partial mask that matches its branch and the lanes that are read.
)",
    .check = check,
};

} // namespace cudalint
