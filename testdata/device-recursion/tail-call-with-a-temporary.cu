// Correct: a temporary that is gone before the call needs no frame.
struct Range {
  int low, high;
  __device__ Range(int low, int high) : low(low), high(high) {}
  __device__ int middle() const { return (low + high) / 2; }
};

__device__ int search(const int *sorted, int key, int low, int high) {
  if (low >= high) return low;
  const int middle = Range(low, high).middle();
  if (sorted[middle] < key) return search(sorted, key, middle + 1, high);
  return search(sorted, key, low, middle);
}

__global__ void find(int *out, const int *sorted) { out[0] = search(sorted, out[0], 0, out[1]); }
void run(int *out, const int *sorted) { find<<<1, 1>>>(out, sorted); }
