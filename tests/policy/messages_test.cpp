// A message names what the fault takes, in the reader's words, and nothing else.
#include "support/sandbox.h"

namespace cudalint {
namespace {

class Message : public testing::Test, protected Sandbox {
protected:
  std::string on(const std::string &source) {
    write("a.cu", source);
    return lint("--all --ignore unchecked-launch").out;
  }

  const std::string tileLoop = R"(
template <typename T, int Threads>
__global__ void smooth(T *out, int rounds, int scale) {
  __shared__ T tile[Threads];
  for (int round = 0; round < rounds && scale > 0; ++round) {
    tile[threadIdx.x] = out[threadIdx.x];
    __syncthreads();
    out[threadIdx.x] += tile[Threads - 1 - threadIdx.x];
  }
}
)";
};

TEST_F(Message, LeavesOutAnInputWhoseValueDoesNotMatter) {
  const std::string out = on(tileLoop + R"(void run(float *out, int length, int scale) {
  smooth<float, 64><<<1, 64>>>(out, length / 100, scale);
})");
  EXPECT_THAT(out, HasSubstr("race on 'tile': with length = "));
  EXPECT_THAT(out, Not(HasSubstr("scale = ")));
  EXPECT_THAT(out, HasSubstr("launched here, for example as <<<1, 64>>>"));
}

TEST_F(Message, NamesAnInputThatSkipsTheBarrier) {
  EXPECT_THAT(on(contentsOf(repositoryPath(
                  "testdata/shared-race/barriers-in-a-loop-that-an-input-skips.cu"))),
              HasSubstr("race on 'tile': with length = "));
}

TEST_F(Message, ShortensALongCallToItsName) {
  EXPECT_THAT(on(R"(template <int Bytes> __device__ void load(float *into, const float *from) {
  *into = *from;
}
__global__ void sum(float *values, int count) {
  float theValueThatThisThreadLoads;
  load<sizeof(float)>(&theValueThatThisThreadLoads, values + blockIdx.x * 256 + threadIdx.x);
}
void run(float *values, int count) { sum<<<(count + 255) / 256, 256>>>(values, count); })"),
              HasSubstr("'load(...)' has no bound"));
}

TEST_F(Message, NamesTheInstantiationAndTheIteration) {
  const std::string out =
      on(tileLoop + "void run(float *out) { smooth<float, 64><<<1, 64>>>(out, 4, 1); }");
  EXPECT_THAT(out, HasSubstr("launched here as <<<1, 64>>>, where T = float, Threads = 64\n"));
  EXPECT_THAT(out, HasSubstr("reads it here, in the iteration before\n"));
}

TEST_F(Message, NamesAnInnerMemberAfterTheVariableThatHoldsIt) {
  EXPECT_THAT(on(R"(struct Shape { int extents_[4]; };
struct Tensor { Shape shape_; float *values; };
__global__ void clear(float *out) { out[blockIdx.y] = 0; }
void run(const Tensor &input) {
  const int rows = input.shape_.extents_[0];
  clear<<<dim3(1, rows), 1>>>(input.values);
})"),
              HasSubstr("refused with rows = 65536"));
}

TEST_F(Message, ALeakNamesTheCallThatEndsIt) {
  EXPECT_THAT(on("void tick() { cudaEvent_t start; if (cudaEventCreate(&start)) abort(); }"),
              HasSubstr("call 'cudaEventDestroy' on every path"));
}

} // namespace
} // namespace cudalint
