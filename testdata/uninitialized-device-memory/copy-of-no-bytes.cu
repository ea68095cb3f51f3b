void fetch(float *host) {
  float *fresh;
  cudaMalloc(&fresh, 64);
  cudaMemcpy(host, fresh, 0, cudaMemcpyDeviceToHost);
  cudaMemcpy(host, fresh, 4, cudaMemcpyDeviceToHost); // expect: uninitialized-device-memory error
  cudaFree(fresh);
}
