#include "support/sandbox.h"

#include <llvm/Support/Program.h>

namespace cudalint {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;

constexpr const char *overrun = R"(__global__ void fill(float *out, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) out[i] = 1.0f;
}
int run(float *out, int n) {
  fill<<<(n + 255) / 256, 256>>>(out, n);
  return cudaGetLastError();
}
)";

class Repro : public testing::Test, public Sandbox {
protected:
  /// The text of the one repro of a faulty case.
  std::string reproOfCase(const std::string &name) const {
    write("a.cu", contentsOf(repositoryPath("tests/repro/cases/" + name + ".bad.cu")));
    return onlyRepro();
  }

  std::string onlyRepro(const std::string &more = "") const {
    const Outcome outcome = lint("--repro out . " + more);
    EXPECT_EQ(outcome.status, 1) << outcome.err;
    EXPECT_THAT(outcome.err, HasSubstr("Wrote repros for 1 of "));
    return shell("cat out/*.repro.cu").out;
  }
};

TEST_F(Repro, CallsTheLauncherWithABufferThatEndsAtTheSize) {
  EXPECT_THAT(reproOfCase("launcher"),
              AllOf(HasSubstr("// Build: nvcc -std=c++17 -I. "),
                    HasSubstr("// Run: compute-sanitizer --tool memcheck out/a-8-"),
                    HasSubstr("// Expect: compute-sanitizer reports an invalid access"),
                    HasSubstr("#include \"a.cu\"\n"), HasSubstr("int n = 1000;"),
                    HasSubstr("float *values = cudalint::onDevice(4000);"),
                    HasSubstr("::gain::run(values, n, factor, mode, stream);")));
}

TEST_F(Repro, SetsMembersByNameAndPassesTheChecks) {
  EXPECT_THAT(reproOfCase("record"),
              AllOf(ContainsRegex("\\.rows = ([3-9]|[0-9][0-9]+);"), HasSubstr("[0] = "),
                    HasSubstr(".data.out = cudalint::onDevice("), HasSubstr("#define main ")));
}

TEST_F(Repro, FillsInTheDataThatLeadsToTheFault) {
  EXPECT_THAT(reproOfCase("data"), HasSubstr(".fill<float>(1, 0);"));
}

TEST_F(Repro, LaunchesAKernelThatNothingLaunches) {
  EXPECT_THAT(reproOfCase("kernel"), AllOf(HasSubstr("--tool racecheck"),
                                           ContainsRegex("::reverse<<<dim3.*>>>\\(values\\)")));
}

TEST_F(Repro, GivesMainTheWitnessAsItsArguments) {
  EXPECT_THAT(reproOfCase("program"),
              AllOf(HasSubstr(".repro 1 1000\n"), EndsWith("#include \"a.cu\"\n")));
}

TEST_F(Repro, MakesTensorsInBothLanguages) {
  write("a.cu", R"(#include <torch/extension.h>
__global__ void steps(const double *in, const int *shift, int64_t n, double *out) {
  int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x;
  if (i < n) out[i] = in[i + 1] + shift[0];
}
torch::Tensor forward(const torch::Tensor &x, torch::Tensor shift, bool flag) {
  TORCH_CHECK(x.is_cuda() && x.is_contiguous() && x.dim() == 2 && x.size(0) == 3);
  torch::Tensor out = torch::empty_like(x);
  steps<<<(x.numel() + 255) / 256, 256>>>(x.data_ptr<double>(), shift.data_ptr<int>(), x.numel(),
                                          out.data_ptr<double>());
  return out;
})");
  EXPECT_THAT(onlyRepro("--select out-of-bounds"),
              AllOf(ContainsRegex("x = at::full\\(.3, [0-9]+., 0, .*kCUDA.*kDouble\\)\\);"),
                    ContainsRegex("shift = [^;]*kInt"), HasSubstr("-ltorch_cuda")));
  EXPECT_THAT(
      shell("cat out/*.py").out,
      AllOf(ContainsRegex("torch.full\\(.3, [0-9]+., 0, device=\"cuda\", dtype=torch.float64"),
            HasSubstr("False,  # flag")));
  if (llvm::sys::findProgramByName("python3"))
    EXPECT_EQ(shell("python3 -m py_compile out/*.py").status, 0);
}

TEST_F(Repro, ExpandsATensorThatIsTakenToBeContiguous) {
  write("a.cu", R"(#include <torch/extension.h>
__global__ void add(float *out, const float *in) { out[threadIdx.x] += in[threadIdx.x]; }
void run(torch::Tensor out, torch::Tensor in) {
  TORCH_CHECK(out.is_contiguous() && out.numel() == 256 && in.numel() == 256);
  add<<<1, 256>>>(out.data_ptr<float>(), in.data_ptr<float>());
})");
  EXPECT_THAT(onlyRepro("--select tensor-layout"),
              AllOf(HasSubstr("out = at::full({256}, "), HasSubstr("in = at::full({1}, "),
                    HasSubstr(".as_strided({256}, {0}, 0);"), HasSubstr("an invalid access")));
  EXPECT_THAT(shell("cat out/*.py").out, HasSubstr(".as_strided([256], [0], 0),  # in"));
}

TEST_F(Repro, SlicesATensorThatIsTakenToBeAligned) {
  write("a.cu", R"(#include <torch/extension.h>
__global__ void copy(float *out, const float *in) {
  reinterpret_cast<float4 *>(out)[threadIdx.x] = reinterpret_cast<const float4 *>(in)[threadIdx.x];
}
void run(torch::Tensor out, torch::Tensor in) {
  TORCH_CHECK(out.is_contiguous() && in.is_contiguous() && out.numel() == 256 && in.numel() == 256);
  TORCH_CHECK(uintptr_t(out.data_ptr<float>()) % 16 == 0);
  copy<<<1, 64>>>(out.data_ptr<float>(), in.data_ptr<float>());
})");
  EXPECT_THAT(onlyRepro("--select tensor-layout"),
              AllOf(HasSubstr("in = at::full({257}, "), HasSubstr(".as_strided({256}, {1}, 1);"),
                    HasSubstr("a misaligned access")));
}

/// With less, the repro would fail after the cure too.
TEST_F(Repro, GivesAnIndexThatWrapsItsDataAndItsWholeBuffer) {
  EXPECT_THAT(reproOfCase("overflow"),
              AllOf(HasSubstr(".fill<int>(100000, 0);"), HasSubstr("far from any allocation"),
                    ContainsRegex("table = cudalint::onDevice\\((9[0-9]{9}|[0-9]{11})\\);")));
}

TEST_F(Repro, ExpectsWhatTheRuntimeSaysOfACaptureOrAPitch) {
  write("capture.cu", R"(int main() {
  cudaStream_t stream; cudaGraph_t graph;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaStreamSynchronize(stream);
  cudaStreamEndCapture(stream, &graph);
})");
  write("pitch.cu", R"(void upload(float *device, const float *host) {
  cudaMemcpy2D(device, 256, host, 64, 256, 64, cudaMemcpyHostToDevice);
})");
  ASSERT_EQ(lint("--repro out --select graph-capture,library-misuse").status, 1);
  EXPECT_THAT(shell("cat out/capture*").out, HasSubstr("Program hit cudaErrorStreamCapture"));
  EXPECT_THAT(shell("cat out/pitch*").out, HasSubstr("Program hit cudaErrorInvalid"));
}

TEST_F(Repro, BuildsWithTheFlagsHeadersAndFilesThatWereRead) {
  write(".cudalint.yaml", "");
  write("lib/include/lib/fill.h", "void fill(float *out, int n);\n");
  write("lib/fill.cu", R"(#include "lib/fill.h"
__global__ void set(float *out) { out[blockIdx.x * blockDim.x + threadIdx.x] = LEVEL; }
void fill(float *out, int n) { set<<<(n + 255) / 256, 256>>>(out); })");
  write("app/main.cu", R"(#include "lib/fill.h"
int main() { float *out; cudaMalloc(&out, 4000); fill(out, 1000); })");
  EXPECT_THAT(onlyRepro("--select out-of-bounds,unbounded-index -- -DLEVEL=2 '-DNAME=\"$a\"'"),
              AllOf(HasSubstr(" -DLEVEL=2 -Ilib/include "), HasSubstr(".repro.cu lib/fill.cu "),
                    HasSubstr("#define NAME \"$a\"\n"), HasSubstr("#include \"app/main.cu\"")));
}

TEST_F(Repro, AsksForTheStandardThatTheCodeNeeds) {
  write("a.cu", std::string("template <class T> concept Any = true;\n") + overrun);
  EXPECT_THAT(onlyRepro(), HasSubstr("// Build: nvcc -std=c++20 "));
}

TEST_F(Repro, SaysWhyAFindingHasNone) {
  write("habit.cu", faultyKernel);
  write("method.cu",
        R"(__global__ void fill(float *out) { __shared__ float s[4]; s[threadIdx.x] = 1; }
struct Filler { float *out; int run(); };
int Filler::run() { fill<<<1, 32>>>(out); return cudaGetLastError(); })");
  write("event.cu", "int mark() { cudaEvent_t done; return cudaEventCreate(&done); }\n");
  write("guard.cu", R"(#include <torch/extension.h>
__global__ void mark(float *out) { out[0] = 1.0f; }
void run(torch::Tensor out) { mark<<<1, 1>>>(out.data_ptr<float>()); })");
  const Outcome outcome = lint("--repro out");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err,
              AllOf(HasSubstr("habit.cu:2: no repro: it is a hazard"),
                    HasSubstr("event.cu:1: no repro: what leaks is a handle"),
                    HasSubstr("guard.cu:3: no repro: the fault takes two GPUs"),
                    HasSubstr("method.cu:1: no repro: 'Filler::run' needs an object")));
  EXPECT_THAT(filesUnder(path("out")), IsEmpty());
}

TEST_F(Repro, SaysHowMuchMemoryALargeWitnessNeeds) {
  write("a.cu", R"(__global__ void clear(float *out, size_t n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = 0;
}
int run(float *out) {
  size_t n = size_t(3) << 30;
  clear<<<n / 256, 256>>>(out, n);
  return cudaGetLastError();
})");
  EXPECT_THAT(onlyRepro(), ContainsRegex("// Note: It needs [0-9]+\\.[0-9] GiB of GPU memory"));
}

TEST_F(Repro, ChangesNoFindingAndIsNotLintedLater) {
  write("a.cu", overrun);
  const Outcome before = lint();
  EXPECT_EQ(lint("--repro .").out, before.out);
  const Outcome after = lint("--repro .");
  EXPECT_EQ(after.status, 1);
  EXPECT_EQ(after.out, before.out);
  EXPECT_THAT(after.err, HasSubstr("written by --repro"));
}

TEST_F(Repro, ReplacesOnlyWhatItWroteItself) {
  write("a.cu", overrun);
  const std::string written = onlyRepro();
  const std::string name = "out/" + filesUnder(path("out")).at(0);
  for (const std::string &text : {written + "// A note of mine.\n", std::string("mine\n")}) {
    write(name, text);
    const Outcome outcome = lint("--repro out a.cu");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr(name + " was not written"));
    EXPECT_EQ(contentsOf(path(name)), text);
  }
  EXPECT_EQ(shell("ln -sf ../elsewhere " + name + "; cudalint --repro out a.cu").status, 2);
  EXPECT_NE(shell("test -e elsewhere").status, 0);
}

TEST_F(Repro, RefusesAFileForItsFolder) {
  write("a.cu", overrun);
  const Outcome outcome = lint("--repro a.cu");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_THAT(outcome.err, HasSubstr("needs a folder"));
}

TEST_F(Repro, KeepsNamesAsText) {
  write("-it's $(touch hit).cu", overrun);
  EXPECT_THAT(onlyRepro(), AllOf(HasSubstr("#include \"./-it's $(touch hit).cu\"\n"),
                                 HasSubstr(" out/it-s---touch-hit--3-")));
  write("two\nlines.cu", overrun);
  EXPECT_THAT(lint("--repro out").err, HasSubstr("no repro: an #include cannot name 'two<U+000A>"));
  EXPECT_THAT(lint("--repro '$out'").err,
              HasSubstr("no repro: nvcc does not take the path '$out/"));
}

TEST_F(Repro, CompilesAndLinksWithNoGpu) {
  if (!llvm::sys::findProgramByName("nvcc"))
    GTEST_SKIP() << "there is no nvcc";
  const Outcome outcome = shell(R"(cp "$REPOSITORY"/tests/repro/cases/*.bad.cu .
    cudalint --repro "the repros" >&2; "$REPOSITORY/scripts/judge-repros" --build-only "the repros")");
  EXPECT_EQ(outcome.status, 0) << outcome.err << shell("cat */*.build.log").out;
  EXPECT_EQ(outcome.out, "repros built: 6\n");
}

/// The "compiler" copies a script that stands in the source's first line.
TEST_F(Repro, TheJudgeTellsTheOutcomesApart) {
  write("bin/nvidia-smi", "#!/bin/sh\necho Mock, 1\n");
  write("bin/compute-sanitizer", "#!/bin/sh\nexec \"$3\"\n");
  write("bin/nvcc", R"sh(#!/bin/bash
[[ $1 != --version ]] || exit
source=$(sed -n 's/^#include "\(.*\)"/\1/p' "${@: -3:1}")
script=$(sed -n '1s|^// ||p' "$source")
[[ -n $script ]] && printf '#!/bin/sh\n%s\n' "$script" >"${*: -1}" && chmod +x "${*: -1}")sh");
  const auto add = [&](const std::string &name, const std::string &script) {
    write(name + ".cu", "// " + script + "\n" + overrun);
  };
  add("a.bad", "echo Invalid __global__ write in a.bad.cu:4");
  add("b.bad", "true");
  add("c", "echo ERROR SUMMARY: 2 errors");
  add("d", "");
  add("e", "exit 3");
  add("f", "mkdir tried && exit 124; echo Invalid __global__ write");
  ASSERT_EQ(lint("--repro out").status, 1);
  add("a.good", "true");
  add("b.good", "echo Invalid __global__ write");
  const Outcome outcome =
      shell(R"(chmod +x bin/*; PATH=$PWD/bin:$PATH "$REPOSITORY/scripts/judge-repros" out)");
  EXPECT_EQ(outcome.status, 1) << outcome.err;
  EXPECT_THAT(linesOf(shell("tail -n +4 out/outcomes.tsv | cut -f2-4").out),
              ElementsAre("shown\tyes\tclean", "clean\tno\tshown", "other-fault\tno\tnone",
                          "not-built\tno\tnone", "stopped\tno\tnone", "shown\tno\tnone"));
}

} // namespace
} // namespace cudalint
