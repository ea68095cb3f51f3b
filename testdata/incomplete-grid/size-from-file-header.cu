// A size that is read from a file is an input.
#include <cstdio>

struct Header { int width, height; };
__global__ void invert(char *pixels) { pixels[blockIdx.x * blockDim.x + threadIdx.x] ^= 1; }

void run(FILE *file, char *pixels) {
  Header header;
  fread(&header, sizeof header, 1, file);
  invert<<<header.width * header.height / 256, 256>>>(pixels); // expect: incomplete-grid warning
}
