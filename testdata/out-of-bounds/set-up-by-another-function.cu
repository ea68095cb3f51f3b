#include "../check.cuh"

__global__ void fillEdges(float *edges, int cells) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < cells + 1)
    edges[i] = i; // expect: out-of-bounds warning
}

__global__ void fillCells(float *values, int cells) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < cells)
    values[i] = i;
}

struct Mesh {
  float *edges, *values, *regrown;
  int cells, spare;
};

int openMesh(Mesh *mesh, int cells) {
  if (cells < 1)
    return 1;
  mesh->cells = mesh->spare = cells;
  CHECK(cudaMalloc(&mesh->edges, cells * sizeof(float)));
  CHECK(cudaMalloc(&mesh->values, cells * sizeof(float)));
  CHECK(cudaMalloc(&mesh->regrown, cells * sizeof(float)));
  return 0;
}

void swapIn(Mesh *mesh, float *longer) { mesh->regrown = longer; }

void run(const Mesh &mesh) {
  fillEdges<<<mesh.cells / 256 + 1, 256>>>(mesh.edges, mesh.cells);
  fillCells<<<mesh.cells / 256 + 1, 256>>>(mesh.values, mesh.cells);
  fillCells<<<mesh.cells / 128 + 1, 256>>>(mesh.regrown, 2 * mesh.cells);
}

void closeMesh(Mesh *mesh) {
  CHECK(cudaFree(mesh->edges));
  CHECK(cudaFree(mesh->values));
  mesh->edges = mesh->values = nullptr;
  mesh->cells = 0;
}

struct Strip {
  float *values, *scratch;
  int length;
};

void openStrip(Strip *strip, int length) {
  strip->length = 2 * length;
  CHECK(cudaMalloc(&strip->values, length * sizeof(float)));
  CHECK(cudaMalloc(&strip->scratch, length * sizeof(float)));
}

// It gives one member back, and changes another.
void settle(Strip *strip) {
  CHECK(cudaFree(strip->scratch));
  strip->length /= 2;
}

void fillStrip(Strip *strip) {
  fillCells<<<strip->length / 256 + 1, 256>>>(strip->values, strip->length);
}
