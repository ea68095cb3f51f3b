// Correct: the bytes hold pointers, and one of them is set.
template <class T> void setAt(T *table, size_t index, const T &value) {
  cudaMemcpy(table + index, &value, sizeof(T), cudaMemcpyHostToDevice);
}

void run(float *list) {
  char *bytes;
  cudaMalloc(&bytes, 256);
  setAt(reinterpret_cast<float **>(bytes), 0, list);
  cudaFree(bytes);
}
