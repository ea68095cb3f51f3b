#include "policy/checks.h"
#include "rules/rule.h"

namespace cudalint {
namespace {

void checkCollectives(Checks &checks) {
  for (const auto &fault : checks.requireOfEachRun<CollectivesFit>()) {
    const Collective &call = *fault.collective;
    const Int threads = fault.witness().block[0];
    if (fault.use)
      fault
          .report(fault.place(),
                  text("{0} stores a value made from the result of '{1}', which is undefined in "
                       "all threads but the first",
                       fault.thread(), call.name),
                  call.place)
          .note(call.place, "the result comes from here")
          .advice("let thread 0 put it in shared memory, and read it there after a barrier");
    else
      fault
          .report(call.place,
                  text("this '{0}' is built for {1} threads, but{2} 'blockDim.x' is {3}, so its "
                       "result is wrong",
                       call.name, call.block[0], fault.withInputs(), threads),
                  fault.kernel().place)
          .callers(call)
          .launch(fault.launch(), fault.witness())
          .advice(threads < call.block[0] ? "launch that many, or pass the count of threads to it"
                                          : "launch that many, or build it for the block");
  }
}

void check(Checks &checks) {
  checkCollectives(checks);
  for (const Trace &trace : checks.analysis.traces())
    for (const Requirement &required : trace.requirements)
      for (const auto &breach : checks.require(Met{{trace, required}})) {
        const std::string inputs = breach.withInputs();
        breach
            .report(required.place, (inputs.empty() ? "" : inputs.substr(1) + ", ") +
                                        text(required.breach, breach.values[0], breach.values[1]))
            .callers(required)
            .note(required.cause, "it is set up here")
            .advice(required.advice);
      }
}

} // namespace

extern const Rule libraryMisuse{
    .id = "library-misuse",
    .summary = "A call breaks a documented rule of the runtime, cuBLAS, cuFFT, CUB or Thrust.",
    .why = R"(
Some of these calls are refused, which only their status shows. Others succeed with a wrong result.

| Library | What is reported |
|---|---|
| runtime | a row wider than its pitch; a plain copy to or from a CUDA array, or one that is wider than it; the time of an event that keeps none, or that nothing has waited for; a call in a child that was forked after CUDA's first use |
| cuBLAS | a leading dimension that is less than the rows of its matrix |
| cuFFT | an inverse real plan whose size counts the complex points |
| CUB | a radix sort whose output is its input; a `DoubleBuffer` of one buffer; a second call whose temporary storage is still null, too small for a sort, or made once for a count that changes; a block's reduction or scan that is built for another block; a reduction's result outside thread 0 |
| Thrust | a reduction or a scan by `minus` or `divides` |
| PyTorch | `data_ptr<T>()` of a tensor that the operator made, checked, dispatched on or read as another type |

It is an error with the values in the source, and a warning when it needs an input. Other rules
speak for these libraries too: `copy-size` of operands that are too short, `host-pointer-to-kernel`
and `device-pointer-on-host` of memory on the wrong side, and `wrong-stream` of a handle's stream.
)",
    .bad = R"(
void upload(float *device, size_t pitch, const float *host) {
  cudaMemcpy2D(device, pitch, host, 64, 64 * sizeof(float), 64, cudaMemcpyHostToDevice);
}
)",
    .good = R"(
void upload(float *device, size_t pitch, const float *host) {
  cudaMemcpy2D(device, pitch, host, 64 * sizeof(float), 64 * sizeof(float), 64,
               cudaMemcpyHostToDevice);
}
)",
    .fix = R"(
Follow the finding's last note, which names what the library asks for.
)",
    .quiet = R"(
- A pitch or a leading dimension that is an input of its own.
- A matrix product whose transpositions are not known.
)",
    .check = check,
};

} // namespace cudalint
