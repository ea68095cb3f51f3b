// In the witness a row's pitch holds its width, though the index has two strides and the guard is inclusive.
struct Extents {
  unsigned x, y, z;
};

__global__ void clear(float *volume, unsigned pitch, Extents size) {
  const int tiles = (size.x + 15) / 16;
  const int x = blockIdx.x % tiles * 16 + threadIdx.x;
  const int y = blockIdx.x / tiles * 32 + threadIdx.y;
  if (x > size.x || y > size.y) return;
  for (int z = blockIdx.y * 16; z < min(blockIdx.y * 16 + 16, size.z); ++z)
    volume[(z * size.y + y) * pitch + x] = 0; // expect: index-overflow warning
}

cudaError_t run(cudaPitchedPtr volume, Extents size) {
  const dim3 grid((size.x + 15) / 16 * ((size.y + 31) / 32), (size.z + 15) / 16);
  clear<<<grid, dim3(16, 32)>>>(static_cast<float *>(volume.ptr), volume.pitch / 4, size);
  return cudaGetLastError();
}
