// MSVC's aligned allocation takes its size first.
void fetch(const float *device) {
  void *host = _aligned_malloc(64, 256);
  cudaMemcpy(host, device, 64, cudaMemcpyDeviceToHost);
  cudaMemcpy(host, device, 256, cudaMemcpyDeviceToHost); // expect: copy-size error
  _aligned_free(host);
}
