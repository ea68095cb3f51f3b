// A program's own arguments can make an allocation's size wrap, though that is seldom meant.
#include "../check.cuh"

int main(int, char **argv) {
  const int nx = std::atoi(argv[1]);
  const int ny = std::atoi(argv[2]);
  const int nz = std::atoi(argv[3]);
  float *field;
  CHECK(cudaMalloc(&field, nx * ny * nz * sizeof(float))); // expect: index-overflow warning
  CHECK(cudaFree(field));
}
