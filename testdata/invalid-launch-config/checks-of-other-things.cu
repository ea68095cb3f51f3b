// A function that is out of sight can check only what it is handed.
#include <cstdlib>
#include <vector>

void reportError(const char *);
void checkWidth(int);
void checkDevice(int);

__global__ void clear(float *rows, int width) {
  for (int i = threadIdx.x; i < width; i += blockDim.x) rows[size_t{blockIdx.x} * width + i] = 0;
}

void afterOtherChecks(float *rows, int width, int device) {
  if (!rows) {
    reportError("no rows");
    std::abort();
  }
  checkDevice(device);
  clear<<<8, width>>>(rows, width); // expect: invalid-launch-config warning
}

void afterItsOwnCheck(float *rows, int width) {
  checkWidth(width);
  clear<<<8, width>>>(rows, width);
}

// The name of the local does not make a tensor's extent a choice of the launcher.
void byExtent(float *rows, const std::vector<long> &shape, int axis) {
  const long threads = shape[axis];
  clear<<<8, threads>>>(rows, threads); // expect: invalid-launch-config warning
}

struct Layer {
  void clearAll(float *rows, const std::vector<long> &shape, int axis);
};

void Layer::clearAll(float *rows, const std::vector<long> &shape, int axis) {
  const long width = shape[axis];
  clear<<<8, width>>>(rows, width); // expect: invalid-launch-config warning
}

void afterAReportThatMayThrow(float *rows, int width) {
  if (width > 1024) reportError("too wide");
  clear<<<8, width>>>(rows, width);
}
