// A launcher in a namespace, whose buffer comes from its caller.
namespace gain {

enum class Mode { Scale, Square };

__global__ void apply(float *values, int n, float factor, Mode mode) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i <= n) values[i] *= mode == Mode::Scale ? factor : values[i];
}

cudaError_t run(float *values, int n, const float &factor, Mode mode, cudaStream_t stream) {
  apply<<<(n + 255) / 256, 256, 0, stream>>>(values, n, factor, mode);
  return cudaGetLastError();
}

} // namespace gain
