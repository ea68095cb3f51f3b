#include <thrust/device_vector.h>

__global__ void seed(float *mass) { mass[0] = 1; }

struct Particles {
  void stale(int extra) {
    float *old = thrust::raw_pointer_cast(mass.data());
    mass.resize(mass.size() + extra);
    seed<<<1, 1>>>(old); // expect: use-after-free warning
  }
  void fresh(int extra) {
    mass.resize(mass.size() + extra);
    seed<<<1, 1>>>(thrust::raw_pointer_cast(mass.data()));
  }
  thrust::device_vector<float> mass;
};
