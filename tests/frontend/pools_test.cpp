// Memory that comes from a pool: RMM's containers without their headers, and an allocator's
// interface.
#include "support/sandbox.h"

namespace cudalint {
namespace {

constexpr const char *rapids = R"(#include <raft/core/handle.hpp>
#include <rmm/device_uvector.hpp>
#include <thrust/extrema.h>
__global__ void add(float *sums, const float *more) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (more) sums[i] += more[i];
}
void run(const raft::handle_t &handle, float *out, const float *in, int n) {
  auto stream = handle.get_stream();
)";

constexpr const char *pool = R"(struct Pool {
  virtual void *allocate(size_t bytes, cudaStream_t stream) = 0;
  virtual void deallocate(void *data, size_t bytes, cudaStream_t stream) = 0;
  virtual void *allocate(size_t bytes) = 0;
};
void run(Pool *pool, int n, cudaStream_t stream) {
)";

class Pools : public testing::Test, protected Sandbox {
protected:
  /// The body's first line is the tenth after `rapids`, and the seventh after `pool`.
  Outcome linted(const std::string &start, const std::string &body) {
    write("a.cu", start + body + "\n}\n");
    return lint("--ignore unchecked-call,unchecked-launch a.cu");
  }
};

TEST_F(Pools, AVectorHasItsSizeAndItsName) {
  const std::string start = "rmm::device_uvector<float> sums(n, stream);\n"
                            "cudaMemsetAsync(sums.data(), 0, n * sizeof(float), stream);\n";
  EXPECT_THAT(
      linted(rapids, start + "add<<<raft::ceildiv(n, 64), 64, 0, stream>>>(sums.data(), in);").out,
      HasSubstr("'sums[i]' is past the end of 'sums'"));
  EXPECT_THAT(
      linted(rapids, start + "raft::copy(out, sums.data(), n + 1, stream);").places("copy-size"),
      ElementsAre("a.cu:12"));
  EXPECT_THAT(
      linted(rapids, start + "raft::copy(out, sums.data(), n, stream);").places("copy-size"),
      IsEmpty());
}

TEST_F(Pools, AVectorStartsWithNoValuesAndAnEmptyOneIsNull) {
  EXPECT_THAT(linted(rapids, "rmm::device_uvector<float> sums(64, stream);\n"
                             "add<<<1, 64, 0, stream>>>(sums.data(), in);")
                  .out,
              HasSubstr("fill it first"));
  EXPECT_EQ(linted(rapids, "rmm::device_uvector<float> none(0, stream);\n"
                           "add<<<1, 64, 0, stream>>>(out, none.data());")
                .out,
            "");
}

TEST_F(Pools, AVectorKeepsItsValuesThroughResizesAndMayLieOnTheHost) {
  EXPECT_EQ(linted(rapids, "rmm::device_uvector<float> sums(64, stream);\n"
                           "float *first = sums.data();\n"
                           "sums.resize(0, stream);\nsums.resize(64, stream);\n"
                           "raft::copy(first, in, 64, stream);\n"
                           "add<<<1, 64, 0, stream>>>(sums.data(), in);\n"
                           "rmm::device_uvector<float> managed(1, stream, &handle);\n"
                           "managed.data()[0] = 0;")
                .out,
            "");
}

TEST_F(Pools, AVectorsPointerEndsWithIt) {
  EXPECT_THAT(linted(rapids,
                     "{ rmm::device_uvector<float> brief(n, stream); out = brief.data(); }\n"
                     "raft::copy(out, in, n, stream);")
                  .places("use-after-free"),
              ElementsAre("a.cu:11"));
}

TEST_F(Pools, TheStreamOfAHandleIsToBeUsed) {
  EXPECT_THAT(linted(rapids, "add<<<1, 64>>>(out, in);").places("wrong-stream"),
              ElementsAre("a.cu:10"));
  EXPECT_THAT(linted(rapids, "auto policy = raft::resource::get_thrust_policy(handle);\n"
                             "thrust::device_ptr<float> first(out);\n"
                             "thrust::max_element(policy, first, first + n);")
                  .places("wrong-stream"),
              IsEmpty());
}

TEST_F(Pools, AProjectsOwnCopyOfTheLibraryComesFirst) {
  write("include/raft/core/handle.hpp",
        "namespace raft { struct handle_t { int get_stream() const; }; }\n");
  const Outcome outcome = linted(rapids, "add<<<1, 64>>>(out, in);");
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, HasSubstr("missing header: rmm/device_uvector.hpp"));
}

TEST_F(Pools, WhatAnInterfaceHandsOutInAStreamIsGivenBackOnce) {
  const std::string made = "void *data = pool->allocate(n, stream);\n"
                           "cudaMemsetAsync(data, 0, n, stream);\n";
  const std::string freed = "pool->deallocate(data, n, stream);\n";
  EXPECT_THAT(linted(pool, made).places("device-memory-leak"), ElementsAre("a.cu:7"));
  EXPECT_EQ(linted(pool, made + freed).out, "");
  EXPECT_THAT(linted(pool, made + freed + freed).places("double-free"), ElementsAre("a.cu:10"));
}

TEST_F(Pools, AnArenasMemoryHasASizeAndDoesNotLeak) {
  const Outcome outcome = linted(pool, "void *data = pool->allocate(n);\n"
                                       "cudaMemsetAsync(data, 0, n * sizeof(float), stream);");
  EXPECT_THAT(outcome.places("copy-size"), ElementsAre("a.cu:8"));
  EXPECT_THAT(outcome.places("device-memory-leak"), IsEmpty());
}

} // namespace
} // namespace cudalint
