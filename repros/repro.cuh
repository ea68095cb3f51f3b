// What every repro shares. A program exits with 1 when a CUDA call fails and with 2 when the calls
// succeed but the result is wrong.
#pragma once

#include <cassert>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>

#undef CHECK // PyTorch's logging has one too.
#define CHECK(call)                                                                                \
  do {                                                                                             \
    const cudaError_t checked = (call);                                                            \
    if (checked != cudaSuccess) {                                                                  \
      printf("%s returned error %d (%s)\n", #call, (int)checked, cudaGetErrorString(checked));     \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)

inline int verify(const char *what, int value, int expected) {
  if (value == expected) {
    printf("no error reported, and %s is %d as expected\n", what, value);
    return 0;
  }
  printf("no error reported, yet %s is %d instead of %d\n", what, value, expected);
  return 2;
}

inline int verifyAll(const int *values, int n, int expected) {
  int wrong = 0, example = expected;
  for (int i = 0; i < n; ++i) {
    if (values[i] != expected) {
      ++wrong;
      example = values[i];
    }
  }
  if (wrong == 0) {
    printf("no error reported, and all %d values are right\n", n);
    return 0;
  }
  printf("no error reported, yet %d of %d values are wrong (%d instead of %d)\n", wrong, n, example,
         expected);
  return 2;
}

template <class T>
T *filledOnDevice(int n, T value) {
  T *h_values = new T[n], *d_values;
  for (int i = 0; i < n; ++i)
    h_values[i] = value;
  CHECK(cudaMalloc(&d_values, n * sizeof(T)));
  CHECK(cudaMemcpy(d_values, h_values, n * sizeof(T), cudaMemcpyHostToDevice));
  CHECK(cudaDeviceSynchronize());
  delete[] h_values;
  return d_values;
}

inline int verifyAndFree(int *d_values, int n, int expected) {
  int *h_values = new int[n];
  CHECK(cudaMemcpy(h_values, d_values, n * sizeof(int), cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_values));
  const int status = verifyAll(h_values, n, expected);
  delete[] h_values;
  return status;
}

inline int unknownMode(const char *mode) {
  printf("there is no mode '%s'\n", mode);
  return 3;
}
