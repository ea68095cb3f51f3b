#if __CUDA_ARCH__ >= 600
typedef double Total;
#else
typedef float Total;
#endif

__global__ void add(Total *total) { atomicAdd(total, 1); } // expect: architecture-dependent-type warning

struct Window {
#ifndef __CUDA_ARCH__
  const char *label;
#endif
  int width;
};

struct Job {
  Window window;
};

__global__ void clear(int *out, const Job *job) { out[job->window.width] = 0; } // expect: architecture-dependent-type warning

__global__ void mark(int *out // expect: architecture-dependent-type warning
#ifdef __CUDA_ARCH__
                     , int value = 1
#endif
) {
  out[0] = 1;
}

#ifdef __CUDA_ARCH__
struct Gain { float level; };
#else
struct Gain { double level; };
#endif

__global__ void amplify(float *out, Gain gain) { *out *= gain.level; } // expect: architecture-dependent-type warning
