// A staggered 1-D mesh: N cells have N + 1 faces.
#include <stdexcept>
#include "../check.cuh"

__global__ void place_faces_kernel(double* faces, int num_faces, double origin, double spacing) {
  const int f = blockIdx.x * blockDim.x + threadIdx.x;
  if (f < num_faces) faces[f] = origin + f * spacing;
}

class StaggeredMesh {
 public:
  explicit StaggeredMesh(int num_cells);
  ~StaggeredMesh() { CHECK(cudaFree(faces_)); }
  StaggeredMesh(const StaggeredMesh&) = delete;
  StaggeredMesh& operator=(const StaggeredMesh&) = delete;

  void make_uniform(double left, double right, cudaStream_t stream);
  const double* faces() const { return faces_; }

 private:
  static constexpr int kThreads = 256;
  static constexpr int kMaxCells = 1 << 26;
  int num_cells_ = 0;
  int num_faces_ = 0;
  double* faces_ = nullptr;
};

StaggeredMesh::StaggeredMesh(int num_cells) {
  if (num_cells < 1 || num_cells > kMaxCells) throw std::out_of_range("num_cells");
  num_cells_ = num_cells;
  num_faces_ = num_cells + 1;
  CHECK(cudaMalloc(&faces_, sizeof(double) * num_faces_));
}

void StaggeredMesh::make_uniform(double left, double right, cudaStream_t stream) {
  const int blocks = (num_faces_ + kThreads - 1) / kThreads;
  place_faces_kernel<<<blocks, kThreads, 0, stream>>>(faces_, num_faces_, left, (right - left) / num_cells_);
  CHECK(cudaGetLastError());
}
