// A helper's first call is never reached, which says nothing of its second.
#include "../check.cuh"

void clear(int *cells) { CHECK(cudaMemset(cells, 0, 128)); } // expect: copy-size error
void clearNever(int *cells) { CHECK(cudaMemset(cells, 0, 128)); }

void run(int n) {
  if (n < 8) abort();
  int *cells;
  CHECK(cudaMalloc(&cells, 64));
  if (n < 4) {
    clear(cells);
    clearNever(cells);
  }
  clear(cells);
}
