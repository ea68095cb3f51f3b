// One chain of calls passes the limit, so there is one finding.
__device__ int mix(int seed) {
  int table[160]; // expect: large-local-array warning
  for (int k = 0; k < 150; k++) table[k] = seed + k;
  return table[seed & 127];
}
__device__ int twice(int seed) {
  int row[150];
  for (int k = 0; k < 150; k++) row[k] = mix(seed + k);
  return row[seed & 127];
}
__device__ int outer(int seed) {
  int col[150];
  for (int k = 0; k < 150; k++) col[k] = twice(seed + k);
  return col[seed & 127];
}
__global__ void draw(int *seeds) { seeds[threadIdx.x] = outer(seeds[threadIdx.x]); }
