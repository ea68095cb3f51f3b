// An unknown name costs one expression: the fault beside it is found, and its cure is seen.
#include "support/sandbox.h"

namespace cudalint {
namespace {

struct Program {
  const char *name;
  /// `SYNC` is a barrier that the kernel needs, or nothing.
  const char *text;
};

class UnknownNames : public testing::TestWithParam<Program>, protected Sandbox {};

TEST_P(UnknownNames, LeaveTheRaceInSight) {
  write("a.cu", std::string("#include <absent/library.h>\n"
                            "#define REVERSE(tile, out) tile[threadIdx.x] = out[threadIdx.x]; "
                            "SYNC; out[threadIdx.x] = tile[63 - threadIdx.x]\n") +
                    GetParam().text);
  const Outcome faulty = lint("--select shared-race a.cu -- -DSYNC=");
  EXPECT_EQ(faulty.places("shared-race").size(), 1U) << faulty.out << faulty.err;
  const Outcome cured = lint("--ignore unchecked-launch a.cu -- '-DSYNC=__syncthreads()'");
  EXPECT_THAT(cured.places(), IsEmpty()) << cured.out;
  EXPECT_THAT(cured.err, HasSubstr(" 0 unchecked"));
}

constexpr Program programs[] = {
    {"QualifierMacros", R"(
      LIB_BEGIN_NAMESPACE
      template <class T> LIB_INLINE void flip(T *LIB_RESTRICT out) {
        __shared__ T tile[64];
        LIB_UNROLL for (int i = 0; i < 1; ++i) { REVERSE(tile, out); }
      }
      __global__ void LIB_BOUNDS(64) k(float *out) { flip(out); }
      class LIB_API Runner : public lib::Base<int> {
        LIB_DECLARE(Runner)
        LIB_HOST Runner() : lib::Base<int>(1) {}
        void run(float *out) LIB_OVERRIDE { k<<<1, 64, 0, stream_>>>(out); }
      };
      LIB_END_NAMESPACE)"},
    {"SeveralQualifiersInARow", R"(
      LIB_DEVICE LIB_INLINE int mirrored(int t) { return 63 - t; }
      LIB_API LIB_DEVICE LIB_INLINE unsigned own() { return threadIdx.x; }
      __global__ void k(float *out) {
        __shared__ float tile[64];
        tile[own()] = out[own()];
        SYNC;
        out[own()] = tile[mirrored(own())];
      }
      void run(float *out) { k<<<1, 64>>>(out); })"},
    {"ScalarType", R"(
      __global__ void k(real *out, real scale) {
        __shared__ real tile[64];
        real sum = 0;
        sum += scale * out[0] - 1;
        REVERSE(tile, out);
      }
      void run(real *out) { k<<<1, 64>>>(out, 2.5); })"},
    {"IndexType", R"(
      typedef lib::int32 Index;
      __global__ void k(float *out, Index n) {
        __shared__ float tile[64];
        const Index t = threadIdx.x;
        tile[t] = out[t];
        SYNC;
        out[t] = tile[63 - t];
      }
      void run(float *out, Index n) { k<<<1, 64>>>(out, n); })"},
    {"DispatchMacroWithLambda", R"(
      template <class T, bool Fast> __global__ void k(T *out) { __shared__ T tile[64]; REVERSE(tile, out); }
      void run(lib::Tensor t) {
        LIB_DISPATCH_TYPES(t.dtype(), element_t, float, [&] {
          k<element_t, true><<<1, 64>>>(t.data<element_t>());
        });
      })"},
    {"DispatchMacroWithStatements", R"(
      template <class T> __global__ void k(T *out) { __shared__ T tile[64]; REVERSE(tile, out); }
      void run(void *out, int type) { LIB_SWITCH(type, Element, k<<<1, 64>>>((Element *)out);) })"},
    {"MethodOfUnknownClass", R"(
      __global__ void k(float *out) { __shared__ float tile[64]; REVERSE(tile, out); }
      lib::Layer::Layer(int n) : n_(n) {}
      void lib::Layer::forward(float *out) const { k<<<1, 64, 0, this->stream()>>>(out); })"},
    {"FailingInstantiation", R"(
      template <class View> __global__ void k(View view, float *out) {
        using Element = typename View::value_type;
        typename View::Cursor cursor = view.begin();
        const int rows = view.rows + View::padding;
        __shared__ float tile[64];
        REVERSE(tile, out);
      }
      template <class View> void launch(View view, float *out) {
        [&] { k<<<1, 64, 0, view.stream>>>(view, out); }();
      }
      void run(lib::View<float> view, float *out) { launch(view, out); })"},
    {"UndeducibleArgument", R"(
      template <class T> __global__ void k(lib::Span<T> all, float *out) {
        __shared__ float tile[64];
        REVERSE(tile, out);
      }
      void run(lib::Array<int> all, float *out) {
        const dim3 grid(lib::divUp(all.size(), 64)), block(64);
        k<<<grid, block>>>(all, out + blockOffset);
      })"},
    {"DeducedVariable", R"(
      __global__ void k(float *out) {
        __shared__ float storage[64];
        auto tile = storage + 0 * 1;
        auto base = out + lib::kOffset;
        REVERSE(tile, base);
      }
      TEST(Suite, Case) { k<<<1, 64>>>(lib::allocate<float>(64)); })"},
    {"SwitchedOffKernel", R"(
      __global__ void other() {}
      #if defined(WITH_TILES) && LEVEL >= 2
      __global__ void k(float *out) { __shared__ float tile[64]; REVERSE(tile, out); }
      void run(float *out) { k<<<1, 64>>>(out); }
      #endif)"},
    {"OtherSideOfSwitch", R"(
      #ifndef TILED
      __global__ void k(float *out) {}
      #else
      __global__ void k(float *out) { __shared__ float tile[64]; REVERSE(tile, out); }
      #endif
      void run(float *out) { k<<<1, 64>>>(out); })"},
    {"KernelDefinedAway", R"(
      #ifndef WITH_CUDA
      #define __global__
      #endif
      __global__ void k(float *out) { __shared__ float tile[64]; REVERSE(tile, out); })"},
    {"FeatureOfNewerGpu", R"(
      __global__ void k(float *out) {
      #if defined(__CUDA_ARCH_FEAT_SM90_ALL)
        __shared__ float tile[64]; REVERSE(tile, out);
      #endif
      }
      void run(float *out) { k<<<1, 64>>>(out); })"},
    {"HostOnlyLauncher", R"(
      __global__ void k(float *out) { __shared__ float tile[64]; REVERSE(tile, out); }
      #ifndef __CUDA_ARCH__
      void run(float *out) { k<<<1, 64>>>(out); }
      #endif)"},
    {"Concept", R"(
      template <class T> concept Small = sizeof(T) <= 4;
      template <Small T> __global__ void k(T *out) { __shared__ T tile[64]; REVERSE(tile, out); }
      void run(float *out) { k<<<1, 64>>>(out); })"},
};

INSTANTIATE_TEST_SUITE_P(Each, UnknownNames, testing::ValuesIn(programs),
                         [](const auto &each) { return std::string(each.param.name); });

class UnknownStatement : public testing::TestWithParam<std::string>, protected Sandbox {};

TEST_P(UnknownStatement, MayBeTheGuardOrTheBarrier) {
  const auto lintWith = [&](const std::string &statement) {
    write("a.cu",
          "__global__ void k(int *p, int n) {\n  __shared__ int s[64];\n"
          "  int i = threadIdx.x;\n  s[i] = n;\n" +
              statement + "\n" +
              (GetParam().find('(') == std::string::npos ? "p[i % n] = s[63 - i];" : "p[i] = 1;") +
              "\n}\nvoid run() { int *p; cudaMalloc(&p, 40); k<<<1, 64>>>(p, 10); }\n");
    return lint("--select shared-race,unbounded-index,out-of-bounds").places();
  };
  EXPECT_THAT(lintWith(""), Not(IsEmpty()));
  EXPECT_THAT(lintWith(GetParam()), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Each, UnknownStatement,
                         testing::Values("RETURN_IF(i >= n);", "lib::clamp(i, n);", "LIB_SYNC;"),
                         [](const auto &each) { return std::to_string(each.index); });

class GuessedSizes : public testing::Test, protected Sandbox {};

TEST_F(GuessedSizes, MakeNoAllocationWrap) {
  write("a.cu", R"(#include <absent/library.h>
    void make(Pixel **pixels, unsigned width, unsigned height) {
      const unsigned pitch = width * sizeof(Pixel);
      cudaMalloc(pixels, pitch * height);
    })");
  const Outcome outcome = lint("--select index-overflow --statistics");
  EXPECT_THAT(outcome.places(), IsEmpty());
  EXPECT_THAT(outcome.err, HasSubstr("unknown-value"));
}

TEST_F(GuessedSizes, AreNoEvidence) {
  const std::string program =
      "__global__ void k(Pixel *p) { p[threadIdx.x] = p[threadIdx.x] + 1; }\n"
      "void run() { Pixel *p; cudaMalloc(&p, 64); k<<<1, 64>>>(p); }\n";
  write("a.cu", program);
  EXPECT_THAT(lint().places("unbounded-index"), IsEmpty());
  EXPECT_THAT(lint("--fail-on-unchecked").err, HasSubstr("0 checked, 1 partly"));
  write("a.cu", "typedef int Pixel;\n" + program);
  EXPECT_THAT(lint().places("unbounded-index"), ElementsAre("a.cu:2"));
}

class ConventionalNames : public testing::Test, protected Sandbox {};

TEST_F(ConventionalNames, RoundAGridUpFromAnUnknownImagesWidth) {
  const auto findingsWith = [&](const std::string &guard, const std::string &helper) {
    write("a.cu", "#include <imaging/core.h>\n"
                  "__global__ void k(Image image, float *row) {\n"
                  "  const int x = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
                      guard +
                      " row[x] = 0;\n}\n"
                      "void run(Image image, float *row) { k<<<" +
                      helper + "(image.cols, 64), 64>>>(image, row); }\n");
    return lint().places("unbounded-index");
  };
  EXPECT_THAT(findingsWith("", "imaging::divUp"), ElementsAre("a.cu:4"));
  EXPECT_THAT(findingsWith("if (x < image.cols)", "imaging::divUp"), IsEmpty());
}

TEST_F(ConventionalNames, AGridKeepsItsExtentsBesideAnArgumentThatBindsATemporary) {
  write("a.cu", "#include <absent/library.h>\n#include <algorithm>\n"
                "__global__ void k() {}\n"
                "void run(int n, int rows) {\n"
                "  const dim3 grid(std::min(n, 64), rows, divUp(n, 4096));\n"
                "  k<<<grid, 32>>>();\n"
                "}\n");
  EXPECT_THAT(lint("--contracts a.cu").out, HasSubstr("rows <= 65535"));
}

struct DeducedVariable : testing::Test, protected Sandbox {
  std::string contractOf(const std::string &launcher) const {
    write("a.cu", "#include <absent/library.h>\n#include <algorithm>\n__global__ void k(int) {}\n" +
                      launcher);
    return lint("--contracts a.cu").out;
  }
};

TEST_F(DeducedVariable, KeepsItsValueThoughAnUnknownFunctionMadeIt) {
  const std::string launch = "k<<<dim3(1, tiles), 32>>>(rows);";
  const std::string declared = "auto tiles = divUp(rows, 2);";
  for (const std::string &launcher :
       {"void run(int rows) {" + declared + launch + "}",
        "void run(int rows) {" + declared + "[&] {" + launch + "}(); }",
        "template <class T> void run(T rows) {" + declared + launch + "} template void run(int);",
        "template <class T> void run(T rows) {" + declared +
            "dim3 grid(1, tiles); k<<<grid, 32>>>(rows); } template void run(int);"})
    EXPECT_THAT(contractOf(launcher), HasSubstr("(rows + 1) / 2 <= 65535")) << launcher;
}

TEST_F(DeducedVariable, EndsWithItsBlock) {
  EXPECT_THAT(contractOf("void run(int rows, int cols) {\n"
                         "  auto tiles = divUp(rows, 2);\n"
                         "  { auto tiles = divUp(cols, 4); }\n"
                         "  k<<<dim3(1, tiles), 32>>>(rows);\n"
                         "}\n"),
              testing::AllOf(HasSubstr("(rows + 1) / 2 <= 65535"), Not(HasSubstr("cols"))));
}

TEST_F(DeducedVariable, EndsWithTheLoopOrBranchThatDeclaresIt) {
  for (const std::string inner : {"for (auto tiles = divUp(cols, 4); cols < 0;) {}",
                                  "if (auto tiles = divUp(cols, 4); cols < 0) {}"})
    EXPECT_THAT(contractOf("void run(int rows, int cols) { auto tiles = divUp(rows, 2);" + inner +
                           "k<<<dim3(1, tiles), 32>>>(rows); }"),
                testing::AllOf(HasSubstr("(rows + 1) / 2 <= 65535"), Not(HasSubstr("cols"))))
        << inner;
}

TEST_F(DeducedVariable, IsCappedByAMinimumWithAnUnknownValue) {
  const auto launcherCappedAt = [](const std::string &most) {
    return "void run(int rows) {\n"
           "  auto tiles = std::min(" +
           most + ", divUp(rows, 2));\n  k<<<dim3(1, tiles), 32>>>(rows);\n}\n";
  };
  EXPECT_THAT(contractOf(launcherCappedAt("70000")), HasSubstr("(rows + 1) / 2) <= 65535"));
  EXPECT_THAT(contractOf(launcherCappedAt("60000")), Not(HasSubstr("65535")));
}

TEST_F(ConventionalNames, AnUndeclaredFunctionOfCublasTakesValues) {
  write("a.cu", R"(#include <absent/library.h>
    void scale(cublasHandle_t blas, const double *factor, int n) {
      double onHost[4], *pointer = onHost, *onDevice;
      cudaMalloc(&onDevice, 32);
      if (cublasDscal(blas, 4, factor, onDevice, 1) != CUBLAS_STATUS_SUCCESS) return;
      if (cublasDscal(blas, 4, factor, pointer, 1) != CUBLAS_STATUS_SUCCESS) return;
    })");
  const Outcome outcome = lint("--select host-pointer-to-kernel");
  EXPECT_THAT(outcome.places(), ElementsAre("a.cu:6"));
  EXPECT_THAT(outcome.out, HasSubstr("'onHost'"));
}

TEST_F(ConventionalNames, AHandleThatGoesToAnUnknownVariableIsNotLost) {
  const std::string program = "void start() { cudaEventCreate(&started); }\n";
  write("a.cu", "#include <timing/events.h>\n" + program);
  EXPECT_THAT(lint().places("device-memory-leak"), IsEmpty());
  write("a.cu", "void start() { cudaEvent_t started; cudaEventCreate(&started); }\n");
  EXPECT_THAT(lint().places("device-memory-leak"), ElementsAre("a.cu:1"));
}

class HostPass : public testing::Test, protected Sandbox {};

TEST_F(HostPass, RunsEachSideOfAFunctionWhereItBelongs) {
  write("a.cu", R"(__host__ __device__ int width() {
    #ifdef __CUDA_ARCH__
      return 64;
    #else
      return HOST_WIDTH;
    #endif
    }
    __global__ void k(int *p) { p[threadIdx.x % width()] = 0; }
    void run() { int *p; cudaMalloc(&p, width() * sizeof(int)); k<<<1, 64>>>(p); })");
  EXPECT_THAT(lint("a.cu -- -DHOST_WIDTH=32").places("unbounded-index"), ElementsAre("a.cu:8"));
  EXPECT_THAT(lint("a.cu -- -DHOST_WIDTH=64").places("unbounded-index"), IsEmpty());
}

TEST(NvccsDialect, APointerAboveZeroIsOneThatIsNotNull) {
  const Sandbox sandbox;
  sandbox.write("a.cu", "__global__ void k(int *p) { if (p > 0) p[threadIdx.x] = 0; }\n"
                        "int main() { int *p; cudaMalloc(&p, 128); k<<<1, 64>>>(p); }\n");
  EXPECT_THAT(sandbox.lint().out, HasSubstr("error: 'p[threadIdx.x]' is past the end"));
}

class HeaderTemplate : public testing::Test, protected Sandbox {};

TEST_F(HeaderTemplate, IsCheckedThoughNothingInstantiatesIt) {
  write("k.cuh", "template <class Traits> __global__ void k(typename Traits::Params params) {\n"
                 "  __shared__ int slots[4];\n"
                 "  slots[4] = params.first;\n"
                 "}\n");
  write("a.cu", "#include \"k.cuh\"\n");
  EXPECT_THAT(lint().err, HasSubstr("1 partly checked, 0 unchecked"));
}

} // namespace
} // namespace cudalint
