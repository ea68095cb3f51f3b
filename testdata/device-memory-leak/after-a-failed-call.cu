#include <cstdio>
#include <cuda_runtime.h>

cudaError_t secondAllocationFails(size_t bytes) {
  char *first, *second;
  if (cudaError_t status = cudaMalloc(&first, bytes)) return status; // expect: device-memory-leak warning
  if (cudaError_t status = cudaMalloc(&second, bytes)) return status;
  cudaFree(second);
  return cudaFree(first);
}

cudaError_t cleansUpOnEveryPath(size_t bytes) {
  char *first = nullptr, *second = nullptr;
  cudaError_t status = cudaMalloc(&first, bytes);
  if (status != cudaSuccess) goto done;
  status = cudaMalloc(&second, bytes);
  if (status != cudaSuccess) goto done;
  status = cudaMemcpy(second, first, 0, cudaMemcpyDeviceToDevice);
done:
  cudaFree(second);
  cudaFree(first);
  return status;
}

bool freesWhatItHasSoFar(size_t bytes, cudaStream_t *stream, char **memory) {
  char *own;
  if (cudaMalloc(&own, bytes) != cudaSuccess) return false;
  if (cudaStreamCreate(stream) != cudaSuccess) {
    cudaFree(own);
    return false;
  }
  *memory = own;
  return true;
}

bool shortRead(FILE *file, float **loaded) {
  float values[64], *table;
  cudaMalloc(&table, sizeof(values)); // expect: device-memory-leak warning
  if (fread(values, sizeof(float), 64, file) != 64) return false;
  cudaMemcpy(table, values, sizeof(values), cudaMemcpyHostToDevice);
  *loaded = table;
  return true;
}

bool missingFile(const char *path) {
  cudaEvent_t start;
  cudaEventCreate(&start); // expect: device-memory-leak warning
  FILE *log = fopen(path, "w");
  if (!log) return false;
  fclose(log);
  cudaEventDestroy(start);
  return true;
}

void giveUp(const char *why);
void mayEndTheProcess(size_t bytes) {
  char *first, *second;
  cudaMalloc(&first, bytes);
  if (cudaMalloc(&second, bytes) != cudaSuccess) return giveUp("out of memory");
  cudaFree(second);
  cudaFree(first);
}

static void release(char **memory) { cudaFree(*memory); }
bool endsWithItsScope(size_t bytes) {
  __attribute__((cleanup(release))) char *first = nullptr;
  cudaMalloc(&first, bytes);
  return bytes > 0;
}
