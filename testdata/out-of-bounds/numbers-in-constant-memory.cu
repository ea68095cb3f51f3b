struct Shape {
  int last;
  float scale;
};
__constant__ Shape shape;

__global__ void scaleUpTo(float *values) {
  if (threadIdx.x <= shape.last) values[threadIdx.x] *= shape.scale; // expect: out-of-bounds error
}

__global__ void scaleBelow(float *values) {
  if (threadIdx.x < shape.last) values[threadIdx.x] *= shape.scale;
}

int main() {
  const Shape onHost{100, 2};
  float *values;
  cudaMalloc(&values, 100 * sizeof(float));
  cudaMemcpyToSymbol(shape, &onHost, sizeof(Shape));
  scaleBelow<<<1, 128>>>(values);
  scaleUpTo<<<1, 128>>>(values);
}
