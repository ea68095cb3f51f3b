#include <cstring>

class Staging {
public:
  Staging() : bytes(0) {}
  ~Staging() { cudaFreeHost(pinned); } // expect: mismatched-free warning
  void reserve(size_t wanted) {
    bytes = wanted;
    cudaMallocHost(&pinned, wanted);
  }

private:
  size_t bytes;
  void *pinned;
};

class StartsNull {
public:
  StartsNull() : bytes(0) {}
  ~StartsNull() { cudaFree(data); }
  void reserve(size_t wanted) { cudaMalloc(&data, bytes = wanted); }

private:
  size_t bytes;
  void *data = nullptr;
};

class KeepsFlag {
public:
  KeepsFlag() : isReady(false) {}
  ~KeepsFlag() {
    if (isReady) cudaFree(data);
  }
  void reserve(size_t wanted) { isReady = cudaMalloc(&data, wanted) == cudaSuccess; }

private:
  bool isReady;
  void *data;
};

struct Wiped {
  Wiped() { std::memset(this, 0, sizeof(Wiped)); }
  ~Wiped() { cudaFree(data); }
  void reserve(size_t wanted) { cudaMalloc(&data, bytes = wanted); }

  size_t bytes;
  void *data;
};
