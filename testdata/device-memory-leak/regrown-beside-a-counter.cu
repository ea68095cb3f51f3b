// Each round frees the last one's buffer. The counter beside the pointer must not make it look lost.
#include "../check.cuh"

struct Scratch {
  int rounds = 0;
  char *bytes = nullptr;
};

void regrow(Scratch &scratch, int times) {
  for (int time = 0; time < times; ++time) {
    CHECK(cudaFree(scratch.bytes));
    CHECK(cudaMalloc(&scratch.bytes, 4096));
    ++scratch.rounds;
  }
}
