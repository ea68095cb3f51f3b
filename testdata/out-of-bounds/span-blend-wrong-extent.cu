// Mixes a short effect clip into the start of a longer audio track.
#include <cuda/std/span>
#include <stdexcept>
#include "../check.cuh"

namespace mixer {

template <typename Sample>
__device__ Sample clip_to_unit(Sample v) {
  return v > Sample(1) ? Sample(1) : (v < Sample(-1) ? Sample(-1) : v);
}

template <typename Sample>
__global__ void overlay_kernel(cuda::std::span<Sample> track, cuda::std::span<const Sample> effect, Sample gain) {
  const size_t step = static_cast<size_t>(gridDim.x) * blockDim.x;
  const size_t first = static_cast<size_t>(blockIdx.x) * blockDim.x + threadIdx.x;
  for (size_t i = first; i < track.size(); i += step) {
    track[i] = clip_to_unit(track[i] + gain * effect[i]); // expect: out-of-bounds warning
  }
}

template <typename Sample>
void overlay(cuda::std::span<Sample> track, cuda::std::span<const Sample> effect, Sample gain, cudaStream_t stream) {
  if (effect.size() > track.size()) throw std::invalid_argument("the effect is longer than the track");
  if (effect.empty()) return;
  constexpr unsigned kBlocks = 512, kThreads = 256;
  overlay_kernel<Sample><<<kBlocks, kThreads, 0, stream>>>(track, effect, gain);
  CHECK(cudaGetLastError());
}

template void overlay<float>(cuda::std::span<float>, cuda::std::span<const float>, float, cudaStream_t);
template void overlay<double>(cuda::std::span<double>, cuda::std::span<const double>, double, cudaStream_t);

}  // namespace mixer
