#include "../check.cuh"

__global__ void clear(char *cells, long count) {
  const long i = blockIdx.x * 256L + threadIdx.x;
  if (i < count)
    cells[i] = 0;
}

void clearVolume(char *cells, int x, int y, int z) {
  const int blocks = x * y * z / 256 + 1; // expect: index-overflow warning
  clear<<<blocks, 256>>>(cells, long(x) * y * z);
}

void download(char *cells, char *host, int x, int y, int z) {
  clear<<<64, 256>>>(cells, long(x) * y * z);
  CHECK(cudaMemcpy(host, cells, x * y * z, cudaMemcpyDeviceToHost)); // expect: index-overflow warning
}

// Nothing here is made for such a size.
void upload(char *cells, const char *host, int x, int y, int z) {
  CHECK(cudaMemcpy(cells, host, x * y * z, cudaMemcpyHostToDevice));
}

__global__ void gather(const char *pages, const int *table, char *out, int count, int bytes) {
  const int page = table[blockIdx.x];
  if (page < count)
    out[blockIdx.x] = pages[page * bytes]; // expect: index-overflow warning
}

void gatherPages(const char *pages, const int *table, char *out, long count, long bytes) {
  gather<<<64, 1>>>(pages, table, out, count, bytes);
}
