#include <cuda_runtime.h>

float early(cudaEvent_t start, cudaEvent_t stop) {
  float time;
  cudaEventRecord(stop);
  cudaEventElapsedTime(&time, start, stop); // expect: library-misuse warning
  return time;
}

float waited(cudaEvent_t start, cudaEvent_t stop, cudaEvent_t next) {
  float time;
  cudaEventRecord(stop);
  cudaEventSynchronize(stop);
  cudaEventRecord(next);
  cudaEventElapsedTime(&time, start, stop);
  return time;
}

float polled(cudaEvent_t start, cudaEvent_t stop) {
  float time = 0;
  cudaEventRecord(stop);
  if (cudaEventQuery(stop) == cudaSuccess) cudaEventElapsedTime(&time, start, stop);
  return time;
}
