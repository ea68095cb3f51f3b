// Clears a padded simulation volume and downloads its interior slices.
#include <vector>
#include "../check.cuh"

struct Grid {
  size_t nx, ny, nz, ghost;
};

static std::vector<float> download_interior(cudaPitchedPtr volume, const Grid &g) {
  const size_t row_bytes = g.nx * sizeof(float);
  std::vector<float> interior(g.nx * g.ny * g.nz);
  cudaMemcpy3DParms p = {};
  p.kind = cudaMemcpyDeviceToHost;
  p.srcPtr = volume;
  p.srcPos = make_cudaPos(0, 0, g.ghost);
  p.dstPtr = make_cudaPitchedPtr(interior.data(), row_bytes, g.nx, g.ny);
  p.extent = make_cudaExtent(row_bytes, g.ny, g.nz + g.ghost);
  CHECK(cudaMemcpy3D(&p)); // expect: copy-size error
  return interior;
}

int main() {
  const Grid g{96, 64, 40, 2};
  const cudaExtent padded = make_cudaExtent(g.nx * sizeof(float), g.ny, g.nz + 2 * g.ghost);
  cudaPitchedPtr volume;
  CHECK(cudaMalloc3D(&volume, padded));
  CHECK(cudaMemset3D(volume, 0, padded));
  const std::vector<float> interior = download_interior(volume, g);
  CHECK(cudaFree(volume.ptr));
  return interior.back() == 0.0f ? 0 : 1;
}
