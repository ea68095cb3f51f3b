// Lines whose code a baseline must keep spelling as it did.
#include <cstdio>

void first() {
  cudaSetDevice(0);
}

void second() {
	cudaSetDevice( 0 ); /* twice */ // and commented
}

void literals() {
  cudaSetDevice(1'0 >> 3); puts("café // \"text\""); puts(R"x(a)" b)x"); (void)L'c';
}

void longLine() {
  cudaSetDevice(static_cast<int>(.5f + 1 + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f + 1.25e-3f));
}
