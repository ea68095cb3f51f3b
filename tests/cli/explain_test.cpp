#include "rules/rule.h"
#include "support/sandbox.h"

#include <llvm/ADT/StringExtras.h>

namespace cudalint {
namespace {

using testing::StartsWith;

class Explain : public testing::Test, protected Sandbox {
protected:
  Outcome explainLog(const std::string &log) const {
    write("log", log);
    return lint("explain <log");
  }
};

TEST_F(Explain, EveryErrorHasCausesWhoseRulesExist) {
  for (const llvm::StringRef topic : llvm::split(
           "1 2 9 12 13 35 46 98 100 101 209 214 222 400 700 701 702 710 714 715 716 717 718 "
           "719 721 802 803 804 900 901 904 999 racecheck synccheck initcheck leak-check "
           "CUBLAS_STATUS_NOT_INITIALIZED CUBLAS_STATUS_ALLOC_FAILED "
           "CUBLAS_STATUS_INVALID_VALUE CUBLAS_STATUS_ARCH_MISMATCH "
           "CUBLAS_STATUS_MAPPING_ERROR CUBLAS_STATUS_EXECUTION_FAILED "
           "CUBLAS_STATUS_INTERNAL_ERROR CUBLAS_STATUS_NOT_SUPPORTED "
           "CUBLAS_STATUS_LICENSE_ERROR",
           ' ')) {
    const std::string page = lint("explain " + topic.str()).out;
    EXPECT_THAT(page, HasSubstr("\n   Confirm: ")) << topic.str();
    const bool isSticky = (topic.starts_with("7") && topic != "701") || topic == "214";
    EXPECT_THAT(page, HasSubstr(isSticky ? "It is sticky" : "It is not sticky")) << topic.str();
    for (const llvm::StringRef cause : llvm::drop_begin(llvm::split(page, "   Rules:")))
      if (const llvm::StringRef rules = cause.split("Confirm:").first.trim(); rules != "none")
        for (const llvm::StringRef rule : llvm::split(rules, ','))
          EXPECT_NE(findRule(rule.trim().split(' ').first), nullptr) << rule.str();
  }
}

TEST_F(Explain, TakesACodeANameALineOrAFile) {
  write("log", "epoch 1\r\nRuntimeError: CUDA error: an illegal memory access was encountered\r\n");
  const std::string page = lint("explain 700").out;
  EXPECT_THAT(page, StartsWith("error 700, cudaErrorIllegalAddress"));
  for (const std::string topic :
       {"cudaErrorIllegalAddress", "CUDA_ERROR_ILLEGAL_ADDRESS", "failed with error 700", "log",
        "- <log", "'main.cu:9 code=77(cudaErrorIllegalAddress)'", "< <(iconv -t utf-16 log)"})
    EXPECT_EQ(lint("explain " + topic).out, page) << topic;
}

TEST_F(Explain, ReadsWhatARealGpuPrinted) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"device-assert 'plain run'", "error 710,"},
      {"copy-direction 'plain run'", "error 1,"},
      {"host-pointer-to-kernel 'plain run'", "error 700,"},
      {"out-of-bounds compute-sanitizer", "error 700,"},
      {"misaligned-access compute-sanitizer", "error 716,"},
      {"device-recursion compute-sanitizer", "error 714,"},
      {"shared-race compute-sanitizer", "compute-sanitizer's racecheck"},
      {"divergent-barrier compute-sanitizer", "compute-sanitizer's synccheck"},
      {"uninitialized-device-memory compute-sanitizer", "compute-sanitizer's initcheck"},
      {"device-memory-leak compute-sanitizer", "compute-sanitizer's leak-check"}};
  for (const auto &[run, title] : cases) {
    const Outcome outcome = shell("set -- " + run + R"(
      sed -n "/^faulty.cu, $2/,/^$/p" "$REPOSITORY/repros/$1/evidence.txt" | cudalint explain)");
    EXPECT_THAT(outcome.out, StartsWith(title)) << run;
    EXPECT_THAT(outcome.out, HasSubstr(run.substr(0, run.find(' '))));
  }
}

TEST_F(Explain, StartsWithTheFirstErrorOfALog) {
  const std::string page =
      explainLog("ls: invalid argument\nk.cu:9: block: [0,0,0], thread: [1,0,0] Assertion `i < n` "
                 "failed.\nCUDA error: unspecified launch failure\n")
          .out;
  EXPECT_THAT(page, StartsWith("error 710,"));
  EXPECT_THAT(page, HasSubstr("(cudalint explain 719)"));
}

TEST_F(Explain, DoesNotGuess) {
  for (const std::string log :
       {"make: *** [cuda_kernels.o] Error 1\n", "step 700\nloss 2\n", "12345", "0",
        "a.cpp:3: Assertion `x' failed.\n", "Killed\nout of memory\n", "GET /\nHTTP error 400\n",
        "ssh:\nunknown error\n",
        "compute-sanitizer --tool racecheck\nRACECHECK SUMMARY: 0 hazards displayed\n"}) {
    const Outcome outcome = explainLog(log);
    EXPECT_EQ(outcome.status, 2) << log;
    EXPECT_THAT(outcome.err, HasSubstr("found no error"));
  }
  EXPECT_THAT(shell("yes | cudalint explain").err, HasSubstr("larger than the limit"));
}

TEST_F(Explain, TheErrorOptionKeepsItsCausesLikeliestFirst) {
  write("a.cu", faultyKernel);
  write("b.cu",
        "__device__ int walk(int *next, int at) { return at ? 1 + walk(next, next[at]) : 0; }\n"
        "__global__ void count(int *next) { if (!threadIdx.x && !blockIdx.x) next[0] = "
        "walk(next, 1); }\n");
  write("c.cu", "__global__ void set(int *p) { *p = 1; }\n"
                "int main() { int x; set<<<1, 1>>>(&x); return cudaGetLastError() || "
                "cudaDeviceSynchronize(); }\n");
  const Outcome outcome = lint("--error 700");
  EXPECT_THAT(outcome.places(), ElementsAre("c.cu:2", "b.cu:1"));
  EXPECT_THAT(outcome.err, HasSubstr("1 unrelated to error 700"));
  EXPECT_THAT(lint("--error cudaErrorAssert").places(), ElementsAre("a.cu:2"));
  EXPECT_EQ(lint("--error 100").status, 0);
}

TEST_F(Explain, SaysWhenTheCodeIsNotToBlame) {
  for (const std::string topic : {"35", "46", "214", "802", "803", "804", "999"})
    EXPECT_THAT(lint("explain " + topic).out, HasSubstr(", not your code.")) << topic;
  EXPECT_THAT(lint("explain 400").out, Not(HasSubstr("not your code")));
  EXPECT_THAT(lint("--error 803").err, HasSubstr("error 803: The cause is the installation"));
}

TEST_F(Explain, TellsCublasFromTheRuntime) {
  for (const auto &[log, title] :
       {std::pair{"RuntimeError: CUDA error: CUBLAS_STATUS_EXECUTION_FAILED when calling `f()`",
                  "CUBLAS_STATUS_EXECUTION_FAILED: "},
        {"step 3\ncuBLAS error 1 at a.cu:9", "CUBLAS_STATUS_NOT_INITIALIZED: "},
        {"step 3\ncuBLAS error 13 at a.cu:9", "CUBLAS_STATUS_EXECUTION_FAILED: "},
        {"step 3\nCUDA error 1 at a.cu:9", "error 1,"},
        {"step 3\nCUDA error 700 after cublasSgemm", "error 700,"},
        {"step 3\nCUDA error: all CUDA-capable devices are busy or unavailable", "error 46,"}})
    EXPECT_THAT(explainLog(log).out, StartsWith(title));
  EXPECT_EQ(lint("explain 14").status, 2);
}

} // namespace
} // namespace cudalint
