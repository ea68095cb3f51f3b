// libcu++'s types keep what is known of sizes and addresses.
#include <cuda/atomic>
#include <cuda/cmath>
#include <cuda/std/array>
#include <cuda/std/complex>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>

template <class T> static T *allocated(size_t bytes) {
  T *made;
  cudaMalloc(&made, bytes);
  return made;
}

namespace atomic_reference {
__global__ void count(int *bins) {
  cuda::atomic_ref<int, cuda::thread_scope_device> bin(bins[threadIdx.x + 1]);
  bin.fetch_add(1, cuda::memory_order_relaxed); // expect: out-of-bounds error
}
void run() { count<<<1, 32>>>(allocated<int>(32 * sizeof(int))); }
} // namespace atomic_reference

namespace atomic_element {
using Counter = cuda::std::atomic<int>;
__global__ void count(Counter *bins) {
  bins[threadIdx.x + 1].store(1); // expect: out-of-bounds error
}
void run() { count<<<1, 32>>>(allocated<Counter>(32 * sizeof(int))); }
} // namespace atomic_element

namespace limits {
__global__ void mark(char *seen) {
  seen[cuda::std::numeric_limits<cuda::std::uint8_t>::max()] = 1; // expect: out-of-bounds error
}
void run() { mark<<<1, 1>>>(allocated<char>(255)); }
} // namespace limits

namespace array {
__global__ void mark(char *seen) {
  const cuda::std::array<int, 2> places = {3, 8};
  seen[places[0]] = 1;
  seen[places[1]] = 1; // expect: out-of-bounds error
}
void run() { mark<<<1, 1>>>(allocated<char>(8)); }
} // namespace array

namespace tuple {
__global__ void mark(char *seen) {
  int first, second;
  cuda::std::tie(first, second) = cuda::std::make_tuple(3, 8);
  const cuda::std::tuple<int, int> places(first, 8);
  seen[cuda::std::get<0>(places)] = 1;
  seen[cuda::std::get<1>(places)] = 1; // expect: out-of-bounds error
}
void run() { mark<<<1, 1>>>(allocated<char>(8)); }
} // namespace tuple

namespace span {
__global__ void clear(cuda::std::span<int> values) {
  if (threadIdx.x <= values.size()) values[threadIdx.x] = 0; // expect: out-of-bounds error
}
void run() { clear<<<1, 32>>>({allocated<int>(10 * sizeof(int)), 10}); }
} // namespace span

namespace rounding {
__global__ void clear(int *values) {
  values[gridDim.x] = 0; // expect: out-of-bounds error
}
void run() { clear<<<cuda::ceil_div(100, 32), 1>>>(allocated<int>(4 * sizeof(int))); }
} // namespace rounding

namespace complex {
using Complex = cuda::std::complex<float>;
static_assert(alignof(Complex) == 8 && cuda::std::is_same_v<Complex::value_type, float>);
__global__ void square(Complex *values) {
  const Complex value = values[16]; // expect: out-of-bounds error
  values[0] = value * value;
}
void run() { square<<<1, 1>>>(allocated<Complex>(32 * sizeof(float))); }
} // namespace complex
