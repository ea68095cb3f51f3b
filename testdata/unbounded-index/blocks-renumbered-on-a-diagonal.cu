struct Size {
  unsigned width, height;
};

__global__ void gather(const float *in, unsigned stride, float *out, Size size) {
  unsigned tileX, tileY;
  if (gridDim.x == gridDim.y) {
    tileY = blockIdx.x;
    tileX = (blockIdx.x + blockIdx.y) % gridDim.x;
  } else {
    unsigned number = blockIdx.x + gridDim.x * blockIdx.y;
    tileY = number % gridDim.y;
    tileX = (number / gridDim.y + tileY) % gridDim.x;
  }
  unsigned x = tileX * 16 + threadIdx.x, y = tileY * 16 + threadIdx.y;
  unsigned first = x + y * stride;
  for (unsigned row = 0; row < 16; row += blockDim.y)
  if (x < size.width && y + row < size.height)
    atomicAdd(out, in[first + row * stride]);
}

void run(const float *in, unsigned stride, float *out, Size size) {
  if (size.width > 16)
    return;
  gather<<<dim3((size.width + 15) / 16, (size.height + 15) / 16), dim3(16, 16)>>>(in, stride, out,
                                                                                  size);
}
