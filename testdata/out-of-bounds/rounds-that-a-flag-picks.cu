__global__ void record(int *slot) { slot[threadIdx.x] = 1; }
__global__ void recordEach(int *slot) { slot[threadIdx.x] = 1; } // expect: out-of-bounds error

int main() {
  int *log;
  cudaMalloc(&log, 16 * 32 * sizeof(int));
  bool isRecording = true;
  for (int round = 0; round < 1000; ++round) {
    if (round == 16) isRecording = false;
    if (isRecording) record<<<1, 32>>>(log + round * 32);
    recordEach<<<1, 32>>>(log + round * 32);
  }
  cudaFree(log);
}
