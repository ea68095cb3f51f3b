// Functions redeclared with other execution spaces.
#include "../check.cuh"

namespace host_then_both {
float lerp(float a, float b, float t);
__host__ __device__ float lerp(float a, float b, float t); // expect: execution-space-redeclaration warning
} // namespace host_then_both

namespace device_then_both {
__device__ int wrap(int at, int size);
__host__ __device__ int wrap(int at, int size) { return at % size; } // expect: execution-space-redeclaration warning
} // namespace device_then_both

namespace behind_a_macro {
#define ANYWHERE __host__ __device__
__host__ int sign(int x);
ANYWHERE int sign(int x); // expect: execution-space-redeclaration warning
} // namespace behind_a_macro

namespace method_defined_outside {
struct Box {
  float side;
  float volume() const;
};
__host__ __device__ float Box::volume() const { return side * side * side; } // expect: execution-space-redeclaration warning
} // namespace method_defined_outside
