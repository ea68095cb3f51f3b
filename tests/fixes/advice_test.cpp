// Advice and fixes use the code's own names, and never repeat what it already does.
#include "support/sandbox.h"

namespace cudalint {
namespace {

class Advice : public testing::Test, protected Sandbox {
protected:
  std::string on(const std::string &source) {
    write("a.cu", source);
    return lint("--all").out;
  }

  std::string fixed() {
    lint("--fix --unsafe-fixes");
    return contentsOf(path("a.cu"));
  }

  /// A kernel with this body, launched for `count` elements on a buffer of 1000.
  static std::string filling(const std::string &body, const std::string &grid, int count) {
    return "__global__ void fill(float *out, int count) {\n"
           "  int at = blockIdx.x * blockDim.x + threadIdx.x;\n  " +
           body + "\n}\nvoid run() {\n  const int count = " + std::to_string(count) +
           ";\n  float *values;\n  (void)cudaMalloc(&values, 4000);\n  fill<<<" + grid +
           ", 256>>>(values, count);\n}\n";
  }

  const std::string roundedUp = "(count + 255) / 256";
  const std::string launcher = "__global__ void idle() {}\nvoid run() { idle<<<1, 1>>>(); }\n";
};

TEST_F(Advice, AGuardThatComesTooLateIsToBeMoved) {
  EXPECT_THAT(on(filling("if (out[at] > 0 && at<count) out[at] = 0;", roundedUp, 1000)),
              HasSubstr("test 'at < count' before the access"));
}

TEST_F(Advice, AMacroServesHoweverItTestsTheStatusAndThoughItOnlyPrints) {
  EXPECT_THAT(on("#define SAY(call) do { cudaError_t status = (call); \\\n"
                 "  if (status) puts(cudaGetErrorString(status)); } while (0)\n"
                 "void clear(float *values) { cudaMemset(values, 0, 4); }\n"),
              HasSubstr("pass the status to 'SAY'"));
}

TEST_F(Advice, ABufferIsNamedAfterItsOwnerThoughTheTemplateIsInTheSameFile) {
  EXPECT_THAT(on("template <class T> struct Buffer {\n  T *data_;\n"
                 "  explicit Buffer(int count) { cudaMalloc(&data_, count * sizeof(T)); }\n};\n"
                 "void clear() { Buffer<int> sums(4); cudaMemset(sums.data_, 0, 64); }\n"),
              HasSubstr("past the end of 'sums'"));
}

TEST_F(Advice, AMacroThatHandsTheStatusOnServesThoughTheFileDoesNotUseIt) {
  const std::string dropped = "void clear(float *values) { cudaMemset(values, 0, 4); }\n";
  EXPECT_THAT(on("inline void verify(cudaError_t status, int line) { if (status) exit(line); }\n"
                 "#define MUST(call) { verify((call), __LINE__); }\n" +
                 dropped),
              HasSubstr("pass the status to 'MUST'"));
  EXPECT_THAT(on("template <class T> void verify(T status) { if (status) exit(1); }\n"
                 "#define checkCudaErrors(call) verify((call))\n" +
                 dropped),
              HasSubstr("pass the status to 'checkCudaErrors'"));
  EXPECT_THAT(on("inline int codeOf(cudaError_t status) { return status; }\n"
                 "#define CODE(call) codeOf(call)\n" +
                 dropped),
              Not(HasSubstr("'CODE'")));
  EXPECT_THAT(on("void verify(cudaError_t status, cudaError_t again);\n"
                 "#define CHECK_TWICE(call) verify(call, call)\n"
                 "#define CHECK_TEXT(call) cudaGetErrorString(call)\n" +
                 dropped),
              Not(HasSubstr("'CHECK_T")));
}

TEST_F(Advice, AChoiceOfCountsIsBracketedBeforeItIsMultiplied) {
  write("a.cu", R"(void upload(const float *host, bool isLong, size_t most, size_t least) {
  float *values;
  if (cudaMalloc(&values, (isLong ? most : least) * sizeof(float))) return;
  if (cudaMemcpy(values, host, isLong ? most : least, cudaMemcpyHostToDevice)) abort();
  (void)cudaFree(values);
})");
  EXPECT_THAT(fixed(), testing::AllOf(HasSubstr("host, (isLong ? most : least) * sizeof("),
                                      Not(HasSubstr("least * sizeof"))));
}

TEST_F(Advice, AStrideThatIsAProductIsWidenedWithTheIndex) {
  write("a.cu", R"(__global__ void clear(float *out, int height, int width) {
  int plane = height * width;
  int at = blockIdx.z * plane + blockIdx.y * width + threadIdx.x;
  out[at] = 0;
}
cudaError_t run(float *out, int batch, int height, int width) {
  if (batch > 65535 || height > 65535) return cudaErrorInvalidValue;
  clear<<<dim3(1, height, batch), 32>>>(out, height, width);
  return cudaGetLastError();
})");
  EXPECT_THAT(fixed(), HasSubstr("long long plane = (long long)height * width;"));
}

TEST_F(Advice, ABufferIsNamedAfterTheMemberOrTheSmartPointerThatOwnsIt) {
  write("buffer.h", "class Buffer {\n  float *data_;\npublic:\n"
                    "  explicit Buffer(int count) { cudaMalloc(&data_, count * 4); }\n"
                    "  float *get() { return data_; }\n};\n");
  const std::string out = on(R"(#include "buffer.h"
#include <memory>
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
struct Net { int layers = 1; Buffer weights{32}; };
void train() { Net net; fill<<<1, 64>>>(net.weights.get()); }
void draw() { auto pixels = std::make_unique<float[]>(64); fill<<<1, 64>>>(pixels.get()); }
)");
  EXPECT_THAT(out, HasSubstr("past the end of 'weights'"));
  EXPECT_THAT(out, HasSubstr("'pixels', which is in host memory"));
}

TEST_F(Advice, ABufferIsNamedAfterItsOwner) {
  write("buffer.h", R"(class Buffer {
  float *data_;
public:
  explicit Buffer(int count) { cudaMalloc(&data_, count * 4); }
  float *get() { return data_; }
};
)");
  EXPECT_THAT(on(R"(#include "buffer.h"
__global__ void fill(float *out) { out[threadIdx.x] = 1; }
void run() { Buffer mine(32); fill<<<1, 64>>>(mine.get()); }
)"),
              HasSubstr("past the end of 'mine'"));
}

TEST_F(Advice, AGuardHasTheKernelsNames) {
  EXPECT_THAT(on(filling("out[at] = 0;", roundedUp, 1000)), HasSubstr("with 'if (at < count)'"));
}

TEST_F(Advice, AGuardThatIsThereIsNeitherAdvisedNorAdded) {
  for (const int count : {1024, 1100}) {
    const std::string said = on(filling("if (at < count) out[at] = 0;", roundedUp, count));
    EXPECT_THAT(said, HasSubstr("'at < count' is not enough: keep the index within 'values'"));
    EXPECT_THAT(said, Not(HasSubstr("guard the access")));
    EXPECT_THAT(fixed(), Not(HasSubstr("return;")));
  }
  EXPECT_THAT(on(filling("if (at >= count) return;\nout[at] = 0;", roundedUp, 1024)),
              HasSubstr("'at >= count' is not enough"));
}

TEST_F(Advice, RoundingUpAsksForAGuardOnlyWhereThereIsNone) {
  EXPECT_THAT(on(filling("out[at] = 0;", "count / 256", 1000)),
              HasSubstr("/ block', and guard the kernel;"));
  EXPECT_THAT(on(filling("if (at < count) out[at] = 0;", "count / 256", 1000)),
              HasSubstr("/ block'; or check"));
}

TEST_F(Advice, NamesTheProjectsCheck) {
  write("check.cuh", contentsOf(repositoryPath("testdata/check.cuh")));
  const std::string said =
      on("#include \"check.cuh\"\n" + launcher + "void pick() { cudaSetDevice(0); }\n");
  EXPECT_THAT(said, HasSubstr("add 'CHECK(cudaGetLastError())' after the launch"));
  EXPECT_THAT(said, HasSubstr("pass the status to 'CHECK'"));
}

TEST_F(Advice, KnowsAnExtensionByTheProjectsOwnHeader) {
  write("common.h", "#include \"torch/extension.h\"\ninline void known() {}\n");
  EXPECT_THAT(on("#include \"common.h\"\n" + launcher),
              HasSubstr("add 'C10_CUDA_KERNEL_LAUNCH_CHECK()'"));
  EXPECT_THAT(fixed(), HasSubstr("C10_CUDA_KERNEL_LAUNCH_CHECK();"));
}

TEST_F(Advice, AnExtensionWithoutPyTorchsChecksThrows) {
  write("a.cu", "#include <torch/csrc/stable/tensor.h>\n" + launcher);
  EXPECT_THAT(fixed(), HasSubstr("throw std::runtime_error("));
  write("torch.h", "#include <torch/extension.h>\n");
  write("a.cu", "#include \"torch.h\"\n" + launcher + "void forward(at::Tensor x) { run(); }\n");
  EXPECT_THAT(fixed(), HasSubstr("throw std::runtime_error("));
  write("binding.cpp", "#include <torch/extension.h>\nvoid run();\n"
                       "void forward(torch::Tensor input) { run(); }\n");
  write("a.cu", launcher);
  EXPECT_THAT(fixed(), HasSubstr("throw std::runtime_error("));
  EXPECT_THAT(lint().findings(), IsEmpty());
}

TEST_F(Advice, AnExtensionsDestructorOnlyWarns) {
  write("a.cu", "#include <torch/extension.h>\n__global__ void idle() {}\n"
                "void pick() { C10_CUDA_CHECK(cudaSetDevice(0)); }\n"
                "struct Last { ~Last() { idle<<<1, 1>>>(); } };\nvoid run() { Last last; }\n");
  EXPECT_THAT(fixed(), HasSubstr("C10_CUDA_CHECK_WARN(cudaGetLastError());"));
}

TEST_F(Advice, TheWideTypeIsOneThatTheCodeKnows) {
  const std::string source = R"(
    __global__ void clear(float *a, int columns) { a[blockIdx.x * columns + threadIdx.x] = 0; }
    void run(float *a, long rows, long columns) { clear<<<rows, 128>>>(a, columns); })";
  EXPECT_THAT(on(source), HasSubstr("to 'long long' first"));
  write("types.h", "#include <stdint.h>\nusing Offset = int64_t;\ninline void known(Offset) {}\n");
  EXPECT_THAT(on("#include \"types.h\"" + source), HasSubstr("to 'int64_t' first"));
  EXPECT_THAT(fixed(), HasSubstr("a[(int64_t)blockIdx.x * columns"));
}

} // namespace
} // namespace cudalint
