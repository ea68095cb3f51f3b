// Only the argument of a %s is read.
#include "../check.cuh"

#define LINE "a label that is longer than most: %p holds %-*s\n"

void address(const char *name) {
  char *text;
  CHECK(cudaMalloc(&text, 16));
  printf("%s is at %llx\n", name, text);
  printf("100%%s of %zx\n", text);
  fprintf(stderr, "%2$s is at %1$p\n", text, name);
  CHECK(cudaFree(text));
}

void contents() {
  char *text;
  CHECK(cudaMalloc(&text, 16));
  fprintf(stderr, LINE, text, 8, text); // expect: device-pointer-on-host error
  CHECK(cudaFree(text));
}
