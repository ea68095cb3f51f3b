#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void report(const Failure<Contrast> &fault) {
  const auto say = [&](const std::string &message, const char *contrast, const char *advice) {
    // A kernel has one finding, but a hang is not to hide behind it.
    Draft draft = fault.report(fault.place(), message,
                               fault.kind == Contrast::Kind::StalledLoop ? fault.place()
                                                                         : fault.kernel().place);
    if (fault.step)
      draft.callers(*fault.step);
    if (fault.other != fault.step)
      draft.note(fault.other->place, contrast);
    draft.note(fault.launch().isSynthetic ? Place() : fault.launch().place, "launched here")
        .advice(advice);
  };
  if (fault.kind == Contrast::Kind::Drift)
    say(text("{0} is moved by the loop's own index in each iteration, so the offsets add up once a "
             "thread takes a second element",
             nameOf(*fault.drift->pointer)),
        "", "add the offset into a new pointer that is declared inside the loop");
  else if (fault.kind == Contrast::Kind::EarlyReturn)
    say("this skips one element by leaving a grid-stride loop, so the thread's later elements are "
        "skipped too",
        "they never get here", "use 'continue'");
  else if (fault.kind == Contrast::Kind::EitherBound)
    say(text("a thread writes '{0}' if it is within any one of its bounds, though it is beyond "
             "another",
             fault.place()),
        "only one that is beyond all of them leaves here",
        "join the tests the other way: a thread must be within all of them");
  else if (fault.kind == Contrast::Kind::SwappedBounds)
    say(text("the row of '{0}' is tested against the length of a row, and its column against "
             "another size, so it is right only for a square",
             fault.place()),
        "", "exchange the two bounds");
  else if (fault.kind == Contrast::Kind::SkippedOutput)
    say(text("this return leaves the thread's element of {0} unwritten, which the kernel's other "
             "early returns set",
             nameOf(*fault.other->object)),
        "this one sets it first", "set it here too, unless the buffer is filled before the launch");
  else if (fault.kind == Contrast::Kind::StalledLoop)
    say("this loop never ends in the first thread of the first block, where its step is 0", "",
        "step by a count, such as 'blockDim.x' or 'gridDim.x', and not by an index");
  else if (fault.kind == Contrast::Kind::LeadersValue)
    say(text("the threads share out '{0}' from a start that only thread 0 has worked out; the "
             "others still have their own",
             fault.place()),
        "", "pass it on through shared memory and a barrier, or by a shuffle");
  else if (fault.kind == Contrast::Kind::UnusedStride)
    say(text("'{0}' is never used, and {1} is indexed with the stride of {2}", fault.stride->name,
             nameOf(*fault.step->object), nameOf(*fault.other->object)),
        "this access has the same index", "give each buffer its own stride");
  else if (fault.kind == Contrast::Kind::SharedTwice)
    say(text("'{0}' overwrites '{1}': all 'extern __shared__' arrays start at one address",
             fault.place(), fault.other->place),
        "that is still read here",
        "declare one array, and place the second behind the first in it");
  else if (fault.kind == Contrast::Kind::NullTest)
    say(text("{0} is used here with no test for null, which it has on another path",
             nameOf(*fault.step->object)),
        "here it is tested first", "test it on both paths, or on neither");
  else if (fault.kind == Contrast::Kind::Sentinel)
    say(text("the loaded index of '{0}' may be a value that marks \"none\", which another kernel "
             "skips",
             fault.place()),
        "this access is not made for that value", "skip the same value here");
  else
    say(text("every block reads the first slice of {0}, though it is as large as {1} and otherwise "
             "indexed alike",
             nameOf(*fault.step->object), nameOf(*fault.other->object)),
        "this one moves on with the block", "add the block's offset to both");
}

void check(Checks &checks) { llvm::for_each(checks.requireOfEachRun<AccessesAgree>(), report); }

} // namespace

extern const Rule inconsistentAccess{
    .id = "inconsistent-access",
    .summary =
        "A kernel treats a pointer or an index in a way that the code beside it contradicts.",
    .why = R"(
Nothing may say how large a buffer is or what it holds, yet the code shows what its author believes.
The rule reports these contradictions, each as a warning:

- a pointer that is tested for null on one path and used untested on another;
- a loaded index that one kernel skips for a marker value, and the next one uses as it is;
- one buffer that lacks the block's offset, among others of its size that have it;
- a pointer that a grid-stride loop advances by the loop's own index, so that the offsets add up;
- a `return` that is meant to skip one element of such a loop, where the grid is capped;
- an early `return` that leaves an output unwritten, where at least two others set it;
- a row and a column that are each tested against the other's bound;
- bounds that are joined the wrong way, as in `if (x >= width && y >= height) return`;
- a loop that steps by `blockIdx.x` or another index, which is 0 in the first thread;
- a start that only thread 0 works out, in its own variable, and from which all threads go on;
- two `extern __shared__` arrays that are taken to lie apart;
- a stride that is passed and never used, while two buffers are indexed with another.
)",
    .bad = R"(
__global__ void widths(const float *boxes, float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    boxes += 4 * i;
    out[i] = boxes[2] - boxes[0];
  }
}
)",
    .good = R"(
__global__ void widths(const float *boxes, float *out, int n) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += blockDim.x * gridDim.x) {
    const float *box = boxes + 4 * i;
    out[i] = box[2] - box[0];
  }
}
)",
    .fix = R"(
Decide which of the two places is right, and make the other agree.
)",
    .quiet = R"(
- An untested pointer under a flag of its own, or one that the launcher tests.
- A smaller buffer that every block reads, as a bias is.
- A pointer that moves by a fixed stride.
- A search that records its find and returns.
)",
    .check = check,
};

} // namespace cudalint
