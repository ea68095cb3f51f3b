// An index into one array of a class never picks from the next.
class Stager {
  float *host[2], *device[2];
  int cur = 0;

public:
  Stager() {
    for (int i = 0; i < 2; ++i) {
      cudaMallocHost(&host[i], 4096);
      cudaMalloc(&device[i], 4096);
    }
  }

  void push(float x) {
    host[cur][0] = x;
    cudaMemcpy(device[cur], host[cur], 4, cudaMemcpyHostToDevice);
    cur ^= 1;
  }
};
