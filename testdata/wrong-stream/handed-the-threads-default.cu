__global__ void idle() {}

static void inThreadsStream(cudaStream_t stream) { idle<<<1, 1>>>(); }
static void inOwnStream(cudaStream_t stream) { idle<<<1, 1>>>(); } // expect: wrong-stream warning

void run(cudaStream_t own) {
  inThreadsStream(cudaStreamPerThread);
  inOwnStream(own);
}

template <class T> void onlyInDefault(const cudaStream_t &stream) { idle<<<1, 1>>>(); }
void forOtherFiles(cudaStream_t stream) { idle<<<1, 1>>>(); } // expect: wrong-stream warning

void runInDefault() {
  cudaStream_t none = 0;
  onlyInDefault<float>(none);
  forOtherFiles(none);
}
