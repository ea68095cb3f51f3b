// A pool's memory may be the host's. That of the default pool is not.
void fill(cudaMemPool_t pool, cudaStream_t stream) {
  int *pooled, *onDevice;
  cudaMallocFromPoolAsync(&pooled, 4, pool, stream);
  cudaMallocAsync(&onDevice, 4, stream);
  cudaStreamSynchronize(stream);
  *pooled = 1;
  *onDevice = 1; // expect: device-pointer-on-host error
}
