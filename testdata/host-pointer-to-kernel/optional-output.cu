struct Table {
  int *rows;
};

__global__ void always(int *out, int *origins, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = origins[i] = i;
}
__global__ void ifThere(int *origins, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && origins) origins[i] = i;
}
__global__ void ifAsked(int *origins, int n, int wanted) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n && i < wanted) origins[i] = i;
}

void unguarded(int *out, Table *table, int n) {
  always<<<n / 256 + 1, 256>>>(out, table ? table->rows : nullptr, n); // expect: host-pointer-to-kernel warning
}
void byFlag(int *out, int *origins, bool keepsOrigins, int n) {
  always<<<n / 256 + 1, 256>>>(out, keepsOrigins ? origins : nullptr, n); // expect: host-pointer-to-kernel warning
}
void guarded(Table *table, int n, int wanted) {
  ifThere<<<n / 256 + 1, 256>>>(table ? table->rows : nullptr, n);
  ifAsked<<<n / 256 + 1, 256>>>(table ? table->rows : nullptr, n, wanted);
}
