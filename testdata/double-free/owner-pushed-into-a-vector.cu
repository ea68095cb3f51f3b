#include "../check.cuh"

#include <utility>
#include <vector>

struct Copied {
  Copied() { CHECK(cudaMalloc(&data, 64)); }
  ~Copied() { cudaFree(data); }
  void *data;
};

struct Moved {
  Moved() { CHECK(cudaMalloc(&data, 64)); }
  Moved(Moved &&other) : data(std::exchange(other.data, nullptr)) {}
  ~Moved() { cudaFree(data); }
  void *data;
};

void add(std::vector<Copied> &copies, std::vector<Moved> &moves) {
  copies.push_back(Copied()); // expect: double-free error
  moves.push_back(Moved());
  Copied handedOver;
  copies.push_back(handedOver);
  handedOver.data = nullptr;
}

struct Shared {
  ~Shared() {
    if (isOwner)
      cudaFree(data);
  }
  void *data;
  bool isOwner;
};

void addView(std::vector<Shared> &views) {
  Shared owner{nullptr, true};
  CHECK(cudaMalloc(&owner.data, 64));
  views.push_back(Shared{owner.data, false});
}

struct Deep {
  Deep() { CHECK(cudaMalloc(&data, 64)); }
  Deep(const Deep &) : Deep() {}
  ~Deep() { cudaFree(data); }
  void *data;
};

struct Layer {
  ~Layer() {}
  Deep weights;
};

void addLayer(std::vector<Layer> &layers) { layers.push_back(Layer()); }
