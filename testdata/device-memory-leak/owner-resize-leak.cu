// The colour and depth planes of a renderer, reallocated when the window changes size.
#include <cstddef>
#include "../check.cuh"

class FrameBuffer {
 public:
  FrameBuffer() = default;
  FrameBuffer(const FrameBuffer &) = delete;
  FrameBuffer &operator=(const FrameBuffer &) = delete;
  ~FrameBuffer();
  void resize(size_t pixels);
  uchar4 *colour() { return colour_; }
  float *depth() { return depth_; }

 private:
  uchar4 *colour_ = nullptr;
  float *depth_ = nullptr;
  size_t capacity_ = 0;
};

FrameBuffer::~FrameBuffer() {
  CHECK(cudaFree(colour_));
  CHECK(cudaFree(depth_));
}

void FrameBuffer::resize(size_t pixels) {
  if (pixels <= capacity_) return;
  CHECK(cudaFree(colour_));
  CHECK(cudaMalloc(&colour_, pixels * sizeof(uchar4)));
  CHECK(cudaMalloc(&depth_, pixels * sizeof(float))); // expect: device-memory-leak warning
  capacity_ = pixels;
}
