bool isDryRun();

__global__ void clear(int *out) { out[threadIdx.x] = 0; }

static void maybeClear(int *out) {
  if (!isDryRun())
    clear<<<1, 32>>>(out);
}

void plan() {
  if (isDryRun())
    maybeClear(nullptr);
}
