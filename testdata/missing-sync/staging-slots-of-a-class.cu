#include <cstring>

constexpr size_t slotBytes = 4096;

class Uploader {
public:
  Uploader() {
    for (int slot = 0; slot < 2; ++slot) cudaMallocHost(&slots[slot], slotBytes);
  }

  void uploadThree(char *device, const char *host, cudaStream_t stream) {
    for (int part = 0; part < 3; ++part) {
      memcpy(slots[part % 2], host + part * slotBytes, slotBytes); // expect: missing-sync error
      cudaMemcpyAsync(device + part * slotBytes, slots[part % 2], slotBytes, cudaMemcpyHostToDevice, stream);
    }
    cudaStreamSynchronize(stream);
  }

  void uploadTwo(char *device, const char *host, cudaStream_t stream) {
    for (int part = 0; part < 2; ++part) {
      memcpy(slots[part], host + part * slotBytes, slotBytes);
      cudaMemcpyAsync(device + part * slotBytes, slots[part], slotBytes, cudaMemcpyHostToDevice, stream);
    }
    cudaStreamSynchronize(stream);
  }

private:
  char *slots[2];
};
