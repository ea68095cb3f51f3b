// One launcher allows for no work, so its siblings may be handed none too.
__global__ void halve(float *values, int count) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  if (at < count) values[at] /= 2;
}

void forward(float *values, int count) {
  if (count == 0) return;
  halve<<<(count + 255) / 256, 256>>>(values, count);
}

void backward(float *grads, int count) {
  halve<<<(count + 255) / 256, 256>>>(grads, count); // expect: invalid-launch-config warning
}

void byKind(float *table, int kinds) { halve<<<kinds, 32>>>(table, 32); }

// These siblings refuse 0, or only count up to it.
int scaleChecked(float *values, int size) {
  if (size <= 0) return -1;
  halve<<<size, 32>>>(values, 32);
  return 0;
}

void scaleInTurn(float *values, int size) {
  for (int i = 0; i < size; ++i) halve<<<1, 32>>>(values + i, 32);
}

void scale(float *values, int size) { halve<<<size, 32>>>(values, 32); }
