// A launcher that is asked for its workspace's size gets no buffers, and launches nothing.
#include "../check.cuh"

__global__ void pick(int *ids, int *workspace) { ids[threadIdx.x] = workspace[threadIdx.x]; }

void launchPick(void *workspace, size_t &bytes, int *ids) {
  if (workspace == nullptr) {
    bytes = 32 * sizeof(int);
    return;
  }
  pick<<<1, 32>>>(ids, static_cast<int *>(workspace));
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}

struct Sampler {
  void *workspace = nullptr;
  size_t bytes = 0;
};

void configure(Sampler *sampler);

int main() {
  Sampler sampler;
  configure(&sampler);
  launchPick(sampler.workspace, sampler.bytes, nullptr);
}
