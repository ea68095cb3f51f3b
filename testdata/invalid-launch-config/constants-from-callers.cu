// The caller of the first passes 1 or 3 copies; that of the second, any number.
__global__ void repeat(float *out, int copies) { out[blockIdx.y] = copies; }

void repeatFew(float *out, int copies) { repeat<<<dim3(1, copies), 1>>>(out, copies); }

void repeatAny(float *out, int copies) {
  repeat<<<dim3(1, copies), 1>>>(out, copies); // expect: invalid-launch-config warning
}
