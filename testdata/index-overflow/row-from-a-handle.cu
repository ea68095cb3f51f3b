// A buffer that is handed over as a number is a table like any other.
__global__ void gather(const int *rows, const char *table, char *out, int width) {
  out[blockIdx.x] = table[rows[blockIdx.x] * width]; // expect: index-overflow warning
}

void run(unsigned long rows, const char *table, char *out, int count, int width) {
  gather<<<count, 1>>>((const int *)rows, table, out, width);
}
