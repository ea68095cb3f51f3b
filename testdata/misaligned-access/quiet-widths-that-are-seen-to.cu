// A test that is not followed picks the vector kernel.
namespace unseen_predicate {
bool canVectorize(const void *rows, int width); // true only if both are multiples of 16 bytes

__global__ void clear(float *rows, int width) {
  float *row = rows + blockIdx.x * width;
  for (int at = threadIdx.x; at < width / 4; at += blockDim.x)
    reinterpret_cast<float4 *>(row)[at] = {};
  for (int at = width / 4 * 4 + threadIdx.x; at < width; at += blockDim.x) row[at] = 0;
}

void run(float *rows, int count, int width) {
  if (canVectorize(rows, width)) clear<<<count, 32>>>(rows, width);
}
} // namespace unseen_predicate

// The scales are no tail.
namespace scales_taken_for_tail {
// Blocks of 16 quantized bytes, with a scale for each behind all rows.
__global__ void clear(unsigned char *p, int width) {
  for (int at = threadIdx.x; at < width / 16; at += 32) {
    reinterpret_cast<uint4 *>(p + blockIdx.x * width)[at] = {};
    p[gridDim.x * width + blockIdx.x * (width / 16) + at] = 0;
  }
}

void run(unsigned char *p, int rows, int width) { clear<<<rows, 32>>>(p, width); }
} // namespace scales_taken_for_tail
