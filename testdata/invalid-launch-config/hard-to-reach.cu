#include <algorithm>

__global__ void touch(float *out, int count) {
  if (threadIdx.x < count)
    out[blockIdx.y] = 1.0f;
}

namespace few_heads_and_a_long_sequence {
void run(float *out, int heads, int length) {
  if (length <= 256 || length >= 32768)
    return;
  touch<<<dim3(1, heads * length), 32>>>(out, heads + length); // expect: invalid-launch-config warning
}
} // namespace few_heads_and_a_long_sequence

namespace cache_that_starts_empty {
static bool isFilled;
static size_t capacity;
void reserve(size_t count) {
  capacity = count;
  isFilled = true;
}
void run(float *out, size_t count) {
  if (!isFilled || count > capacity)
    touch<<<count / 32, 32>>>(out, 32); // expect: invalid-launch-config warning
}
} // namespace cache_that_starts_empty

namespace largest_of_a_list {
template <class T>
struct Stages {
  static constexpr size_t most = std::max({sizeof(T) * 1024, sizeof(T) * 8192, size_t{16}});
  static constexpr size_t least = std::min({sizeof(T) * 8192, sizeof(T) * 1024});
};
void run(float *out) {
  touch<<<1, 32, Stages<float>::most>>>(out, 1);
  touch<<<1, 32, Stages<double>::least>>>(out, 1);
  touch<<<1, 32, Stages<double>::most>>>(out, 1); // expect: invalid-launch-config error
}
} // namespace largest_of_a_list
