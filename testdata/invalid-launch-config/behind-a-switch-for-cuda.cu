// A file of CUDA is built with the switches that are named for it.
#ifdef ACME_BUILDING_CUDA
constexpr int threads = 2048;
#else
constexpr int threads = 1;
#endif

__global__ void idle() {}

void run() { idle<<<1, threads>>>(); } // expect: invalid-launch-config error
