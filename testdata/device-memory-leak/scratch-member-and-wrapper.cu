int countCorners(unsigned *counter);
void keepCorners(int count);

struct Detector {
  unsigned *counter;
  unsigned *tidyCounter;
  float *table;

  void detect() {
    cudaMalloc(&counter, sizeof(unsigned)); // expect: device-memory-leak warning
    const int count = countCorners(counter);
    if (count == 0) return;
    keepCorners(count);
    cudaFree(counter);
  }

  void detectTidily() {
    if (cudaMalloc(&tidyCounter, sizeof(unsigned)) != cudaSuccess) return;
    const int count = countCorners(tidyCounter);
    if (count == 0) {
      cudaFree(tidyCounter);
      return;
    }
    keepCorners(count);
    cudaFree(tidyCounter);
  }

  bool load(int count) {
    cudaMalloc(&table, 1024);
    if (count <= 256) return true;
    cudaFree(table);
    return false;
  }
};

static void deviceAlloc(float **pointer, size_t count) { cudaMalloc(pointer, count * sizeof(float)); }

static float *deviceArray(size_t count) {
  float *made;
  cudaMalloc(&made, count * sizeof(float));
  return made;
}

void clearScratch() {
  float *first, *second;
  deviceAlloc(&first, 64); // expect: device-memory-leak error
  deviceAlloc(&second, 64);
  float *third = deviceArray(64); // expect: device-memory-leak error
  cudaMemset(first, 0, 256);
  cudaMemset(third, 0, 256);
  cudaFree(second);
}
