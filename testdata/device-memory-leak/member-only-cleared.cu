#include <cuda_runtime.h>

struct Timer {
  Timer() {
    cudaEventCreate(&began);
    cudaEventCreate(&ended); // expect: device-memory-leak warning
    cudaEventCreate(&endedToo);
  }
  ~Timer() {
    cudaEventDestroy(began);
    cudaEventDestroy(endedToo);
    began = ended = nullptr;
  }
  cudaEvent_t began, ended, endedToo;
};
