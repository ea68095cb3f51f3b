// The sizes and buffers are members of a record, and the file has a main that does not use them.
struct Job {
  int rows;
  struct {
    const float *in;
    float *out;
  } data;
  const int *firstRow;
};

__global__ void mirror(const float *in, float *out, int first) {
  __shared__ float row[64];
  const int start = (first + blockIdx.x) * blockDim.x;
  row[threadIdx.x] = in[start + threadIdx.x];
  __syncthreads();
  out[start + threadIdx.x] = row[threadIdx.x ^ 1];
}

cudaError_t mirrorRows(const Job *job) {
  if (job->rows < 3) return cudaErrorInvalidValue;
  mirror<<<job->rows, 128>>>(job->data.in, job->data.out, job->firstRow[0]);
  return cudaGetLastError();
}

int main() {}
