// Nothing that was left out may pass for checked.
#include "policy/reasons.h"
#include "policy/silences.h"
#include "support/sandbox.h"

namespace cudalint {
namespace {

Outcome lintSource(const std::string &source, const std::string &arguments = "") {
  const Sandbox sandbox;
  sandbox.write("a.cu", source);
  return sandbox.lint("--coverage --ignore unchecked-call,unchecked-launch " + arguments);
}

/// `line` once for each number from 1, which replaces every `#`.
std::string repeated(int count, const std::string &line) {
  std::string text;
  for (int number = 1; number <= count; ++number)
    for (const char letter : line + "\n")
      text += letter == '#' ? std::to_string(number) : std::string(1, letter);
  return text;
}

const std::string fill = "__global__ void fill(int *a, int n) {\n"
                         "  int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                         "  if (i < n) a[i] = 1;\n"
                         "}\n";

std::string programOf(const std::string &statements) {
  return "int main() {\n  int *a;\n  cudaMalloc(&a, 4000);\n" + statements + "}\n";
}

TEST(NoCap, HidesALateLaunch) {
  EXPECT_THAT(lintSource(fill + programOf(repeated(200, "fill<<<#, 4>>>(a, # * 4);") +
                                          "fill<<<5, 256>>>(a, 1001);"))
                  .out,
              HasSubstr("thread 232 of block 3 writes element 1000 of 1000"));
}

TEST(DeepCalls, AreABudgetAndNoRecursion) {
  const auto chain = [](const std::string &space) {
    std::string text = space + "void step0(int *a) { cudaFree(a); }\n";
    for (int level = 1; level <= 60; ++level)
      text += space + "void step" + std::to_string(level) + "(int *a) { step" +
              std::to_string(level - 1) + "(a); }\n";
    return text;
  };
  const Outcome onHost = lintSource(chain("") + programOf("step60(a);"));
  EXPECT_THAT(onHost.err, testing::AllOf(HasSubstr("host-budget"), Not(HasSubstr("recursion"))));
  const Outcome onDevice =
      lintSource(chain("__device__ ") + "__global__ void deep(int *a) { step60(a); }\n" +
                 programOf("deep<<<1, 1>>>(a);"));
  EXPECT_THAT(onDevice.out + onDevice.err,
              testing::AllOf(HasSubstr("kernel-budget"), Not(HasSubstr("recursion"))));
  EXPECT_THAT(lintSource("void walk(int *a, int n) { if (n) walk(a, n - 1); cudaFree(a); }\n" +
                         programOf("walk(a, 9);"))
                  .err,
              HasSubstr("the recursion of 'walk'"));
}

TEST(NoCap, HidesALateCallOfALauncher) {
  EXPECT_THAT(lintSource(fill +
                         "void run(int *a, int n) { fill<<<(n + 255) / 256, 256>>>(a, n); }\n" +
                         programOf(repeated(40, "run(a, #);") + "run(a, 1001);"))
                  .out,
              HasSubstr("writes element 1000 of 1000"));
}

TEST(NoCap, HidesALateRace) {
  EXPECT_THAT(lintSource("__global__ void swap(int *a, int n, bool waits) {\n"
                         "  __shared__ int s[64];\n"
                         "  s[threadIdx.x] = n;\n"
                         "  if (waits) __syncthreads();\n"
                         "  a[threadIdx.x] = s[63 - threadIdx.x];\n"
                         "}\n" +
                         programOf(repeated(40, "swap<<<1, 64>>>(a, #, true);") +
                                   "swap<<<1, 64>>>(a, 0, false);"))
                  .places("shared-race"),
              ElementsAre("a.cu:5"));
}

TEST(NoCap, HidesAnyOneInstantiation) {
  EXPECT_THAT(
      lintSource("template <int N> __global__ void poke(int *a) { a[N == 20 ? 1000 : N] = 1; }\n" +
                 programOf(repeated(40, "poke<#><<<1, 1>>>(a);")))
          .out,
      HasSubstr("writes element 1000 of 1000"));
}

struct Case {
  const char *reason;
  std::string source;
};

class AGap : public testing::TestWithParam<Case> {};

TEST_P(AGap, IsNamedAndFailsTheGate) {
  const Outcome outcome =
      lintSource(GetParam().source, "--fail-on-unchecked --select out-of-bounds");
  EXPECT_THAT(outcome.findings(), IsEmpty()) << outcome.out;
  EXPECT_THAT(outcome.err, HasSubstr(std::string(": ") + GetParam().reason + ": "));
  EXPECT_NE(outcome.status, 0);
}

std::string launched(const std::string &body, const std::string &before = "") {
  return before + "__global__ void k(int *a) {\n" + body + "\n}\n" + programOf("k<<<2, 64>>>(a);");
}

std::vector<Case> cases() {
  const std::string longBody = repeated(400, "a[threadIdx.x] += # * n;");
  return {
      {"no-launch", fill},
      {"unknown-size", fill + "void run(int *a) { fill<<<1, 64>>>(a, 64); }"},
      {"unknown-pointer", launched("(*(int **)a)[threadIdx.x] = 1;")},
      {"data-index", launched("atomicAdd(&a[a[999]], 1);")},
      {"data-test", launched("if (a[threadIdx.x]) atomicAdd(&a[threadIdx.x * 16], 1);")},
      {"missing-body", launched("touch(a);", "__device__ void touch(int *);\n")},
      {"missing-kernel", "__global__ void k(int *a);\n" + programOf("k<<<1, 1>>>(a);")},
      {"inline-ptx",
       launched(R"(asm volatile("discard.global.L2 [%0], 128;" :: "l"(a) : "memory");)")},
      {"parse-error", launched("Lost lost = a; lost.store(1);")},
      {"lost-kernel", "__global__ void k(int *a {\n  a[0] = 1;\n}\n"},
      {"unread-code", launched("#if __CUDA_ARCH__ >= 2000\n  a[5000] = 1;\n#endif")},
      {"own-protocol", launched("a[blockIdx.x * 64 + threadIdx.x] = 1; __threadfence(); "
                                "a[blockIdx.x * 64 + threadIdx.x] = 2;")},
      {"escaped-buffer",
       fill + "void keep(int *);\n" + programOf("keep(a); fill<<<1, 64>>>(a, 64);")},
      {"unknown-fill", "#include <torch/extension.h>\n" + fill +
                           "at::Tensor run(at::Tensor x, int n) { auto y = at::empty({n / 4 * 4}, "
                           "x.options()); fill<<<1, 64>>>(y.data_ptr<int>(), 64); return y; }"},
      {"unchecked-limit",
       "__global__ void k() {}\nvoid run(int n) { k<<<dim3(1, n / 4), 32>>>(); }"},
      {"made-up-arguments", "template <int N> __global__ void k() {}\n"
                            "template <int N> void run() { k<N><<<1, 32>>>(); }"},
      {"not-instantiated", "template <template <int> class T> __global__ void k(T<1> t) {}"},
      {"unreached-launch", fill + programOf("fill<<<1, 2048>>>(a, 64);")},
      {"launch-budget", "__global__ void k(int *a, int n) {\n" + longBody + "}\n" +
                            programOf(repeated(300, "k<<<1, 1>>>(a, #);"))},
      {"instantiation-budget", "template <int n> __global__ void k(int *a) {\n" + longBody + "}\n" +
                                   programOf(repeated(20, "k<#><<<1, 1>>>(a);"))},
      {"replay-budget", "__global__ void k(int *a) { __shared__ int s[1024];\n" +
                            repeated(2000, "s[threadIdx.x] = #;") + "}\n" +
                            programOf("k<<<1, 1024>>>(a);")},
  };
}

INSTANTIATE_TEST_SUITE_P(Reasons, AGap, testing::ValuesIn(cases()), [](const auto &each) {
  std::string name = each.param.reason;
  std::ranges::replace(name, '-', '_');
  return name;
});

TEST(Policy, AKernelWithEveryAnswerPassesTheGate) {
  const Outcome outcome = lintSource(fill + programOf("fill<<<4, 256>>>(a, 1000); cudaFree(a);"),
                                     "--fail-on-unchecked");
  EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
}

TEST(Policy, AKernelThatIfLeavesOutIsUncheckedUnlessNoBuildHasIt) {
  const std::string rest = "\n// __global__ void noted() {}\n__global__ void declared();\n"
                           "__global__ void __launch_bounds__(64) tuned(int *a) {}\n#endif\n" +
                           fill + programOf("fill<<<4, 256>>>(a, 1000); cudaFree(a);");
  const Outcome outcome = lintSource("#if _TUNING > 1" + rest);
  EXPECT_THAT(outcome.err, HasSubstr("a.cu:4: kernel 'tuned' is unchecked"));
  EXPECT_THAT(outcome.err, HasSubstr("'#if _TUNING > 1' leaves this code out"));
  EXPECT_THAT(outcome.err, HasSubstr("1 checked, 0 partly checked, 1 unchecked"));
  EXPECT_EQ(lintSource("#if 0" + rest, "--fail-on-unchecked").status, 0);
}

TEST(Policy, AGridThatAnEmptyTensorEmptiesIsAGap) {
  const auto launcher = [](const std::string &check) {
    return "#include <torch/extension.h>\n__global__ void k() {}\nvoid run(at::Tensor x) {" +
           check + "k<<<x.size(0), 32>>>(); }";
  };
  EXPECT_THAT(lintSource(launcher("")).err, HasSubstr("x.size(0) >= 1"));
  EXPECT_THAT(lintSource(launcher("if (x.size(0) == 0) return;")).err, Not(HasSubstr(">= 1")));
}

TEST(Policy, ASilenceIsCountedAndStrictLiftsIt) {
  const std::string source =
      "#include <assert.h>\n__global__ void k() { assert(blockDim.x == 32); }\n";
  const Outcome quiet = lintSource(source, "--statistics");
  EXPECT_THAT(quiet.findings(), IsEmpty());
  EXPECT_THAT(quiet.err, testing::ContainsRegex("1 +shape-assert"));
  EXPECT_THAT(lintSource(source, "--strict").places("device-assert"), ElementsAre("a.cu:2"));
}

TEST(Policy, TheManualNamesEveryReasonAndSilence) {
  const std::string manual = contentsOf(repositoryPath("docs/coverage.md"));
  for (const ReasonText &reason : allReasons())
    EXPECT_THAT(manual, HasSubstr("`" + reason.name.str() + "`"));
  for (const Ruling &ruling : allRulings())
    if (ruling.treatment != Treatment::Warning) {
      EXPECT_THAT(manual, HasSubstr("`" + ruling.name.str() + "`"));
    }
}

} // namespace
} // namespace cudalint
