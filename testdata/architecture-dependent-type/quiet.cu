#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 530
typedef short Sample;
#else
typedef int Sample;
#endif

struct Window {
  int width;
#ifndef __CUDA_ARCH__
  const char *label;
#endif
};

#ifdef __CUDA_ARCH__
using Accumulator = float;
#else
using Accumulator = double;
#endif

__global__ void sum(Sample *samples, Window window) {
  Accumulator total = 0;
  for (int i = 0; i < window.width; ++i)
    total += samples[i];
  samples[0] = total;
}

struct Bits {
#ifdef __CUDA_ARCH__
  short value;
#else
  unsigned short value;
#endif
};

__global__ void clear(Bits *bits) { bits->value = 0; }
