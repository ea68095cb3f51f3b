__global__ void tally(int *labels, int *sizes, int *spare, int points, int groups, int slots) {
  const int own = blockIdx.x * blockDim.x + threadIdx.x;
  if (own < points) labels[own] = own % 5; // expect: global-race warning
  __syncthreads();
  if (own < groups) {
    int members = 0;
    for (int point = 0; point < points; ++point) members += labels[point] == own;
    sizes[own] = members;
  }
  if (own < slots) spare[own] = 0;
}

void run(int *labels, int *sizes, int *spare, int points, int groups, int slots) {
  const int most = points >= slots ? points : slots;
  tally<<<(most + 255) / 256, 256>>>(labels, sizes, spare, points, groups, slots);
}
