#include <iterator>
#include <type_traits>

template <int N> struct Fragment {
  float values[N];
  __device__ static constexpr std::integral_constant<int, N> size() { return {}; }
};

__global__ void bySizeAsAType(float *out) {
  __shared__ float row[4];
  Fragment<5> fragment{};
  for (int i = 0; i < fragment.size(); ++i) row[i] = fragment.values[i]; // expect: out-of-bounds error
  *out = row[0];
}

__global__ void byStdSize(float *out) {
  __shared__ float row[4];
  float fitting[4] = {}, longer[5] = {};
  for (int i = 0; i < std::size(fitting); ++i) row[i] = fitting[i];
  for (int i = 0; i < std::size(longer); ++i) row[i] = longer[i]; // expect: out-of-bounds error
  *out = row[0];
}

void run(float *out) {
  bySizeAsAType<<<1, 1>>>(out);
  byStdSize<<<1, 1>>>(out);
}
