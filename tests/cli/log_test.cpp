#include "cli/kernels.h"
#include "report/log/function_extents.h"
#include "report/log/log_clues.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

using testing::FieldsAre;
using testing::StartsWith;

TEST(LogClues, ComeFromEachToolsWording) {
  const LogClues clues = cluesIn(R"log(nvcc -c built.cu:1
=========     at void ns::scale<std::pair<int, int>, (int)4>(T1 *)+0x90 in /ci/src/a.cu:8
=========     by thread (232,0,0) in block (3,0,0)
=========     and is 2,139,767,296 bytes before the nearest allocation at 0x7f00 of size 4 bytes
=========     at 0x70 in _ZN2ns4fillILi4EEEvPf
=========         Host Frame: start(int) [0x8a] in main.cpp:20
C:\src\b.cuh:9: void store(int *): block: [0,0,0], thread: [1,0,0] Assertion `fits(i)` failed.
Cuda error in file 'c.cu' in line 3 : GPUassert: d.cu 4, e.cu(5), f.cu at line 6)log");
  EXPECT_THAT(clues.kernels, ElementsAre("fill", "scale", "store"));
  EXPECT_THAT(clues.deviceLines,
              ElementsAre(FieldsAre("/ci/src/a.cu", 8), FieldsAre("/src/b.cuh", 9)));
  EXPECT_THAT(clues.hostLines,
              ElementsAre(FieldsAre("c.cu", 3), FieldsAre("d.cu", 4), FieldsAre("e.cu", 5),
                          FieldsAre("f.cu", 6), FieldsAre("main.cpp", 20)));
  EXPECT_THAT(clues.hostFunctions, testing::Contains("start"));
  EXPECT_EQ(clues.thread, "thread 232 of block 3 ");
  EXPECT_TRUE(clues.isAddressWild);
}

TEST(FunctionExtents, SurviveMacrosAndUnevenBraces) {
  EXPECT_THAT(
      functionsIn("namespace n { struct S { int get() { return f(); } };\n"
                  "#define OPEN g() {\nvoid declared();\n"
                  "API(1) __global__ void __launch_bounds__(32)\nrun(int n) {\n"
                  "#if A\n  if (n) {\n#else\n  if (!n) {\n#endif\n  }\n}\nvoid last() {}}"),
      ElementsAre(FieldsAre("get", 1, 1), FieldsAre("run", 5, 12), FieldsAre("last", 13, 13)));
}

class Log : public testing::Test, protected Sandbox {
protected:
  void SetUp() override {
    for (const std::string name : {"add", "rms_norm"})
      write(name + ".cu",
            "__global__ void " + name + "_kernel(int *a) { a[threadIdx.x] = 1; }\n" + "int " +
                name + "_cuda() {\n  int *a;\n  if (cudaMalloc(&a, 4)) return 1;\n  " + name +
                "_kernel<<<1, 32>>>(a);\n" +
                "  return cudaGetLastError() || cudaDeviceSynchronize() || cudaFree(a);\n}\n");
  }

  Outcome search(const std::string &log) const {
    write("../log", log);
    return lint("--log ../log");
  }
};

TEST_F(Log, PutsTheTrueCauseOfARealGpusReportFirst) {
  const Strings rules{"device-assert",          "device-recursion", "divergent-barrier",
                      "host-pointer-to-kernel", "index-overflow",   "misaligned-access",
                      "out-of-bounds",          "shared-race",      "unbounded-index",
                      "unvalidated-index",      "use-after-free"};
  shell(R"(cp -r "$REPOSITORY"/repros .; rm repros/*/fixed.cu)");
  for (const std::string &rule : rules) {
    const Outcome outcome = shell("sed -n '/^faulty.cu, /,/^$/p' repros/" + rule +
                                  "/evidence.txt | cudalint --log - repros");
    ASSERT_THAT(outcome.places(), Not(IsEmpty())) << rule << outcome.err;
    EXPECT_THAT(outcome.places()[0], StartsWith("repros/" + rule + "/faulty.cu:"));
    EXPECT_EQ(outcome.findings()[0].rule, rule);
  }
}

TEST_F(Log, AKernelThatItNamesRulesOutTheOthers) {
  const Outcome outcome =
      search("Invalid __global__ write of size 4 bytes\n  at 0x70 in _Z15rms_norm_kernelPi\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.places(), ElementsAre("rms_norm.cu:1"));
  EXPECT_THAT(outcome.out, HasSubstr("note: the log says that this kernel failed"));
}

TEST_F(Log, ATracebackOrAnErrorLineOnlyRanks) {
  const Outcome outcome = search(R"(Traceback (most recent call last):
  File "train.py", line 3, in forward
    y = torch.ops.ext.rms_norm(x)
  File "/env/torch/_ops.py", line 9, in __call__
    return self.add(*args)
RuntimeError: CUDA error: an illegal memory access was encountered)");
  EXPECT_THAT(outcome.places(), ElementsAre("rms_norm.cu:1", "add.cu:1"));
  EXPECT_THAT(outcome.err, HasSubstr("The line in the traceback is usually innocent"));
  EXPECT_THAT(search("CUDA error 700 at /ci/rms_norm.cu:6").places(),
              ElementsAre("rms_norm.cu:1", "add.cu:1"));
}

TEST_F(Log, ARefusedLaunchComesBeforeFaultsThatTheLogDoesNotName) {
  write("wide.cu", "__global__ void wide() {}\nint main() { wide<<<1, 2048>>>(); }\n");
  write("tall.cu",
        "__global__ void tall() {} int unknown();\nint main() { tall<<<1, unknown()>>>(); }\n");
  const Outcome outcome = search("Program hit cudaErrorInvalidValue (error 1)\n"
                                 "  Host Frame: tall() [0xa7e7] in app\n"
                                 "  Host Frame: main [0xa26e] in app\n");
  EXPECT_THAT(outcome.places(), ElementsAre("tall.cu:2", "wide.cu:2"));
}

TEST_F(Log, ACopyOfUnwrittenMemoryIsOneOfInitchecksReports) {
  write("fresh.cu", "int fetch() {\n  int *d, h;\n  cudaMalloc(&d, 4);\n"
                    "  return cudaMemcpy(&h, d, 4, cudaMemcpyDeviceToHost);\n}\n");
  EXPECT_THAT(search("Uninitialized access to 0x7f00 on access by cudaMemcpy source\n").places(),
              ElementsAre("fresh.cu:4"));
}

TEST_F(Log, WithNoCandidateSaysWhatIsUncheckedAndWhatToRun) {
  write("partly.cu", partlyCheckedProgram);
  const Outcome outcome = search("CUDA error: misaligned address");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.err, HasSubstr("partly.cu:1: kernel 'work' is partly checked"));
  EXPECT_THAT(outcome.err, HasSubstr("No finding explains error 716.\nTo find the line"));
  EXPECT_THAT(search("Loss.cu:2: nll(): block: [0,0,0], thread: [1,0,0] Assertion `t` failed.").err,
              HasSubstr("The kernel that failed is not in these files: nll."));
}

TEST_F(Log, OneThatSaysNothingIsAnError) {
  EXPECT_THAT(search("step 1\nstep 2\n").err, HasSubstr("found no error"));
  EXPECT_THAT(lint("--log absent").err, HasSubstr("absent: No such file"));
  EXPECT_THAT(lint("--log .").err, HasSubstr(".: Is a directory"));
  EXPECT_THAT(lint("--log /dev/zero").err, HasSubstr("larger than the limit"));
}

} // namespace
} // namespace cudalint
