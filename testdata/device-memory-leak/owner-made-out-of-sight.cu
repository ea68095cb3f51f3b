// What is stored through a pointer that seems null is not lost: its object was made out of sight.
#include "../check.cuh"

struct Scratch {
  float *values;
  void grow() { CHECK(cudaMalloc(&values, 1024)); }
};

struct Updater {
  Scratch *scratch = nullptr;
  virtual void prepare() const;
};

void update() {
  const Updater updater;
  updater.prepare();
  updater.scratch->grow();
}
