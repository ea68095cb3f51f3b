// Visual Studio's dialect.
#include <tchar.h>
#include <windows.h>

struct __declspec(align(16)) Cell {
  unsigned __int32 value;
};

__forceinline __device__ __int64 position() { return threadIdx.x; }

__global__ void fill(Cell *out) {
  out[position()].value = 1; // expect: unbounded-index error
}

int _tmain(int argc, _TCHAR *argv[]) {
  LARGE_INTEGER start;
  QueryPerformanceCounter(&start);
  const DWORD bytes = 32 * sizeof(LONG);
  Cell *out;
  cudaMalloc(&out, bytes);
  fill<<<1, 32>>>(out);
  void *copy = _aligned_malloc(bytes / 2, 64);
  cudaMemcpy(copy, out, bytes / 2, cudaMemcpyDeviceToHost);
  _aligned_free(copy);
  return cudaFree(out);
}
