// A launcher's first call is never reached, which says nothing of its second.
#include <cstdlib>

__global__ void idle() {}
void start() { idle<<<1, 2048>>>(); } // expect: invalid-launch-config error
void startNever() { idle<<<1, 2048>>>(); }

void run(int n) {
  if (n < 8) abort();
  if (n < 4) {
    start();
    startNever();
  }
  start();
}
