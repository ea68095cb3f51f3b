// Without a sign, the product wraps later, but it does wrap.
__global__ void clearFirsts(char *rows, int width) { rows[blockIdx.x * width] = 0; } // expect: index-overflow warning

void run(char *rows, int count, int width) { clearFirsts<<<count, 1>>>(rows, width); }
