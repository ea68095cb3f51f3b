#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void check(Checks &checks) {
  for (const auto &fault : checks.requireOfEachRun<LocalsSet>()) {
    const EarlyRead &read = *fault.read;
    const Object &object = *read.object;
    const std::string name = object.variable ? nameOf(object) : "memory from 'new'";
    const bool isLeftUnset = !read.isSetByLeader();
    fault
        .report(
            read.place,
            isLeftUnset
                ? text("{0} uses {1} before anything has set it{2}", fault.thread(), name,
                       fault.with())
                : text(
                      "{0} uses {1}{2}, which only another thread has set; each thread has its own",
                      fault.thread(), name, fault.with()),
            object.origin)
        .callers(read)
        .note(object.origin, "it starts with no value here")
        .launch(fault.launch(), fault.witness())
        .advice(isLeftUnset ? "give it a value first, as '= {}' does, or '()' after 'new'"
                            : "pass it on through shared memory and a barrier, or by a shuffle");
  }
}

} // namespace

extern const Rule uninitializedLocal{
    .id = "uninitialized-local",
    .summary = "A thread computes with a variable or an array of its own that it has not set.",
    .why = R"(
A kernel's variables, its arrays and what it gets from `new` start with leftovers. The compiler warns
of a plain variable that is never set, but not of an array of sums that is never cleared, nor of a
variable that only thread 0 sets because `__shared__` was left out, nor of one that the threads past a
bound leave unset and then store or hand to CUB's reduction. The result may be right in a small test
and change with the optimizer.

It is an error when it happens with the values in the source, and a warning when it needs an input.
)",
    .bad = R"(
__global__ void append(int *list, int *length, const int *items) {
  int start;
  if (threadIdx.x == 0) start = atomicAdd(length, 128);
  __syncthreads();
  list[start + threadIdx.x] = items[threadIdx.x];
}

void run(int *list, int *length, const int *items) { append<<<1, 128>>>(list, length, items); }
)",
    .good = R"(
__global__ void append(int *list, int *length, const int *items) {
  __shared__ int start;
  if (threadIdx.x == 0) start = atomicAdd(length, 128);
  __syncthreads();
  list[start + threadIdx.x] = items[threadIdx.x];
}

void run(int *list, int *length, const int *items) { append<<<1, 128>>>(list, length, items); }
)",
    .fix = R"(
Clear sums where they are declared. Hand one thread's value to the others through shared memory or a
shuffle.
)",
    .quiet = R"(
- An unset value that is only copied, masked or handed to a shuffle.
- A value from the iteration before, which the first iteration does not read.
- An array of which some part has been set, or a variable that is set under a test of data or of a
  flag, or in several branches. The rule does not follow those.
)",
    .check = check,
};

} // namespace cudalint
